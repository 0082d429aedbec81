"""An instrument's tax type, and where that came from. What cannot be known is None."""

import re
from dataclasses import dataclass
from functools import cached_property

from pfetl_assets.finance.investments.instruments import funds, isins
from pfetl_assets.finance.investments.instruments.funds import Exposure
from pfetl_assets.sources.cas import UNCLAIMED

# The eighth and ninth characters of an Indian company's ISIN give the type of security.
_SHARES, _TRUSTS, _BONDS = ("01",), ("23", "25"), ("07", "08", "09", "24")
_GOLD_BOND = re.compile(r"\bsgb|gold ?bond", re.IGNORECASE)
_MARKET_LINKED = re.compile(r"\bmld\b|market linked", re.IGNORECASE)
_FUND_TYPES = {  # unlisted, listed
    Exposure.EQUITY: ("equity_fund", "equity_fund"),
    Exposure.EQUITY_HYBRID: ("equity_fund", "equity_fund"),
    Exposure.BALANCED: ("hybrid_fund", None),
    Exposure.DEBT_HYBRID: ("debt_fund", "listed_debt_fund"),
    Exposure.DEBT: ("debt_fund", "listed_debt_fund"),
    Exposure.OTHER_FUNDS: ("other_fund", "listed_other_fund"),
    Exposure.GOLD: ("other_fund", "listed_other_fund"),
    Exposure.SILVER: ("other_fund", "listed_other_fund"),
    Exposure.OVERSEAS: ("other_fund", "listed_other_fund"),
}
# BENCHMARK_MAPPING has no words for these, and files them under listed equity.
_FINER_THAN_LISTED_EQUITY = ("reit", "listed_other_fund", "other_fund", "hybrid_fund")


@dataclass(frozen=True)
class Clues:
    isin: str
    name: str = ""  # every known spelling, and the symbol
    category: str = ""
    on_exchange: bool = False  # a broker's file shows it traded or held on one
    issuer_is_unlisted: bool = False  # the issuer is known, and has no share on the NSE

    @property
    def is_fund(self) -> bool:
        return self.isin.startswith("INF")

    @cached_property
    def is_etf(self) -> bool:
        text = f"{self.name} {self.category}"
        return self.on_exchange or bool(funds.ETF.search(text) and not funds.FUND_OF_FUNDS.search(text))

    @cached_property
    def exposure(self) -> Exposure | None:
        return funds.exposure(self.name, self.category) if self.is_fund else None


def tax_type(clues: Clues, stated: str | None, pair: tuple[str | None, str | None]) -> tuple[str | None, ...]:
    """The type and its source. `stated` is the instruments file's; `pair` is BENCHMARK_MAPPING's."""
    if stated:
        return stated, "instruments_file"
    if mapped := _from_pair(clues, *pair):
        return mapped, "benchmark_mapping"
    # No type fits an unlisted share or bond, and inference must not overrule the user's word for it.
    found = None if pair[1] == "unlisted" and not clues.is_fund else inferred(clues)
    if found is None:
        return None, None
    if not clues.is_fund:
        return found, "isin"
    if funds.has_open_mandate(clues.name, clues.category):
        return found, "mandate"
    return found, "name" if funds.exposure(clues.name, "") == clues.exposure else "category"


def inferred(clues: Clues) -> str | None:
    if clues.isin.startswith(UNCLAIMED):  # such money is kept in a liquid or overnight fund
        return "debt_fund"
    if clues.is_fund:
        return _FUND_TYPES[clues.exposure][clues.is_etf] if clues.exposure else None
    if isins.is_foreign(clues.isin):
        return None if clues.isin.startswith("XS") else "foreign_equity"  # XS is for international bonds
    if isins.country_code(clues.isin) is None:
        return None
    return _of_company(clues) if clues.isin[2] in "E9" else _of_government(clues)


def _of_company(clues: Clues) -> str | None:
    kind = clues.isin[7:9]
    if kind in _SHARES and (clues.on_exchange or not clues.issuer_is_unlisted):
        return "listed_equity"
    if kind in _BONDS and clues.on_exchange and not _MARKET_LINKED.search(clues.name):
        return "listed_bond"
    if isins.is_entitlement(clues.isin):
        return "rights_entitlement"
    return "reit" if kind in _TRUSTS else None


def _of_government(clues: Clues) -> str | None:
    if _GOLD_BOND.search(f"{clues.name} {clues.category}"):
        return "gold_bond"
    is_dated_stock = clues.isin[2:].isdigit()  # a treasury bill or a strip has a letter
    is_known = clues.on_exchange or clues.category == "GOVERNMENT SECURITIES"
    return "listed_bond" if is_dated_stock and is_known else None


def _from_pair(clues: Clues, kind: str | None, subtype: str | None) -> str | None:
    match kind, subtype:
        case "equity", "listed" if not isins.is_foreign(clues.isin):
            finer = inferred(clues)
            coarse = "equity_fund" if clues.is_fund else "listed_equity"
            return finer if finer in _FINER_THAN_LISTED_EQUITY else coarse
        case "equity", "foreign":
            return _FUND_TYPES[Exposure.OVERSEAS][clues.is_etf] if clues.is_fund else "foreign_equity"
        case "debt", _ if clues.is_fund:
            return _FUND_TYPES[Exposure.DEBT][clues.is_etf]
        case "gold", _ if clues.is_fund:
            return _FUND_TYPES[Exposure.GOLD][clues.is_etf]
        case "debt", "listed":
            return "gold_bond" if inferred(clues) == "gold_bond" else "listed_bond"
    return None
