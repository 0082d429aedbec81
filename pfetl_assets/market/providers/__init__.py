"""One class for each provider."""

from pfetl_assets.market.model import Provider
from pfetl_assets.market.providers.indian import Amfi, Mfapi, Sbi
from pfetl_assets.market.providers.yahoo import Yahoo

PROVIDERS: dict[str, type[Provider]] = {provider.name: provider for provider in (Mfapi, Amfi, Yahoo, Sbi)}
