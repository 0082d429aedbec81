"""Finds a fund's ISIN from its name.

Brokers and registrars spell one scheme differently, so names are compared by a key without the words that
carry no meaning. Only equal keys match. The nearest spelling is often another fund (Nifty 500 for Nifty 50,
Long Duration for Low Duration), so it is offered to the user and never used.
"""

from collections.abc import Collection
from functools import cache

import polars as pl

from pfetl_assets.reference.securities import connect

_DIRECT = r"\b(direct|dir)\b"
_IDCW = r"\b(idcw|dividend|div)\b"
_FILLERS = r"\b(fund|plan|option|scheme|regular|growth|cumulative|the|and|of)\b"
# A name with none of these could be any of the scheme's plans.
_NAMES_A_PLAN = r"(?i)\b(direct|dir|regular|growth|cumulative|idcw|payout|reinvestment)\b"


def scheme_key(name: pl.Expr) -> pl.Expr:
    words = (
        name.str.to_lowercase()
        .str.replace_all(r"\((formerly|erstwhile)[^)]*\)?", " ")
        .str.replace_all(r"[^a-z0-9]+", " ")
        .str.replace_all(r"\bfund of funds?\b", "fof")
        # Here the words are part of the scheme's name: a Regular Savings fund is not a Savings fund.
        .str.replace_all(r"\b(regular) (savings)|\b(dividend) (yield)", "${1}${2}${3}${4}")
    )
    return pl.concat_str(
        words.str.replace_all(f"{_DIRECT}|{_IDCW}|{_FILLERS}| ", ""),
        words.str.contains(_DIRECT),
        words.str.contains(_IDCW),
        separator=" ",
    )


def isins_by_name(names: Collection[str]) -> dict[str, str]:
    """Those of the names whose key belongs to exactly one ISIN."""
    if not names:
        return {}
    unique = _schemes().unique(["key", "isin"]).unique("key", keep="none").select("key", "isin")
    wanted = _keyed(names).filter(pl.col("name").str.contains(_NAMES_A_PLAN))
    return dict(wanted.join(unique, on="key").select("name", "isin").iter_rows())


def similar_schemes(name: str, limit: int = 3) -> list[tuple[str, str]]:
    """The ISINs and names of the nearest schemes, nearest first."""
    from rapidfuzz import fuzz, process  # only a run that is about to be refused needs it

    stem, _, plan = _keyed([name])["key"][0].partition(" ")
    schemes = _schemes().filter(pl.col("key").str.ends_with(plan))
    stems = schemes["key"].str.strip_suffix(f" {plan}").to_list()
    nearest = process.extract(stem, stems, scorer=fuzz.ratio, limit=limit * 3, score_cutoff=75)
    found = schemes[[index for *_, index in nearest]].unique("isin", keep="first", maintain_order=True)
    return list(found.select("isin", "name").head(limit).iter_rows())


def _keyed(names: Collection[str]) -> pl.DataFrame:
    return pl.DataFrame({"name": list(names)}).with_columns(key=scheme_key(pl.col("name")))


@cache
def _schemes() -> pl.DataFrame:
    with connect() as database:
        rows = database.execute("SELECT DISTINCT name, isin FROM scheme WHERE length(isin) = 12").fetchall()
    schemes = pl.DataFrame(rows, schema={"name": pl.String, "isin": pl.String}, orient="row")
    return schemes.lazy().with_columns(key=scheme_key(pl.col("name"))).sort("isin", "name").collect()
