"""The attributes that follow from an instrument's tax type and ISIN, where the user states none."""

from pfetl_assets.finance.investments.instruments import funds, isins
from pfetl_assets.finance.investments.instruments.benchmarks import BY_ASSET_CLASS, NIFTY_50, SP_500
from pfetl_assets.finance.investments.instruments.funds import Exposure
from pfetl_assets.finance.investments.instruments.tax_types import Clues, inferred

_BY_TAX_TYPE: dict[str | None, tuple[str | None, str | None]] = {  # asset class, instrument type
    "listed_equity": ("equity", "share"),
    "foreign_equity": ("equity", "share"),
    "rights_entitlement": ("equity", "share"),
    "equity_fund": ("equity", "fund"),
    "debt_fund": ("debt", "fund"),
    "hybrid_fund": ("hybrid", "fund"),
    "other_fund": (None, "fund"),
    "listed_debt_fund": ("debt", "etf"),
    "listed_other_fund": (None, "etf"),
    "reit": ("real_estate", "reit"),
    "listed_bond": ("debt", "bond"),
    "gold_bond": ("gold", "bond"),
    None: (None, None),
}
_ASSET_CLASSES: dict[Exposure | None, str] = {
    Exposure.EQUITY_HYBRID: "hybrid",
    Exposure.DEBT_HYBRID: "hybrid",
    Exposure.OTHER_FUNDS: "hybrid",
    Exposure.GOLD: "gold",
    Exposure.SILVER: "silver",
    Exposure.OVERSEAS: "equity",
}
_COUNTRIES: dict[str | None, str] = {"IN": "India", "US": "United States", None: "India"}
_CURRENCIES: dict[str | None, str] = {"IN": "INR", "US": "USD"}


def traits(clues: Clues, tax_type: str | None, traded_in: str | None) -> dict[str, str | bool | None]:
    """`traded_in` is the currency that its orders name."""
    asset_class, instrument_type = _BY_TAX_TYPE[tax_type]
    # Where the user has overruled the inferred type, the inferred exposure is in doubt too.
    exposure = clues.exposure if asset_class is None or inferred(clues) == tax_type else None
    asset_class = _ASSET_CLASSES.get(exposure, asset_class)
    is_foreign_etf = tax_type == "foreign_equity" and "ETF" in clues.name.upper().split()
    if is_foreign_etf or (tax_type == "equity_fund" and clues.is_etf):
        instrument_type = "etf"
    country, code = _country(clues, exposure), isins.country_code(clues.isin)
    return {
        "asset_class": asset_class,
        "instrument_type": instrument_type,
        "country": country,
        "geo": "Domestic" if country == "India" and tax_type != "foreign_equity" else "Foreign",
        "currency": _CURRENCIES.get(code) or traded_in or (None if code else "INR"),
        "benchmark": BY_ASSET_CLASS.get(asset_class, NIFTY_50 if country == "India" else SP_500),
        "is_listed": instrument_type != "fund",
        "is_elss": tax_type == "equity_fund" and bool(funds.ELSS.search(f"{clues.name} {clues.category}")),
    }


def _country(clues: Clues, exposure: Exposure | None) -> str | None:
    """Where the money is invested, which for an overseas fund is not where the fund is."""
    if exposure == Exposure.OVERSEAS:
        return _COUNTRIES["US"] if funds.UNITED_STATES.search(clues.name) else None
    code = isins.country_code(clues.isin)
    return _COUNTRIES.get(code, code)
