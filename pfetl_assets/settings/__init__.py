"""`pfetl.toml`: every key has a default, and an unknown key is an error."""

from pfetl_assets.settings.loading import load_settings
from pfetl_assets.settings.model import Settings

__all__ = ["Settings", "load_settings"]
