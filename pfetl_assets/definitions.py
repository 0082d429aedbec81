"""The Dagster code location, for the home in `PFETL_HOME`, or else `./data`."""

from pfetl_assets.home import Home
from pfetl_assets.orchestration.location import build_definitions

defs = build_definitions(Home.at())
