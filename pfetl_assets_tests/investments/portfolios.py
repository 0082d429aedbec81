"""Portfolios written as a user would: a line for each trade, action and price."""

from decimal import Decimal

from pfetl_assets_tests.pipeline import Pipeline

ISINS = {
    "SHARE": ("INEZ00101010", "listed_equity"),
    "OTHER": ("INEZ00201018", "listed_equity"),
    "FUND": ("INFZ00001011", "equity_fund"),
    "DEBT": ("INFZ00001003", "debt_fund"),
    "GOLD": ("IN0020990019", "gold_bond"),
    "ABROAD": ("USZZ00001008", "foreign_equity"),
}
SHARE, OTHER, FUND, DEBT, GOLD, ABROAD = (isin for isin, _ in ISINS.values())
_HEADERS = {
    "trades": "date,isin,side,quantity,price,charges,account,to_account,fx_rate,foreign_tax",
    "actions": "date,isin,kind,new,old,to_isin,cost_share",
    "prices": "date,isin,price",
}


def portfolio(trades, actions="", prices="", *, files=None, fmv_2018="", **options):
    """Lines may leave out their last cells, and name an instrument by its key in `ISINS`."""
    instruments = [
        f"{isin},{key.title()},{kind},{fmv_2018 if key == 'SHARE' else ''}"
        for key, (isin, kind) in ISINS.items()
    ]
    inbox = {"instruments.csv": "\n".join(["isin,name,tax_type,fmv_2018", *instruments, ""])}
    for name, text in {"trades": trades, "actions": actions, "prices": prices}.items():
        width = _HEADERS[name].count(",") + 1
        rows = [[ISINS.get(cell, [cell])[0] for cell in line.split(",")] for line in text.split()]
        lines = [",".join(row + [""] * (width - len(row))) for row in rows]
        inbox[f"{name}.csv"] = "\n".join([_HEADERS[name], *lines, ""])
    return Pipeline(inbox | (files or {}), **options)


def figures(rows):
    """Rows as text and floats, which read better in a test than dates and decimals."""
    return [tuple(_plain(cell) for cell in row) for row in rows]


def _plain(cell):
    return (
        float(cell) if isinstance(cell, Decimal) else cell.isoformat() if hasattr(cell, "isoformat") else cell
    )


def latest(book, table, *columns, **equal_to):
    return figures(book.rows(table, *columns, closing_date=book.as_of, **equal_to))


def lots(book, *columns):
    return latest(
        book, "f_Investment_Analytics_Lot", *(columns or ("isin", "acquired_on", "quantity", "cost"))
    )


def sales(book, *columns):
    return figures(book.rows("f_Investment_Realized_Events", *(columns or ("term", "quantity", "gain"))))
