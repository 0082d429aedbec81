"""Readers, producers and gates in memory, for tests of finance that need no store and no Dagster."""

from datetime import date
from functools import cache

import polars as pl

from pfetl_assets.control.model import Artifact, File
from pfetl_assets.gate.engines.polars_casts import schema_of
from pfetl_assets.gate.rejects import rejects
from pfetl_assets.overlaps.rulings import rulings
from pfetl_assets.overlaps.versions import versions_of
from pfetl_assets.registry.loading import shipped_registry
from pfetl_assets.registry.producers import asks_for
from pfetl_assets.settings import Settings
from pfetl_assets.shipped import fingerprint
from pfetl_assets.sources.events import packed_events
from pfetl_assets.sources.read import read_file
from pfetl_assets.warehouse.bronze import bronze_rows
from pfetl_assets.warehouse.build import digest
from pfetl_assets.warehouse.capture import summary_of
from pfetl_assets.warehouse.production import Production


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


_REMEMBERED = {}


class Remembering(Production):
    """Producers and gates are pure, so a table is made once for all the tests that give it the same inputs."""

    def make(self, contract):
        key = (
            contract.table,
            *(_digest(self.read(table)) for table in contract.tables_read),
            *(repr(value) for name, value in self.context.items() if _asks_for(contract.table, name)),
        )
        return _once(key, super().make, contract)

    def gate(self, contract, frame):
        if frame.height:
            return super().gate(contract, frame)
        return _once(("gate", contract.table, *frame.schema.items()), super().gate, contract, frame)


@cache
def _asks_for(table, name):
    return asks_for(shipped_registry()[table], name)


def _digest(frame):
    """The frame is kept too, so that no other takes its id."""
    return _once(id(frame), lambda: (digest(frame), frame))[0]


def _once(key, work, *arguments):
    if key not in _REMEMBERED:
        _REMEMBERED[key] = work(*arguments)
    return _REMEMBERED[key]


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
        """Those columns as tuples, of the rows that have the given values."""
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
        kind = Remembering if self.registry is shipped_registry() else Production
        production = kind(self.__getitem__, {"settings": self.settings, "as_of": self.as_of})
        if contract.layer != "bronze":
            return production.make(contract)
        name = contract.extraction_attribute
        frames = [file[name] for file in self._files.values() if name in file]
        empty = _once(("empty", table), lambda: pl.DataFrame(schema=schema_of(contract)))
        return production.gate(contract, pl.concat([empty, *frames], how="diagonal_relaxed"))
