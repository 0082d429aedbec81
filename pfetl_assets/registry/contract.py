"""One table's declaration."""

from collections import Counter
from datetime import date
from pathlib import Path
from typing import Any, Literal, Self, get_args

from pydantic import Field, model_validator

from pfetl_assets.registry.fields import Column, Model
from pfetl_assets.registry.rules import Names, Quality, References, RowRule, Transformation
from pfetl_assets.settings.section import Section

Layer = Literal["bronze", "silver", "gold", "meta"]
LAYERS: tuple[Layer, ...] = get_args(Layer)
# What a rule may compare each type of field with; the other types take numbers.
_CONSTANTS: dict[str, tuple[type, ...]] = {
    "string": (str,),
    "boolean": (bool,),
    "date": (date,),
    "timestamp": (date,),
}


class Producer(Section):
    type: Literal["python"] = "python"
    entrypoint: str = Field(pattern=r"^[\w.]+:\w+$")  # package.module:function
    args: dict[str, Any] = Field(default_factory=dict)


class Quarantine(Section):
    max_ratio: float = Field(default=0.1, ge=0, le=1)


class Materialization(Section):
    strategy: Literal["overwrite", "append"] = "overwrite"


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
    primary_key: Names = ()
    model: Model = Field(default_factory=Model)
    external_logic: Producer | None = None
    transformations: tuple[Transformation, ...] = ()
    quality: Quality = Field(default_factory=Quality)
    quarantine: Quarantine = Field(default_factory=Quarantine)
    materialization: Materialization = Field(default_factory=Materialization)
    _file: Path | None = None

    def read_from(self, file: Path) -> Self:
        self._file = file
        return self

    @property
    def file(self) -> Path | None:
        return self._file

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        names = [column.name for column in self.columns]
        rules = (*self.quality.row_rules, *self.quality.dataset_rules)
        for what, labels in (("field", names), ("rule", [rule.label for rule in rules])):
            for label, count in Counter(label.lower() for label in labels).items():
                if count > 1:
                    raise ValueError(f"the {what} `{label}` is declared twice.")
        for name in (*self.primary_key, *(field for rule in rules for field in rule.fields)):
            if name not in names:
                raise ValueError(f"`{name}` is used in a key or rule and is not among the fields.")
        return self

    @model_validator(mode="after")
    def _rules_suit_their_fields(self) -> Self:
        kinds = {column.name: column.column_type.name for column in self.columns}
        for rule in self.quality.row_rules:
            for constant in rule.constants:
                kind = kinds[rule.fields[0]]
                if type(constant) not in _CONSTANTS.get(kind, (int, float)):
                    raise ValueError(
                        f"the rule `{rule.label}` compares a {kind} field with {constant!r}. "
                        "Quote text, and leave numbers and dates unquoted."
                    )
        return self

    @property
    def table(self) -> str:
        return f"{self.layer}.{self.dataset}"

    @property
    def columns(self) -> tuple[Column, ...]:
        return self.model.fields

    @property
    def references(self) -> list[References]:
        return [rule.references for rule in self.quality.row_rules if rule.references]

    @property
    def named_checks(self) -> list[RowRule]:
        """The row rules that are reported each on its own. The rest are reported together."""
        return [rule for rule in self.quality.row_rules if rule.severity != "quarantine"]

    def is_required(self, column: Column) -> bool:
        return column.required or column.name in self.primary_key
