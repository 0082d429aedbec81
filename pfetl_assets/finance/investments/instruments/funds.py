"""What a mutual fund or ETF invests in, judged from its category and name.

Tax follows what a fund holds, and some categories leave that open: a multi-asset fund may be on either side of
65% equity. Those are answered from `fund_mandates.csv`, or get no answer, so that the user is asked.
"""

import re
from enum import StrEnum

from pfetl_assets.reference import shipped_table


class Exposure(StrEnum):
    EQUITY = "equity"  # at least 65% Indian shares
    EQUITY_HYBRID = "equity_hybrid"  # the same, beside debt
    BALANCED = "balanced"  # 35 to 65%
    DEBT_HYBRID = "debt_hybrid"  # over 65% debt, beside shares
    DEBT = "debt"
    OTHER_FUNDS = "other_funds"  # units of other funds, under 65% of them debt funds
    GOLD = "gold"
    SILVER = "silver"
    OVERSEAS = "overseas"


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


# Brokers run words together in the names of ETFs (NETFSILVER, MAFANG), so many patterns match inside a word.
FUND_OF_FUNDS = _any_of(r"\bfofs?\b", r"fund of funds?")
ETF = _any_of(r"etf", r"bees\b", r"exchange traded")
_OF_AN_ETF, _ACTIVE = _any_of(ETF.pattern, r"bharat 22|sector leaders"), _any_of(r"\b(active|omni)\b")
ELSS = _any_of(r"\belss\b", r"tax ?sav(er|ing)")
UNITED_STATES = _any_of(
    r"\bu\.?s\b", r"nasdaq", r"nyse", r"fang", r"s&p ?500", r"\bmon(100|q50)\b", r"masptop"
)
_OVERSEAS = _any_of(
    *(UNITED_STATES.pattern, r"overseas", r"hang ?seng", r"hngsng", r"hktech", r"china", r"taiwan", r"japan"),
    *(r"europe", r"brazil", r"\basean\b", r"\basian?\b", r"\beafe\b", r"off-?shore"),
)
_PERHAPS_OVERSEAS = _any_of(r"global", r"international", r"world", r"emerging markets?")
_INCOME_AND_ARBITRAGE, _CONSERVATIVE = (
    _any_of(r"(income|debt) (plus|\+|and|&) arbitrage"),
    _any_of(r"conservative"),
)
_OPEN_MANDATE = _any_of(
    *(r"multi[ -]?asset", r"asset allocat", r"balanced advantage", r"retirement", r"pension", r"child"),
    *(r"solution oriented", _INCOME_AND_ARBITRAGE.pattern, r"long[ -]short", r"\breits?\b"),
)
_GOLD, _SILVER = _any_of(r"gold(?!man|en)"), _any_of(r"silver")
_HYBRIDS = (
    (_any_of(r"conservative hybrid"), Exposure.DEBT_HYBRID),
    (_any_of(r"balanced hybrid"), Exposure.BALANCED),
    (_any_of(r"aggressive hybrid", r"arbitrage", r"equity savings"), Exposure.EQUITY_HYBRID),
)
_MIXED = _any_of(r"hybrid", r"balanced", r"equity (and|&|\+) (debt|bond)", r"capital protection", r"dual adv")
_DEBT_CATEGORY, _EQUITY_CATEGORY = _any_of(r"(^|/ )(debt|gilt)"), _any_of(r"(^|/ )(equity|elss)")
_DEBT = _any_of(
    r"debt|bond|gilt|(\b|\d|etf)g-? ?secs?(?!tor|urit)|\bsdl(\b|\d)|liquid|overnight",
    r"money market|1 ?d rate|duration|(short|medium) term",
    r"credit risk|float(er|ing)|treasury|\baaa\b|\bibx\b|fixed (maturity|term|horizon)|\bfmp\b",
    r"government securities|bbetf|banking (and|&) psu",
)
_EQUITY = _any_of(
    *(ELSS.pattern, r"nifty", r"sensex", r"\bbse\b", r"msci india", r"(large|mid|small|flexi|multi)[ -]?cap"),
    *(r"blue ?chip", r"\b(focused|contra|value) fund", r"dividend yield", r"bharat 22", r"\bcpse ?etf"),
    r"(bank|junior|\bit|pharma|auto|infra|psubnk|consum) ?bees",
    r"\besg\b|sector leaders|momentum|low vol|\bquality \d|\balpha \d|equal weight|\bpsu bank",
    r"\b(bank(ing)?|it|pharma|consumption|healthcare|technology|nv ?20) etf",
    r"etf (it|banking|private bank|consumption)\b",
)


def has_open_mandate(name: str, category: str) -> bool:
    return bool(_OPEN_MANDATE.search(f"{name} {category}"))


def _by_mandate(text: str, is_wrapper: bool) -> Exposure | None:
    if is_wrapper or _INCOME_AND_ARBITRAGE.search(text):
        return _of_mixed_wrapper(text)
    for pattern, kind in shipped_table("fund_mandates").iter_rows():
        if re.search(pattern, text, re.IGNORECASE):
            return Exposure(kind) if kind else None
    return None


def exposure(name: str, category: str) -> Exposure | None:
    """`category` is SEBI's, the broker's, both with a slash between, or empty."""
    both = f"{name} {category}"
    is_wrapper = bool(FUND_OF_FUNDS.search(both))
    if has_open_mandate(name, category):
        return _by_mandate(both, is_wrapper)
    if _OVERSEAS.search(both) or "international" in category.lower():
        return None if _DEBT.search(name) else Exposure.OVERSEAS
    if _PERHAPS_OVERSEAS.search(name):  # some funds of Indian multinationals are called Global
        return Exposure.OVERSEAS if is_wrapper and not _DEBT.search(name) else None
    if _GOLD.search(both) or _SILVER.search(both):
        if _EQUITY.search(name) or _DEBT.search(name):
            return None
        return Exposure.GOLD if _GOLD.search(both) else Exposure.SILVER
    for pattern, kind in _HYBRIDS:
        if pattern.search(both):
            return _of_mixed_wrapper(both) if is_wrapper else kind
    if _MIXED.search(both):
        return _of_mixed_wrapper(both) if is_wrapper else None
    return _of_wrapper(name) if is_wrapper else _of_plain_fund(name, category)


def _of_wrapper(name: str) -> Exposure | None:
    """A fund of funds is taxed as equity only if it holds equity ETFs."""
    if _DEBT.search(name):
        return Exposure.DEBT
    if _ACTIVE.search(name):
        return Exposure.OTHER_FUNDS
    return Exposure.EQUITY if _OF_AN_ETF.search(name) and _EQUITY.search(name) else None


def _of_mixed_wrapper(text: str) -> Exposure | None:
    """A conservative one may have 65% in debt funds."""
    return None if _CONSERVATIVE.search(text) else Exposure.OTHER_FUNDS


def _of_plain_fund(name: str, category: str) -> Exposure | None:
    # Debt comes first, because many bond indices are called Nifty.
    if _DEBT_CATEGORY.search(category):
        return Exposure.DEBT
    if _DEBT.search(name):
        return None if _EQUITY_CATEGORY.search(category) else Exposure.DEBT
    return Exposure.EQUITY if _EQUITY_CATEGORY.search(category) or _EQUITY.search(name) else None
