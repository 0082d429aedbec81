"""Finds a fund's ISIN from its name.

Brokers and registrars spell one scheme differently, so names are compared by a key without the words that
carry no meaning. Only equal keys match. The nearest spelling is often another fund (Nifty 500 for Nifty 50,
Long Duration for Low Duration), so it is offered to the user and never used.
"""

from collections.abc import Collection
from functools import cache

import polars as pl

from pfetl_assets.reference import shipped_table
from pfetl_assets.reference.securities import connect

_DIRECT = r"\b(direct|dir)\b"
_IDCW = r"\b(idcw|dividend|div)\b"
_FILLERS = r"\b(fund|plan|option|scheme|regular|growth|cumulative|the|and|of)\b"
# A name with none of these could be any of the scheme's plans.
_NAMES_A_PLAN = r"(?i)\b(direct|dir|regular|growth|cumulative|idcw|payout|reinvestment)\b|-g$"
# A registrar's name with the former one in brackets: the house's two words, and that former name.
_FORMERLY = r"(?i)^(\S+ \S+) .*?\((?:erstwhile|formerly(?: known as)?) ([^)]*)\)"
_SHORT_FORMS = {
    "pru": "prudential",
    "ind": "india",
    "mkt": "market",
    "arbtg": "arbitrage",
    "opp": "opportunities",
    "absl": "aditya birla sun life",
    "sl": "sun life",
    "ppfas": "parag parikh",
    "reg": "regular",
    "adv": "advantage",
    "eqt": "equity",
    "corp": "corporate",
    "g": "growth",
    "gr": "growth",
}


def _words(name: pl.Expr) -> pl.Expr:
    """In small letters, with short forms spelt out and a space on each side."""
    spaced = (
        name.str.to_lowercase()
        .str.replace_all(r"\bg[- ]sec", "gsec")
        .str.replace_all(r"\((formerly|erstwhile)[^)]*\)?", " ")
    )
    words = spaced.str.extract_all(r"[a-z0-9]+").list.eval(pl.element().replace(_SHORT_FORMS))
    return pl.format(" {} ", words.list.join(" "))


def scheme_key(name: pl.Expr) -> pl.Expr:
    words = (
        _words(name)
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
    """Those of the names whose key, as it stands or else with a former name replaced, is exactly one ISIN's."""
    if not names:
        return {}
    wanted = _keyed(names).filter(pl.col("name").str.contains(_NAMES_A_PLAN))
    schemes = _schemes().select("key", "isin")
    renamed = _renamed(wanted.join(schemes, "key", "anti"))
    found = pl.concat([wanted.with_columns(changed=0), renamed], how="vertical_relaxed").join(schemes, "key")
    surest = found.filter(pl.col("changed") == pl.col("changed").max().over("name")).unique(["name", "isin"])
    return dict(surest.unique("name", keep="none").select("name", "isin").iter_rows())


def _renamed(names: pl.DataFrame) -> pl.DataFrame:
    """Each name's keys after one or two changes, since a fund house may have been renamed as well as its fund.

    `changed` counts the letters replaced: a change that names the fund house beats one that fits any.
    """
    listed = shipped_table("former_names").filter(kind="fund")
    changes = [(f" {old} ", f" {new} ") for old, new in listed["former", "present"].iter_rows()]
    spellings = names.select("name", words=_words(pl.col("name")), changed=0).rows()
    for _ in range(2):
        spellings += [
            (name, words.replace(old, new), changed + len(old))
            for name, words, changed in spellings
            for old, new in changes
            if old in words
        ]
    rows = pl.DataFrame(spellings, {"name": pl.String, "words": pl.String, "changed": pl.Int64}, orient="row")
    return rows.select("name", key=scheme_key(pl.col("words")), changed="changed")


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
    former = pl.col("name").str.replace(_FORMERLY, "${1} ${2} ")
    keyed = (
        schemes.with_columns(key=scheme_key(pl.col("name"))),
        schemes.filter(pl.col("name").str.contains(_FORMERLY)).with_columns(key=scheme_key(former)),
    )
    return pl.concat([keyed[0], keyed[1].join(keyed[0], "key", "anti")]).sort("isin", "name", "key")
