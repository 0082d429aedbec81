"""Readers, producers and gates in memory, for tests of finance that need no store and no Dagster."""

from datetime import date
from functools import cache

import polars as pl

from pfetl_assets.control.model import Artifact, File
from pfetl_assets.gate.engines.polars_casts import schema_of
from pfetl_assets.gate.frames import gate
from pfetl_assets.gate.rejects import rejects
from pfetl_assets.overlaps.rulings import rulings
from pfetl_assets.overlaps.versions import versions_of
from pfetl_assets.registry.loading import shipped_registry
from pfetl_assets.registry.producers import asks_for, produce
from pfetl_assets.settings import Settings
from pfetl_assets.shipped import fingerprint
from pfetl_assets.sources.events import packed_events
from pfetl_assets.sources.read import read_file
from pfetl_assets.warehouse.bronze_rows import bronze_rows
from pfetl_assets.warehouse.capture import summary_of


def rulings_of(readings):
    """As if all had come in one run, each saved later than the one before."""
    contents = {fingerprint(content): content for content in readings}
    files = [File(readings[content][0], (id_,)) for id_, content in contents.items()]
    artifacts = {
        id_: Artifact(id_, summary_of(readings[content][1], content)) for id_, content in contents.items()
    }
    return rulings(
        versions_of(files, artifacts, lambda id_: packed_events(readings[contents[id_]][1]), contents.get)
    )


_PRODUCED = {}


class Pipeline:
    """`Pipeline({"trades.csv": text})["w_Trades"]` builds that table, and its inputs, on demand."""

    def __init__(self, files, *, as_of=None, settings=None, registry=None):
        self.registry = registry or shipped_registry()
        self.settings = Settings.model_validate(settings or {})
        self.gated = cache(self._gated)
        readings = {}
        for path, text in files.items():
            content = text.encode() if isinstance(text, str) else text
            readings.setdefault(content, (path, read_file(content, path, self.settings.for_file(path))))
        ruled = rulings_of(readings)
        self.rulings = {path: ruled[fingerprint(content)] for content, (path, _) in readings.items()}
        self._files = {
            content: bronze_rows(reading, fingerprint(content), path, self.rulings[path])
            for content, (path, reading) in readings.items()
            if not self.rulings[path].superseded
        }
        latest = [reading.latest for _, reading in readings.values() if reading.latest]
        self.as_of = date.fromisoformat(str(as_of)) if as_of else max(latest, default=date(2026, 1, 1))

    def __getitem__(self, table):
        return self.gated(self.registry.find(table).table).good

    def rows(self, table, *columns, **equal_to):
        frame = self[table].filter(**equal_to) if equal_to else self[table]
        return frame.select(columns).rows()

    def rejects(self, table):
        contract = self.registry.find(table)
        return rejects(contract, self.gated(contract.table).bad)

    def messages(self, table, rule=None):
        findings = self.gated(self.registry.find(table).table).verdict.findings
        return [
            offence.message for found in findings if rule in (None, found.rule) for offence in found.examples
        ]

    def _gated(self, table):
        contract = self.registry[table]
        if contract.layer == "bronze":
            frames = [
                file[contract.extraction_attribute]
                for file in self._files.values()
                if contract.extraction_attribute in file
            ]
            frame = pl.concat([pl.DataFrame(schema=schema_of(contract)), *frames], how="diagonal_relaxed")
        else:
            frame = self._produced(contract)
        if frame.height or self.registry is not shipped_registry():
            return gate(contract, frame, self.__getitem__)
        return _gated_empty(table, tuple(frame.schema.items()))

    def _produced(self, contract):
        """Producers are pure, so what one makes of nothing but dimensions is worked out once for all tests."""
        context = {"settings": self.settings, "as_of": self.as_of}
        filled = {table: self[table] for table in contract.inputs if self[table].height}
        if self.registry is not shipped_registry() or not all(".d_" in table for table in filled):
            return produce(contract, self.__getitem__, context).lazy().collect()
        key = (
            contract.table,
            *((table, *rows.hash_rows()) for table, rows in filled.items()),
            *(repr(value) for name, value in context.items() if asks_for(contract, name)),
        )
        if key not in _PRODUCED:
            _PRODUCED[key] = produce(contract, self.__getitem__, context).lazy().collect()
        return _PRODUCED[key]


@cache
def _gated_empty(table, columns):
    """Most of a test's tables are empty, and the gate reads no other table for those."""
    return gate(shipped_registry()[table], pl.DataFrame(schema=dict(columns)), read=None)
