"""Which SQL Polars may run itself.

Its arithmetic, casts and most of its functions differ from DuckDB's: 2.5::INT is 2 there, and a decimal divided
by zero is an error. So it takes only comparisons and logic, which is what most rules are, and DuckDB the rest.
"""

import re
from collections.abc import Collection
from functools import lru_cache

import polars as pl

_TOKEN = re.compile(r"""'(?:[^']|'')*'|"(?:[^"]|"")*"|\w+(?:\s*\()?|(?<=[=<>(,] )-(?=\d)|\S""")
_GATES_OWN = re.compile(r"CAST\(NULL AS [A-Z0-9(,)]+\)|TIMESTAMP '[0-9: -]+'")
_CALLS = {"and", "or", "not", "in", "when", "then", "else", "coalesce", "abs", "regexp_matches"}
_SIGNS = set("=<>!(),.")
_UNSAFE_WORDS = {"escape", "ilike", "interval", "collate", "timestamp", "at"}
# What Rust's patterns read differently from DuckDB's: most escapes, flags, and sets within sets.
_ODD_PATTERN = re.compile(r"\\[^dDwW.+*?()\[\]{}|^$\\-]|\(\?[^:]|\[[^\]]*(?:\[|&&|--|~~)")
_CLASSES = {"d": "digit", "w": "word"}


@lru_cache(maxsize=4096)
def expression(sql: str) -> pl.Expr | None:
    """None if the SQL is for DuckDB."""
    if _GATES_OWN.fullmatch(sql):
        return pl.sql_expr(sql)
    tokens = _TOKEN.findall(sql)
    calls = {token[:-1].strip().lower() for token in tokens if len(token) > 1 and token.endswith("(")}
    if calls - _CALLS or re.search(r"[\w)\"]\s*-|--", _TOKEN.sub(_without_text, sql)):
        return None
    if not all(map(_is_plain, tokens)):
        return None
    if "regexp_matches" in calls:
        return _matching(sql, tokens)
    return None if "\\" in sql else pl.sql_expr(sql)


def mixes_types(sql: str, dtypes: Collection[pl.DataType]) -> bool:
    """Polars would compare a date with a number, or coalesce text with one. DuckDB refuses both."""
    is_lax = any(d.is_temporal() or (d == pl.String and "coalesce(" in sql.lower()[6:]) for d in dtypes)
    return is_lax and (any(d.is_numeric() for d in dtypes) or any(t.isdigit() for t in _TOKEN.findall(sql)))


def _without_text(token: re.Match[str]) -> str:
    return "x" if token[0][0] in "'\"" else token[0]


def _is_plain(token: str) -> bool:
    return (
        token in _SIGNS
        or token == "-"
        or (bool(re.match(r"[\w'\"]", token)) and token.lower() not in _UNSAFE_WORDS)
    )


def _matching(sql: str, tokens: list[str]) -> pl.Expr | None:
    """Polars has another name for the function, and its `\\d` would take in the digits of every script."""
    texts = [token for token in tokens if token[0] == "'"]
    if len(texts) != 1 or _ODD_PATTERN.search(texts[0]):
        return None
    return pl.sql_expr(_TOKEN.sub(_respelt, sql))


def _respelt(token: re.Match[str]) -> str:
    if token[0][0] == "'":
        return re.sub(r"\\(.)", _ascii_class, token[0])
    return "regexp_like(" if token[0].lower().startswith("regexp_matches") else token[0]


def _ascii_class(escape: re.Match[str]) -> str:
    name = _CLASSES.get(escape[1].lower())
    return f"[[:{'^' if escape[1].isupper() else ''}{name}:]]" if name else escape[0]
