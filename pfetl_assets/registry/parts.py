"""The parts of a contract that say where its rows come from and where they go."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from pfetl_assets.settings.section import Section

Format = Literal["parquet", "csv", "delta", "iceberg"]


class Source(Section):
    path: str  # a glob in the inbox
    load_mode: Literal["full", "incremental"] = "full"
    watermark_field: str | None = None
    sheet: str | None = None  # of a workbook; by default the first

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if self.watermark_field and self.load_mode != "incremental":
            raise ValueError("a watermark_field needs `load_mode: incremental`.")
        if self.path.startswith("/") or ".." in self.path.split("/") or set(self.path) & set("\\:"):
            raise ValueError("the path is relative to the inbox, with forward slashes, as in `shop/*.csv`.")
        return self


class Producer(Section):
    type: Literal["python", "notebook"] = "python"
    path: str | None = None  # relative to the contract's file
    # With a path, a function, or the variable that a notebook leaves its rows in; else `package.module:function`.
    entrypoint: str | None = Field(default=None, pattern=r"^(?:[\w.]+:)?\w+$")
    args: dict[str, Any] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _can_be_found(self) -> Self:
        if self.type == "notebook" and not self.path:
            raise ValueError("a notebook needs a `path`.")
        if self.type == "python" and not (self.entrypoint and (":" in self.entrypoint) != bool(self.path)):
            raise ValueError("give `path` and a function as `entrypoint`, or `entrypoint: module:function`.")
        return self

    @property
    def name(self) -> str:
        return ":".join(filter(None, (self.path, self.entrypoint)))


class Quarantine(Section):
    max_ratio: float = Field(default=0.1, ge=0, le=1)


class Scd2(Section):
    timestamp_field: str
    start_date_field: str = "valid_from"
    end_date_field: str = "valid_to"


class Materialization(Section):
    strategy: Literal["overwrite", "append", "merge", "scd2"] = "overwrite"
    scd2: Scd2 | None = None

    @model_validator(mode="after")
    def _scd2_has_its_fields(self) -> Self:
        if (self.strategy == "scd2") != bool(self.scd2):
            raise ValueError("`strategy: scd2` and `scd2: {timestamp_field: ...}` go together.")
        return self


class Server(Section):
    path: str
    format: Format | None = None  # by default, what the path ends in; else Parquet


class Lineage(Section):
    enabled: bool = True
    source_column: str = "_source"
    run_column: str = "_run_id"
    time_column: str = "_processed_at"

    @model_validator(mode="before")
    @classmethod
    def _from_switch(cls, data: Any) -> Any:
        return {"enabled": data} if isinstance(data, bool) else data

    @property
    def columns(self) -> tuple[str, ...]:
        return (self.source_column, self.run_column, self.time_column) if self.enabled else ()
