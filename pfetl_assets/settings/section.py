"""What every section of the settings, and every part of a contract, has in common."""

from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from pfetl_assets.wording import suggestion


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, data: Any) -> Any:
        """Pydantic would refuse them too, but could not offer the nearest key."""
        if isinstance(data, dict):
            known = [field.alias or name for name, field in cls.model_fields.items()]
            faults = [
                f"unknown key `{key}`.{suggestion(str(key), known)}" for key in data if key not in known
            ]
            if faults:
                raise ValueError(" ".join(faults))
        return data


def faults_of(error: ValidationError) -> list[str]:
    """One line for each fault, starting with the key that it is under."""
    lines = []
    for fault in error.errors():
        place = ".".join(str(part) for part in fault["loc"])
        message = fault["msg"].removeprefix("Value error, ")
        if fault["type"] not in ("value_error", "missing"):
            message += f", not {fault['input']!r:.60}"
        lines.append(f"{place}: {message}" if place else message)
    return lines
