# Used as it is by `dagster dev` in a checkout. `pfetl run` and `pfetl ui` copy it into the home's
# instance folder, adding a faster event log whose path only they know.
telemetry:
  enabled: false

# DuckDB has one writer. This queues runs from the UI; the home's file lock covers the rest.
concurrency:
  runs:
    max_concurrent_runs: 1

# A run of a few assets has no logger of pfetl's, and would print every event to the terminal.
python_logs:
  python_log_level: INFO

# The sensor ticks every ten seconds.
retention:
  sensor:
    purge_after_days: {skipped: 1, failure: 7, success: 365}

nux:
  enabled: false
