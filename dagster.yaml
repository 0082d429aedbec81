# Used as it is by `dagster dev` in a checkout. `pfetl run` and `pfetl ui` copy it into the home's
# instance folder, adding a faster event log whose path only they know.
telemetry:
  enabled: false

# DuckDB has one writer. This queues runs from the UI; the home's file lock covers the rest.
concurrency:
  runs:
    max_concurrent_runs: 1

nux:
  enabled: false
