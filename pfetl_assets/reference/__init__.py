"""Read-only data that ships with pfetl or its dependencies: securities and tax law."""
