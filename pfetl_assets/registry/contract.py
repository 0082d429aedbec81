"""One table's declaration."""

from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Literal, Self, get_args

from pydantic import Field

from pfetl_assets.registry.fields import Column, ColumnType, Model
from pfetl_assets.registry.parts import Lineage, Materialization, Producer, Quarantine, Server, Source
from pfetl_assets.registry.rules import Names, Quality, RowRule
from pfetl_assets.registry.steps import Transformation, words_in
from pfetl_assets.settings.section import Section

Layer = Literal["bronze", "silver", "gold", "meta"]
LAYERS: tuple[Layer, ...] = get_args(Layer)
_PROVENANCE = ("_artifact_id", "_source_row", "_file", "_sheet", "_source", "_run_id", "_processed_at")


class Contract(Section):
    version: str = Field(default="1.0.0", pattern=r"^\d+\.\d+\.\d+$")
    dataset: str = Field(pattern=r"^[A-Za-z][A-Za-z0-9_]*$")
    layer: Layer = "silver"
    domain: str = ""
    grain: str = ""
    owner: str = ""
    description: str = ""
    publication_order: int | None = None
    inputs: Names = ()
    extraction_attribute: str | None = None
    sync_category: str | None = None
    include: Names = ()
    source: Source | None = None
    primary_key: Names = ()
    model: Model = Field(default_factory=Model)
    external_logic: Producer | None = None
    transformations: tuple[Transformation, ...] = ()
    quality: Quality = Field(default_factory=Quality)
    quarantine: Quarantine = Field(default_factory=Quarantine)
    materialization: Materialization = Field(default_factory=Materialization)
    server: Server | None = None
    environments: dict[str, dict[str, Any]] = Field(default_factory=dict)
    lineage: Lineage | None = None
    _file: Path | None = None
    _mark: ClassVar[str] = "_"  # begins the name of a column that is about a row's origin
    origin: ClassVar[str] = "pfetl"

    def read_from(self, file: Path) -> Self:
        self._file = file
        return self

    @property
    def file(self) -> Path | None:
        return self._file

    @property
    def is_working(self) -> bool:
        """Whether it is a step of pfetl's own work, which may change in any release."""
        return self.dataset.startswith("w_")

    @property
    def is_pure(self) -> bool:
        """Whether the same inputs are sure to give the same rows. Meta describes the run."""
        return self.layer != "meta"

    @property
    def promised_columns(self) -> dict[str, str] | None:
        """Those, with their SQL types, that only a new major version may change. pfetl's releases promise its own."""
        return None

    @property
    def major_version(self) -> int:
        return int(self.version.partition(".")[0])

    @property
    def table(self) -> str:
        return f"{self.layer}.{self.dataset}"

    @property
    def columns(self) -> tuple[Column, ...]:
        return self.model.fields

    @cached_property
    def types(self) -> dict[str, ColumnType]:
        return {column.name: column.column_type for column in self.columns}

    @cached_property
    def later_fields(self) -> set[str]:
        """Those that the gate makes after the row rules, and that the source therefore need not have."""
        made, read = set(), set()
        for step in self.transformations:
            read |= words_in(step.derive.sql) if step.derive else {step.lookup.on} if step.lookup else set()
            if step.later and step.later.field.lower() not in {name.lower() for name in read}:
                made.add(step.later.field)
        scd2 = self.materialization.scd2
        return made | {*self.lineage_columns, *((scd2.start_date_field, scd2.end_date_field) if scd2 else ())}

    @property
    def lineage_columns(self) -> tuple[str, ...]:
        return self.lineage.columns if self.lineage else ()

    @property
    def keeps_unknown_fields(self) -> bool:
        return self.model.unknown_fields == "keep" or not self.columns

    @property
    def query(self) -> str | None:
        """The `sql` step, which makes the rows."""
        return next((step.sql for step in self.transformations if step.sql), None)

    @property
    def links(self) -> list[tuple[str, str]]:
        """The columns of other tables that its rules and lookups read, each after its table."""
        references = [rule.references for rule in self.quality.row_rules if rule.references]
        lookups = [step.lookup for step in self.transformations if step.lookup]
        return [
            *((link.table, link.column or link.field) for link in references),
            *(
                (link.table, name)
                for link in lookups
                for name in (link.key or link.on, link.value or link.field)
            ),
        ]

    @property
    def tables_read(self) -> list[str]:
        return list(dict.fromkeys((*self.inputs, *(table for table, _ in self.links))))

    @property
    def named_checks(self) -> list[RowRule]:
        """The row rules that are reported each on its own. The rest are reported together."""
        return [rule for rule in self.quality.row_rules if rule.severity != "quarantine"]

    @property
    def stored_key(self) -> tuple[str, ...]:
        """A history has a row for each version of a key."""
        scd2 = self.materialization.scd2
        return (*self.primary_key, scd2.timestamp_field) if scd2 else self.primary_key

    def is_content(self, name: str) -> bool:
        """Whether a column tells of the row itself, and not of where it came from."""
        return not name.startswith(self._mark) and name not in (*_PROVENANCE, *self.lineage_columns)

    def is_required(self, column: Column) -> bool:
        return column.required or column.name in self.stored_key
