"""One row for each instrument: what the instruments file says, else BENCHMARK_MAPPING, else what is inferred.

An instrument without an ISIN or a tax type is passed on as it is, for the gate to refuse. Undeclared columns
hold the line that would mend it and the source row that it came from. A mistyped ISIN is no instrument: each
cell that has one is passed on as a row of its own, for the gate to refuse.
"""

import csv
import io
from dataclasses import replace
from typing import Any

import polars as pl

from pfetl_assets.decimals import PRICE
from pfetl_assets.finance.investments.instruments import isins
from pfetl_assets.finance.investments.instruments.benchmarks import benchmark_key, benchmark_keys
from pfetl_assets.finance.investments.instruments.successors import renumberings
from pfetl_assets.finance.investments.instruments.tax_types import Clues, inferred, tax_type
from pfetl_assets.finance.investments.instruments.traits import traits
from pfetl_assets.finance.investments.instruments.typos import isin_cells, typo_cells
from pfetl_assets.reference.company_names import similar_companies
from pfetl_assets.reference.scheme_names import similar_schemes
from pfetl_assets.reference.securities import Security, securities
from pfetl_assets.sources.cas import UNCLAIMED
from pfetl_assets.sources.common import PROVENANCE, code, first_known

Facts = dict[str, Any]

_TEXT = (
    *("isin", "name", "ticker", "tax_type", "tax_type_source", "asset_class", "instrument_type", "subtype"),
    *("sector", "industry", "geo", "country", "currency", "benchmark", "amfi_code"),
    *("line", "ticker_line", "remedy", "column", "typo", "_artifact_id"),
)
# What a split's new ISIN takes from the old one, unless the user's files say otherwise.
_INHERITED = (
    *("name", "ticker", "tax_type", "tax_class", "tax_subclass", "asset_class", "category", "subcategory"),
    *("sector", "industry", "geo", "country", "currency", "benchmark"),
)
_COMPLETE = "Complete this line and add it to an instruments file in the inbox, under this header:"
_NO_ISIN = (
    "It is no ISIN. If the instrument has one, write that in the cell, and add no line. If it has none: "
)
_SCHEMA = pl.Schema(
    dict.fromkeys(_TEXT, pl.String())
    | dict.fromkeys(("is_listed", "is_elss", "is_label"), pl.Boolean())
    | {"fmv_2018": PRICE, "_source_row": pl.Int64()}
)


def investment_master(
    w_instrument_references: pl.DataFrame,
    w_instrument_lines: pl.DataFrame,
    w_instrument_mapping: pl.DataFrame,
    d_investment_benchmark_master: pl.DataFrame,
    r_nse_symbols: pl.DataFrame,
    w_action_lines: pl.DataFrame,
    w_orders: pl.DataFrame,
    w_holdings: pl.DataFrame,
    r_manual_instruments: pl.DataFrame,
    r_manual_prices: pl.DataFrame,
    r_manual_actions: pl.DataFrame,
    r_benchmark_mapping: pl.DataFrame,
    r_mf_isin_mapping: pl.DataFrame,
) -> pl.DataFrame:
    references = w_instrument_references.sort("last_seen", descending=True, maintain_order=True)
    seen = _by_isin(references.with_columns(pl.col("on_exchange").any().over("isin")))
    lines, mapping = _by_isin(w_instrument_lines), _by_isin(w_instrument_mapping)
    wanted = sorted(seen.keys() | lines.keys())
    known = _with_symbols(securities(wanted), r_nse_symbols, wanted)
    keys = benchmark_keys(d_investment_benchmark_master)

    def described(isin: str) -> Facts:
        return _instrument(
            isin, seen.get(isin, {}), lines.get(isin, {}), mapping.get(isin, {}), known.get(isin)
        )

    for old, new in renumberings(w_action_lines):
        if old in wanted:
            before = described(old)
            for facts in (lines, mapping):
                facts[new] = _picked(facts.get(old, {}), _INHERITED) | facts.get(new, {})
            seen[new] = (
                _picked(seen.get(old, {}), _INHERITED) | _picked(before, ("name", "ticker")) | seen[new]
            )
            seen[new]["on_exchange"] |= seen.get(old, {}).get("on_exchange", False)
            if described(new)["tax_type"] is None:
                lines[new] |= _picked(before, ("tax_type",))
    lists = (r_manual_instruments, r_manual_prices, r_manual_actions, r_benchmark_mapping)
    typos = typo_cells(
        isin_cells(w_orders, w_holdings, r_mf_isin_mapping.filter(code("isin").is_in(wanted))),
        isin_cells(*lists),
        pl.concat(t.select("isin", "ticker") for t in (references, w_instrument_lines, w_instrument_mapping)),
        seen,
    )
    mistyped = set(typos["isin"])
    rows = [described(isin) for isin in wanted if isin not in mistyped]
    for row in rows:
        row["benchmark"] = row["benchmark"] and benchmark_key(row["benchmark"], keys)
    nameless = references.filter(pl.col("isin").is_null()).unique("name", keep="first", maintain_order=True)
    rows += map(_unidentified, nameless.iter_rows(named=True))
    rows += typos.with_columns(name="isin", is_listed=False, is_elss=False).iter_rows(named=True)
    return pl.DataFrame([[row.get(name) for name in _SCHEMA] for row in rows], schema=_SCHEMA, orient="row")


def _with_symbols(
    known: dict[str, Security], symbols: pl.DataFrame, wanted: list[str]
) -> dict[str, Security]:
    """NSE's own list is newer than the ISIN database."""
    listed = symbols.filter(pl.col("isin_number").is_in(wanted)).select(
        "isin_number", "name_of_company", "symbol"
    )
    return known | {
        isin: replace(known.get(isin, Security(name, None)), symbol=symbol, issuer_is_listed=True)
        for isin, name, symbol in listed.drop_nulls().sort(pl.all()).iter_rows()
    }


def _by_isin(rows: pl.DataFrame) -> dict[str, Facts]:
    """The first value of each column, leaving out those with none."""
    merged = rows.drop_nulls("isin").group_by("isin").agg(first_known(c) for c in rows.columns if c != "isin")
    return {row["isin"]: _known(row) for row in merged.iter_rows(named=True)}


def _picked(facts: Facts, names: tuple[str, ...]) -> Facts:
    return _known({name: facts.get(name) for name in names})


def _known(facts: Facts) -> Facts:
    return {name: value for name, value in facts.items() if value is not None}


def _instrument(isin: str, seen: Facts, line: Facts, mapped: Facts, security: Security | None) -> Facts:
    clues = _clues(isin, seen, line, security)
    kind, source = tax_type(
        clues, line.get("tax_type"), (mapped.get("tax_class"), mapped.get("tax_subclass"))
    )
    facts: Facts = {"name": seen.get("ticker") or isin} | _listed(isin, security) | seen
    facts |= traits(clues, kind, seen.get("currency")) | mapped | line
    if "country" in line or ("country" in mapped and "geo" not in mapped):
        facts["geo"] = "Domestic" if facts["country"].casefold() in ("india", "in") else "Foreign"
    return facts | {
        **{name: (seen or line)[name] for name in PROVENANCE},
        "tax_type": kind,
        "tax_type_source": source,
        "subtype": seen.get("subcategory") or facts.get("subtype"),
        "is_label": (is_label := not (isins.is_valid(isin) or isin.startswith((UNCLAIMED, isins.BY_TICKER)))),
        "remedy": (_NO_ISIN if is_label else "") + _COMPLETE,
        "line": _csv_line(isin, facts["name"], "<tax_type>"),
        "ticker_line": _csv_line("<ISIN>", facts["name"], "", facts.get("ticker") or ""),
    }


def _clues(isin: str, seen: Facts, line: Facts, security: Security | None) -> Clues:
    names = (line.get("name"), seen.get("name"), seen.get("ticker"), security.name if security else None)
    brokers = " ".join(seen[name] for name in ("category", "subcategory") if name in seen)
    return Clues(
        isin,
        name=" / ".join(filter(None, names)),
        category=" / ".join(filter(None, (security.category if security else None, brokers))),
        on_exchange=seen.get("on_exchange", False),
        issuer_is_unlisted=bool(security and not security.issuer_is_listed),
    )


def _listed(isin: str, security: Security | None) -> Facts:
    """What the ISIN database gives. SEBI's `Equity Scheme - Flexi Cap Fund` is the subtype Flexi Cap."""
    if security is None:
        return {"ticker": isin.removeprefix(isins.BY_TICKER)} if isin.startswith(isins.BY_TICKER) else {}
    subtype = " ".join((security.category or "").partition(" - ")[2].split()).removesuffix(" Fund")
    return {
        "name": security.name,
        "ticker": security.symbol,
        "amfi_code": security.amfi_code,
        "subtype": subtype or None,
    }


def _unidentified(reference: Facts) -> Facts:
    name = reference["name"] or reference["ticker"]
    place = {each: reference[each] for each in PROVENANCE}
    if name is None:  # a rejected row, in a run that has failed
        return {"remedy": "The row names no instrument. Fill in its isin."} | place
    if reference["isin_source"] == "ambiguous":
        advice = "Your files give it more than one ISIN: keep only one under this name or ticker."
    else:
        similar = ([] if reference["on_exchange"] else similar_schemes(name)) or similar_companies(name)
        listed = "; ".join(f"{isin} {scheme}" for isin, scheme in similar)
        advice = f"Check these similar names against your statement: {listed}." if similar else ""
    category = " ".join(filter(None, (reference["category"], reference["subcategory"])))
    kind = None if reference["on_exchange"] else inferred(Clues("INF", name, category))
    # A type guessed from the name is left out: in the line it would overrule what the ISIN then shows.
    line = _csv_line("<ISIN>", name, "" if kind else "<tax_type>")
    return {"name": name, "remedy": "\n".join([_COMPLETE, "isin,name,tax_type", line, advice])} | place


def _csv_line(*cells: str) -> str:
    text = io.StringIO()
    csv.writer(text).writerow(cells)
    return text.getvalue().rstrip()
