"""The DuckDB warehouse and the run that publishes it."""
