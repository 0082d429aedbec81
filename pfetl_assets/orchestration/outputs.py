"""The report and the exports. They follow the commit, so their failure cannot undo it."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import dagster as dg

from pfetl_assets.home import Home
from pfetl_assets.orchestration.io_manager import ControlPlaneResource
from pfetl_assets.orchestration.op_support import NOTHING
from pfetl_assets.orchestration.relayed import Relayed
from pfetl_assets.orchestration.specs import asset_key
from pfetl_assets.orchestration.stale_outputs import PUBLICATION, write_output
from pfetl_assets.registry.catalog import Registry
from pfetl_assets.registry.contract import Contract

REPORT, EXPORTS = dg.AssetKey(["outputs", "report"]), dg.AssetKey(["outputs", "exports"])


def sources_of(output: dg.AssetKey, registry: Registry) -> list[Contract]:
    return [*(registry.layer("gold") if output == REPORT else []), registry[PUBLICATION]]


def paths_metadata(paths: Mapping[str, Path]) -> dict[str, dg.PathMetadataValue]:
    return {label: dg.MetadataValue.path(path) for label, path in paths.items()}


def output_assets(registry: Registry, relayed: Relayed | None = None) -> list[dg.AssetsDefinition]:
    deps = {key: list(map(asset_key, sources_of(key, registry))) for key in (REPORT, EXPORTS)}

    def written(context: dg.AssetExecutionContext, home: Home, name: str) -> Iterator[dg.Output[None]]:
        if paths := relayed.output(context, name) if relayed else _write(home, name):
            yield dg.Output(None, metadata=paths_metadata(paths))

    @dg.asset(key=REPORT, deps=deps[REPORT], group_name="outputs", kinds={"plotly"}, dagster_type=NOTHING)
    def report(context: dg.AssetExecutionContext, control: ControlPlaneResource) -> Iterator[dg.Output[None]]:
        """The household's report, as one HTML file that works offline."""
        yield from written(context, control.place, "report")

    @dg.asset(
        key=EXPORTS, deps=deps[EXPORTS], group_name="outputs", output_required=False, dagster_type=NOTHING
    )
    def exports(
        context: dg.AssetExecutionContext, control: ControlPlaneResource
    ) -> Iterator[dg.Output[None]]:
        """Silver and Gold as files, in the formats that the setting export.formats lists."""
        yield from written(context, control.place, "exports")

    return [report, exports]


def _write(home: Home, name: str) -> dict[str, Path]:
    with home.lock():
        return write_output(home, name)
