"""Finds the header of a table of trades, and what each of its columns holds."""

import re
from collections.abc import Sequence

import polars as pl

from pfetl_assets.sources.common import REINVESTED, side_of
from pfetl_assets.sources.tabular.grid import Grid, Row
from pfetl_assets.sources.tabular.layout import Cell, EventColumns, Layout
from pfetl_assets.sources.tabular.names import snake

TABLE = "trades_raw"
_SAMPLE = 200
_UNITS, _IN = r"(qty|quantity|units?|shares)", r"( (in )?(inr|rs|usd))?$"
_PRICE, _VALUE = r"(price|rate|nav)", r"(amount|amt|value|consideration|proceeds)"
_DONE = r"(trade[ds]?|transaction|txn|deal|exec(ution|uted)?|fill(ed)?|allot(ted|ment))"
# For each role, what it holds and the patterns of its heading's words, the surest first.
_ROLES: dict[str, tuple[Cell, Sequence[str]]] = {
    "expiry": (Cell.DAY, [r"^expiry"]),
    "date": (
        Cell.MOMENT,
        [
            rf"^{_DONE} (date|dt)|^date of {_DONE}",
            r"^date( (and )?time)?$",
            r"^(nav|order) date|executed (on|at)",
            r"execution time$|^timestamp$",
        ],
    ),
    "time": (Cell.TIME, [rf"^({_DONE} )?time$"]),
    "isin": (Cell.CODE, [r"\bisin\b"]),
    "symbol": (Cell.CODE, [r"symbol|ticker", r"^(scrip|script|stock|bse|security|exchange) ?code$"]),
    "name": (
        Cell.TEXT,
        [
            r"^(scrip|script|stock|security|company|scheme|fund|instrument|share|contract)( (name|description))?$",
            r"^name( of (the )?(fund|scheme|security|company))?$",
            r"^description$",
        ],
    ),
    **{
        f"{side}_{role}": (Cell.NUMBER, [rf"^({words}) {pattern}{_IN}|^{pattern} ({words})$"])
        for side, words in (("buy", "buy|bought|purchased?"), ("sell", "sell|sold|sale"))
        for role, pattern in (
            ("quantity", _UNITS),
            ("amount", _VALUE),
            ("price", rf"(avg |average )?{_PRICE}"),
        )
    },
    "quantity": (Cell.NUMBER, [rf"^{_DONE} {_UNITS}$|^{_UNITS} {_DONE}$", rf"^((no|number) of )?{_UNITS}$"]),
    "strike": (Cell.NUMBER, [r"^strike"]),
    "price": (
        Cell.NUMBER,
        [
            rf"^({_DONE}|avg|average|gross|market)( {_DONE})? (price|rate){_IN}",
            rf"^(unit |{_DONE} )?{_PRICE}( per (share|unit))?{_IN}",
        ],
    ),
    "amount": (
        Cell.NUMBER,
        [rf"^(({_DONE}|gross|order) )?{_VALUE}{_IN}", rf"^(net|total)( {_VALUE}| total)?{_IN}"],
    ),
    "stt": (Cell.NUMBER, [r"^stt\b|securities transaction tax"]),
    "currency": (Cell.CODE, [r"^(currency|ccy)$"]),
    "status": (Cell.CODE, [r"\bstatus$"]),
    "segment": (Cell.CODE, [r"^segment$"]),
    "option": (Cell.CODE, [r"^option type$|^(ce pe|call put)$", r"^instrument type$"]),
    "order_id": (Cell.ID, [r"^trade (id|no|num|number)$", r"^order (id|no|num|number|ref)"]),
    "folio": (Cell.ID, [r"^folio"]),
    "account": (Cell.CODE, [r"^(account|client id|client code|ucc)$"]),
}
_CHARGE = re.compile(r"brokerage|commission|\b(fees?|[ics]?gst|stamp|charges?|levies)\b")
_OF_OTHER_REPORTS = re.compile(
    r"^(buy|sell|purchase|sale|entry|exit|redeem) date$|^to account$|^fx rate$|^foreign tax$"
)
_SIDES = ["buy", "sell", "dividend", REINVESTED]
_EVENT = EventColumns(
    subject=("side", "isin", "symbol", "name"),
    size=pl.coalesce("quantity", "buy_quantity", "sell_quantity"),
    figures=("price", "amount", "buy_amount", "sell_amount"),
    worth=("amount",),
    id="order_id",
    account="account",
)
ROLES = (*_ROLES, "side")


def _words(heading: str | None) -> str:
    return snake(heading or "").replace("_", " ")


def layout_of(grid: Grid, index: int) -> Layout | None:
    """The row as the header of trades, if it has a date, an instrument, units, and a price or an amount."""
    cells = grid.cells.row(index)
    if any(_OF_OTHER_REPORTS.search(_words(cell)) for cell in cells):
        return None
    found = _roles(cells)
    has_figures = any(
        f"{side}quantity" in found and not found.keys().isdisjoint({f"{side}price", f"{side}amount"})
        for side in ("", "buy_")
    )
    if not ("date" in found and has_figures and not found.keys().isdisjoint({"isin", "symbol", "name"})):
        return None
    if side := _side_heading(grid, index, set(found.values())):
        found["side"] = side
    charges = [cell for cell in cells if cell and cell not in found.values() and _CHARGE.search(_words(cell))]
    holds = {role: _ROLES[role][0] if role in _ROLES else Cell.CODE for role in ROLES}
    return Layout(
        TABLE,
        "a table of trades",
        required={role: holds[role] for role in found},
        optional={role: holds[role] for role in ROLES if role not in found}
        | dict.fromkeys(charges, Cell.NUMBER),
        day="date",
        aliases={heading: role for role, heading in found.items()},
        titles={role: found.get(role, role) for role in ROLES},
        blanks=("-", "--"),
        summed=("amount",) if "amount" in found and "side" not in found else (),
        event=_EVENT,
    )


def _roles(cells: Row) -> dict[str, str]:
    """Each role's heading."""
    found: dict[str, str] = {}
    for role, (_, patterns) in _ROLES.items():
        free = [cell for cell in cells if cell and cell not in found.values()]
        fitting = (cell for pattern in patterns for cell in free if re.search(pattern, _words(cell)))
        if heading := next(fitting, None):
            found[role] = heading
    return found


def _side_heading(grid: Grid, index: int, taken: set[str]) -> str | None:
    """Headings for it vary too much, so it is the column whose values are mostly sides."""
    below = grid.cells.slice(index + 1, _SAMPLE)
    shares = below.select(side_of(name).is_in(_SIDES).mean().alias(name) for name in below.columns).row(0)
    choices = [
        (share, heading)
        for share, heading in zip(shares, grid.cells.row(index), strict=True)
        if heading and heading not in taken and share and share >= 0.5
    ]
    return max(choices, key=lambda choice: choice[0], default=(0, None))[1]
