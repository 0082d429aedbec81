"""Finds mistyped ISINs, and the ISIN that each was probably meant to be.

A typo that is taken for an instrument splits one holding in two: its sales find no purchase, and its units no
price. So it is never registered. A label such as MYGOLDCOINS, for something with no ISIN, is no typo.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import polars as pl
from rapidfuzz.distance import OSA

from pfetl_assets.finance.investments.instruments import isins
from pfetl_assets.reference.securities import nse_symbols, securities
from pfetl_assets.sources.common import PROVENANCE, code

_LOOKALIKES = str.maketrans("OIL", "011")
_MOST_EDITS = 2
_ATTEMPT = re.compile(
    r"([IL1]N|US)(?=(.*\d){4}).{7,12}"
)  # begins as most ISINs here do, and has their digits


def isin_cells(*tables: pl.DataFrame) -> pl.DataFrame:
    """Each filled `isin` or `to_isin` cell, as `isin`, with its `column` and source row."""
    cells = (
        table.select(code(column).alias("isin"), *PROVENANCE, column=pl.lit(column))
        for table in tables
        for column in ("isin", "to_isin")
        if column in table.columns
    )
    return pl.concat(cells, how="vertical_relaxed").drop_nulls("isin").unique().sort(pl.all())


def typo_cells(
    traded: pl.DataFrame, listed: pl.DataFrame, tickers: pl.DataFrame, held: Mapping[str, Mapping[str, Any]]
) -> pl.DataFrame:
    """The mistyped cells, with `typo`: what is wrong, and what to write.

    `traded` are the cells of orders and holdings, where `US:<ticker>` is always resolved, and `listed` the rest.
    `held` has the facts of each instrument that is traded or held.
    """
    typos = _find_typos({*traded["isin"], *listed["isin"]}, held)
    outdated = _find_outdated(set(listed["isin"]), tickers, held)
    return pl.concat(
        cells.with_columns(typo=pl.col("isin").replace_strict(found, default=None, return_dtype=pl.String))
        for cells, found in ((traded, typos), (listed, typos | outdated))
    ).drop_nulls("typo")


def _find_typos(written: Iterable[str], held: Mapping[str, Mapping[str, Any]]) -> dict[str, str]:
    codes = {text for text in written if not text.startswith(isins.BY_TICKER)}
    valid = set(filter(isins.is_valid, codes))
    listed = securities(sorted(valid))
    trusted = listed.keys() | {isin for isin in valid if held.get(isin, {}).get("on_exchange")}
    twins = {isin: twin for isin in valid - trusted if (twin := _twin(isin, valid, trusted))}
    names = {isin: held.get(isin, {}).get("name") for isin in valid - twins.keys()}
    names = {isin: name or (listed[isin].name if isin in listed else None) for isin, name in names.items()}
    tickers = {each.symbol: isin for isin, each in listed.items() if isin in held}
    tickers |= {facts.get("ticker"): isin for isin, facts in held.items() if isin in names}
    typos = {
        isin: f"it has a letter for a digit, or a digit for a letter. {_suggest([twin], names)}"
        for isin, twin in twins.items()
    }
    for text in codes - valid:
        near = [tickers[text]] if text in tickers else _nearest(text, names, held)
        is_attempt = isins.country_code(text) or _ATTEMPT.fullmatch(text)
        if near or (is_attempt and not _is_brokers_own(text, held.get(text, {}))):
            typos[text] = f"{_fault(text)}. {_suggest(near, names)}"
    return typos


def _is_brokers_own(text: str, facts: Mapping[str, Any]) -> bool:
    """A code in a broker's export, under a symbol that no listed share has, can split no holding."""
    is_exported = isins.country_code(text) and facts.get("on_exchange") and facts.get("ticker")
    return bool(is_exported) and facts["ticker"] not in nse_symbols().values()


def _find_outdated(written: Iterable[str], tickers: pl.DataFrame, held: Collection[str]) -> dict[str, str]:
    """Each `US:<ticker>` whose share now goes by its ISIN. Its prices and splits would be lost."""
    renamed = {
        isins.BY_TICKER + ticker: isin
        for isin, ticker in tickers.select("isin", "ticker").drop_nulls().iter_rows()
        if isin in held and isins.is_valid(isin) and isins.is_foreign(isin)
    }
    return {
        text: f"that share now goes by {renamed[text]}. Write that in the cell."
        for text in written
        if text in renamed and text not in held
    }


def _twin(isin: str, valid: set[str], trusted: set[str]) -> str | None:
    """A look-alike that is more likely the real one. The check digit misses about one O for 0 in ten."""

    def likelihood(each: str) -> tuple[bool, int]:
        return each in trusted, sum(map(str.isdigit, each))

    folded = isin.translate(_LOOKALIKES)
    best = max(sorted(each for each in valid if each.translate(_LOOKALIKES) == folded), key=likelihood)
    return best if likelihood(best) > likelihood(isin) else None


def _nearest(text: str, sound: Iterable[str], held: Mapping[str, object]) -> list[str]:
    """All that are equally near, since one fund house's ISINs differ little. Those that are held come first."""
    folded = text.translate(_LOOKALIKES)
    edits = {isin: OSA.distance(folded, isin.translate(_LOOKALIKES)) for isin in sound}
    fewest = min([_MOST_EDITS, *edits.values()])
    return sorted(
        (isin for isin in edits if edits[isin] == fewest), key=lambda isin: (isin not in held, isin)
    )


def _fault(text: str) -> str:
    if len(text) != isins.LENGTH:
        return f"it has {len(text)} characters, not {isins.LENGTH}"
    if isins.country_code(text) is None:
        return "it is not two letters, nine letters or digits, and a check digit"
    return "its check digit does not fit, so a character is wrong"


def _suggest(near: list[str], names: Mapping[str, str | None]) -> str:
    shown = " or ".join(f"{isin} ({names[isin]})" if names.get(isin) else isin for isin in near)
    question = f"Did you mean {shown}, which your other rows have? " if near else ""
    return f"{question}Correct the cell from your statement."
