"""Interactive Brokers' activity statement, as CSV. Each line begins with its section, and `Header` or `Data`."""

from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from pfetl_assets.decimals import wide
from pfetl_assets.sources.common import DATED, Bronze, as_text, clock, code, numbered, unsigned, word
from pfetl_assets.sources.document import RawFile
from pfetl_assets.sources.model import Reading, Rejected
from pfetl_assets.sources.platform import Platform
from pfetl_assets.sources.stacked import Part, document_of, header_in
from pfetl_assets.sources.tabular.dates import leading_day
from pfetl_assets.sources.tabular.frames import LayoutHints
from pfetl_assets.sources.tabular.grid import Grid
from pfetl_assets.sources.tabular.layout import Cell, Layout
from pfetl_assets.sources.totals import checked_sum
from pfetl_assets.sources.trades.proof import check_amounts

KIND, SOURCE, _TABLE = "interactive_brokers_activity", "interactive_brokers", "interactive_brokers_raw"
CODE, NUMBER = Cell.CODE, Cell.NUMBER
_ASSET = {"Asset Category": CODE, "Symbol": CODE}
_PAYMENT = {"Currency": CODE, "Date": Cell.DAY, "Description": Cell.TEXT, "Amount": NUMBER}
_PAYMENTS = ("Dividends", "Withholding Tax", "Interest")
_LAYOUTS = {
    "Trades": Layout(
        _TABLE,
        "Trades",
        _ASSET
        | {"Currency": CODE, "Date": Cell.MOMENT, "Quantity": NUMBER, "T. Price": NUMBER, "Proceeds": NUMBER},
        {"Comm/Fee": NUMBER, "DataDiscriminator": CODE},
        day="date",
        aliases={"Date/Time": "Date"},
    ),
    **{name: Layout(_TABLE, name, _PAYMENT, day="date") for name in _PAYMENTS},
    "Open Positions": Layout(
        _TABLE,
        "Open Positions",
        _ASSET | {"Currency": CODE, "Quantity": NUMBER, "Close Price": NUMBER},
        {"Cost Basis": NUMBER, "DataDiscriminator": CODE},
    ),
    "Financial Instrument Information": Layout(
        _TABLE, "Instruments", _ASSET | {"Description": Cell.TEXT}, {"Security ID": CODE}
    ),
    "Cash Report": Layout(_TABLE, "Cash", {"Currency Summary": CODE, "Currency": CODE, "Total": NUMBER}),
}
_UNREAD = {"Corporate Actions": "a corporate actions file", "Transfers": "a trades file"}
_ISIN = r"\(([A-Z]{2}[A-Z0-9]{9}[0-9])\)"


def _parts(grid: Grid) -> Iterator[Part]:
    part = None
    for index, row in enumerate(grid.cells.iter_rows()):
        section, line, first = row[:3]
        if section not in _LAYOUTS:
            continue
        if line == "Header":
            if not (header := header_in(index, row, [_LAYOUTS[section]])):
                raise Rejected(
                    f"The header in {grid.place(index)} lacks a column. Download the default statement."
                )
            part = Part(grid, header)
            yield part
        elif part and line == "Data" and not (first or "").startswith("Total"):
            part.rows.append(index)


def _read(file: RawFile) -> Reading | None:
    title = replace(file.title, rows=[row[2:] for row in file.title.rows if row[1:2] == ("Data",)])
    if not (
        title.search("^brokername interactive brokers")
        or (title.search("^title activity") and title.beside("Period"))
    ):
        return None
    (grid, *_), days = file.grids, (title.beside("Period") or "").split(" - ")
    first, last = leading_day(days[0]), leading_day(days[-1])
    if not (first and last and (parts := list(_parts(grid)))):
        raise Rejected("Its period or its tables are missing. Download the activity statement again, as CSV.")
    document = document_of(file, parts, LayoutHints(date_order="mdy"))
    declared = (name for layout in _LAYOUTS.values() for name in layout.columns)
    absent = pl.DataFrame(schema=dict.fromkeys(declared, pl.String))
    rows = pl.concat([document.tables[_TABLE], absent], how="diagonal")
    rows = rows.select(*absent.columns, "section", "^_.*$").with_columns(pl.col("_date").fill_null(last))
    _check(rows, grid)
    warnings = [
        f"Its {name} are not read. Enter them in {remedy}."
        for name, remedy in _UNREAD.items()
        if name in grid.cells.to_series(0)
    ]
    account = document.account((title.beside("Account") or "").partition(" ")[0], "interactive-brokers")
    reading = replace(document, tables={_TABLE: rows}, warnings=warnings).as_history(KIND, account)
    is_partial = "Open Positions" not in grid.cells.to_series(0)  # a custom statement may leave them out
    return replace(reading, period=(first, last), latest=last, is_partial=is_partial)


def _check(rows: pl.DataFrame, grid: Grid) -> None:
    """A section's total is of one currency."""
    trades = _of(rows, "Trades").filter(asset_category="Stocks")
    check_amounts(trades.with_columns(side=_side(), price="t_price", amount="proceeds"))
    for name in _PAYMENTS:
        paid = rows.filter(section=name)
        totals = [row for row in grid.cells.iter_rows() if row[:3] == (name, "Data", "Total")]
        if paid["currency"].n_unique() == len(totals) == 1:
            checked_sum(paid["amount"], [*filter(None, totals[0])][-1], what=name.lower(), where="its Total")


def _of(rows: pl.DataFrame, section: str) -> pl.DataFrame:
    """Without the lots and fills that a statement may list under each order or position."""
    is_whole = word("data_discriminator").is_in(["order", "summary"]).fill_null(True)
    return rows.filter(is_whole, pl.col("asset_category").ne_missing("Forex"), section=section)


def _side() -> pl.Expr:
    return pl.when(pl.col("quantity").str.starts_with("-")).then(pl.lit("sell")).otherwise(pl.lit("buy"))


def _named(bronze: Bronze, section: str) -> pl.DataFrame:
    """A section's rows, with their instruments' ISINs and names."""
    rows = bronze["r_Interactive_Brokers"]
    instruments = rows.filter(section="Instruments").select(
        "_artifact_id",
        "symbol",
        isin=code("security_id").str.extract(r"^([A-Z]{2}\w{10})$"),
        name="description",
    )
    key = ["_artifact_id", "symbol"]
    return (
        _of(rows, section)
        .join(instruments.unique(key, maintain_order=True), key, "left")
        .with_columns(source=pl.lit(SOURCE), account="_account")
    )


def _orders(bronze: Bronze) -> pl.DataFrame:
    """A trade in anything but shares gets a side that the gate reports."""
    return _named(bronze, "Trades").select(
        *(*DATED, "source", "account", "date", "isin", "name", "currency", unsigned("quantity")),
        time=clock("date"),
        ticker=code("symbol"),
        side=pl.when(asset_category="Stocks").then(_side()).otherwise(word("asset_category")),
        price="t_price",
        amount=as_text(wide("proceeds").abs()),
        charges=as_text((-wide("comm_fee")).clip(lower_bound=0)),
        key=numbered("_account", "date", "symbol", "quantity", "t_price"),
    )


def _payments(bronze: Bronze, section: str) -> pl.DataFrame:
    """Each day's payment on each share, or on cash, net of corrections, with the tax withheld from it."""
    rows = (
        bronze["r_Interactive_Brokers"]
        .with_columns(
            isin=pl.col("description").str.extract(_ISIN),
            ticker=pl.col("description").str.extract(r"^([\w. ]+?) ?\("),
            key=numbered("_account", "section", "date", "description", "amount"),
        )
        .unique("key", maintain_order=True)
    )
    is_on_shares = pl.col("isin").is_not_null() == (section == "Dividends")
    paid = rows.filter(
        (pl.col("section") == section) | (pl.col("section") == "Withholding Tax") & is_on_shares
    )

    def total(name: str) -> pl.Expr:
        return wide("amount").filter(section=name).sum()

    return (
        paid.group_by("_account", "date", "isin", "currency", maintain_order=True)
        .agg(
            pl.col(*DATED, "ticker", "description").first(),
            amount=as_text(total(section)),
            foreign_tax=as_text(-total("Withholding Tax")),
            key=pl.col("key").min(),
        )
        .filter((wide("amount") != 0) | (wide("foreign_tax") != 0))
        .with_columns(source=pl.lit(SOURCE), account="_account")
    )


def _dividends(bronze: Bronze) -> pl.DataFrame:
    return _payments(bronze, "Dividends").with_columns(side=pl.lit("dividend"), quantity=pl.lit("1"))


def _cash(bronze: Bronze) -> pl.DataFrame:
    is_charged = wide("amount") < 0
    interest = _payments(bronze, "Interest").with_columns(
        kind=pl.when(is_charged).then(pl.lit("fee")).otherwise(pl.lit("interest"))
    )
    ending = bronze["r_Interactive_Brokers"].filter(
        pl.col("currency").str.contains("^[A-Z]{3}$"), section="Cash", currency_summary="Ending Cash"
    )
    balances = ending.select(
        *(*DATED, "currency"),
        source=pl.lit(SOURCE),
        account="_account",
        date=pl.col("_date").cast(pl.String),
        kind=pl.lit("balance"),
        amount=as_text(wide("total")),
        key=pl.concat_str("_account", "_date", "currency", separator=" "),
    )
    return pl.concat([interest, balances], how="diagonal")


def _holdings(bronze: Bronze) -> pl.DataFrame:
    return (
        _named(bronze, "Open Positions")
        .filter(asset_category="Stocks")
        .select(
            *(*DATED, "source", "account", "isin", "currency", "quantity"),
            market=pl.lit("exchange"),
            date=pl.col("_date").cast(pl.String),
            name=pl.coalesce("name", "symbol"),
            price="close_price",
            cost=as_text(wide("cost_basis")),
        )
    )


PLATFORM = Platform(
    name="Interactive Brokers",
    tables=("r_Interactive_Brokers",),
    readers=(_read,),
    orders=(_orders, _dividends),
    cash=(_cash,),
    holdings=(_holdings,),
    holdings_kinds=(KIND,),
)
