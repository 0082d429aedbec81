"""A run that publishes the user's tables beside pfetl's, in the same transaction."""

from collections.abc import Mapping
from functools import partial

from pfetl_assets.control.plane import open_control
from pfetl_assets.datasets.checkpoints import Checkpoints
from pfetl_assets.datasets.claims import ClaimingReader
from pfetl_assets.datasets.loading import Dataset
from pfetl_assets.datasets.sources import Sources
from pfetl_assets.datasets.tables import OwnTables
from pfetl_assets.home import Home
from pfetl_assets.registry.catalog import Registry
from pfetl_assets.warehouse.artifact_reader import ArtifactReader
from pfetl_assets.warehouse.build import Maker
from pfetl_assets.warehouse.outcome import Outcome, Request
from pfetl_assets.warehouse.plan import Plan
from pfetl_assets.warehouse.publish import Begin, Publisher


def publish_home(home: Home, registry: Registry, run_id: str, request: Request, begin: Begin) -> Outcome:
    """One run on the two stores, under the home's lock."""
    settings = home.existing().settings()
    with home.lock(settings.lock_timeout_seconds), open_control(home, create=True) as control:
        return HomePublisher(home, registry, settings, control, begin).publish(run_id, request)


class HomePublisher(Publisher):
    def _reader(self) -> ArtifactReader:
        return ClaimingReader(self.control, self.settings, self.registry.layer("bronze"))

    def _makers(
        self, outcome: Outcome, plan: Plan, inputs: str, reader: ArtifactReader
    ) -> Mapping[str, Maker]:
        checkpoints = Checkpoints(self.home.cache, inputs)
        if plan.rebuild:  # as it is after `forget`, whose file must not live on here
            checkpoints.clear()
        sources = Sources(self.control, reader, checkpoints)
        tables = OwnTables(self.registry, self.settings, sources, checkpoints, outcome.run_id, plan.as_of)
        return {
            each.table: partial(tables.gated, each) for each in self.registry if isinstance(each, Dataset)
        }
