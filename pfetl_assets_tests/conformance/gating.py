"""Runs a contract through `api.gate`, and gives any engine's result as plain lists."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl
import yaml

from pfetl_assets import api


@dataclass
class Outcome:
    good: dict
    bad: dict
    counts: tuple  # source, good, quarantined, superseded, filtered
    warned: list  # the first line of each warning
    failure: str


@dataclass
class Gate:
    engine: str
    folder: Path

    def __call__(self, fields, data, *, steps=(), rules=(), whole=(), contract=None, **options):
        """`fields` maps names to types; a type that ends in ! is required."""
        declared = [
            {"name": n, "type": t.rstrip("!"), "required": t.endswith("!")} for n, t in fields.items()
        ]
        document = {
            "dataset": "sample",
            "model": {"fields": declared},
            "transformations": list(steps),
            "quality": {"row_rules": list(rules), "dataset_rules": list(whole)},
            "quarantine": {"max_ratio": 1},
        }
        file = self.file("contract.yaml", yaml.safe_dump(document | (contract or {})))
        data = pl.DataFrame(data) if isinstance(data, dict) else data
        try:
            result, failure = api.gate(file, data, self.engine, **options), ""
        except api.GateFailed as failed:
            result, failure = failed.result, str(failed)
        warned = [warning.splitlines()[0] for warning in result.warnings]
        return Outcome(
            columns(result.good), columns(result.bad), tuple(result.counts.values()), warned, failure
        )

    def file(self, name, content):
        (path := self.folder / name).parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path


def columns(frame):
    if hasattr(frame, "sparkSession"):
        rows = frame.collect()
        return {name: [row[place] for row in rows] for place, name in enumerate(frame.columns)}
    return pl.DataFrame(frame).to_dict(as_series=False)


def written(path):
    """Spark writes a folder of files where the others write one."""
    files = sorted(path.glob("part-*")) if path.is_dir() else [path]
    read = (
        pl.read_parquet if path.suffix == ".parquet" else lambda file: pl.read_csv(file, infer_schema=False)
    )
    return pl.concat(map(read, files)).rows()
