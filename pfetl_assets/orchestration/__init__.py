"""Everything that knows Dagster: assets, checks, resources, jobs and the instance."""
