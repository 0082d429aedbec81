"""The report and the exports. They follow the commit, so their failure cannot undo it."""

from collections.abc import Iterator

import dagster as dg

from pfetl_assets.orchestration.io_manager import ControlPlaneResource
from pfetl_assets.orchestration.op_support import NOTHING
from pfetl_assets.orchestration.specs import asset_key
from pfetl_assets.registry.catalog import Registry

REPORT, EXPORTS = dg.AssetKey(["outputs", "report"]), dg.AssetKey(["outputs", "exports"])
PUBLICATION = "meta.m_Publication"


def output_assets(registry: Registry) -> list[dg.AssetsDefinition]:
    published = [*map(asset_key, registry.layer("gold")), asset_key(registry[PUBLICATION])]

    @dg.asset(key=REPORT, deps=published, group_name="outputs", kinds={"plotly"}, dagster_type=NOTHING)
    def report(control: ControlPlaneResource) -> Iterator[dg.Output[None]]:
        """The household's report, as one HTML file that works offline."""
        from pfetl_assets.report.render import write_report

        with control.place.lock():
            path = write_report(control.place)
        yield dg.Output(None, metadata={"path": dg.MetadataValue.path(path)})

    @dg.asset(
        key=EXPORTS, deps=published[-1:], group_name="outputs", output_required=False, dagster_type=NOTHING
    )
    def exports(control: ControlPlaneResource) -> Iterator[dg.Output[None]]:
        """Silver and Gold as files, in the formats that the setting export.formats lists."""
        from pfetl_assets.exporting import export

        with control.place.lock():
            paths = {
                str(form): dg.MetadataValue.path(export(control.place, form))
                for form in control.place.settings().export.formats
            }
        if paths:
            yield dg.Output(None, metadata=paths)

    return [report, exports]
