"""What the casparser-isin package knows of an ISIN. Its database is read offline and never changed."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

from pfetl_assets.errors import PfetlError

_SCHEME = """SELECT name, sebi_category, amfi_code FROM scheme WHERE isin = ?
    ORDER BY sebi_category IS NULL, amfi_code IS NULL, id DESC LIMIT 1"""
# A split retires an ISIN and its symbol, so listing is judged by the issuer: the first seven characters.
_SECURITY = """SELECT coalesce(nullif(issuer, ''), name), type, symbol, EXISTS (
        SELECT 1 FROM isin AS sibling WHERE sibling.symbol IS NOT NULL
        AND sibling.isin BETWEEN substr(own.isin, 1, 7) AND substr(own.isin, 1, 7) || 'ZZZZZ'
    ) FROM isin AS own WHERE isin = ?"""


@dataclass(frozen=True)
class Security:
    name: str
    category: str | None  # SEBI's for a fund; the depository's otherwise, such as SOVEREIGN GOLD BOND
    symbol: str | None = None
    amfi_code: str | None = None
    issuer_is_listed: bool = False


def connect() -> closing[sqlite3.Connection]:
    """Finds the database without importing the package, which would cost every run some time."""
    spec = find_spec("casparser_isin")
    path = Path(spec.origin).with_name("isin.db") if spec and spec.origin else None
    if path is None or not path.is_file():
        raise PfetlError("The ISIN database is missing. Run: pip install --force-reinstall casparser-isin")
    # Not `as_uri`: SQLite refuses the host name that it gives a Windows network drive.
    return closing(sqlite3.connect(f"file:{quote(bytes(path))}?mode=ro", uri=True))


def securities(isins: Iterable[str]) -> dict[str, Security]:
    """Those of the ISINs that are known."""
    found = {}
    with connect() as database:
        for isin in isins:
            if row := database.execute(_SCHEME, [isin]).fetchone():
                found[isin] = Security(row[0], row[1], amfi_code=row[2])
            elif row := database.execute(_SECURITY, [isin]).fetchone():
                found[isin] = Security(row[0], row[1], symbol=row[2], issuer_is_listed=bool(row[3]))
    return found


@cache
def nse_symbols() -> dict[str, str]:
    """Today's symbol, by today's ISIN."""
    with connect() as database:
        return dict(database.execute("SELECT isin, symbol FROM isin WHERE exchange = 'NSE' ORDER BY isin"))


def navs_2018(isins: Iterable[str]) -> dict[str, str]:
    """The NAV of 31 January 2018, as text, of those of the funds that had one."""
    query = "SELECT isin, nav FROM nav20180131 WHERE isin = ?"
    with connect() as database:
        return dict(row for isin in isins for row in database.execute(query, [isin]))
