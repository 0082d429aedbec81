"""`pfetl gate`: one contract on one input, with no home and no Dagster."""
