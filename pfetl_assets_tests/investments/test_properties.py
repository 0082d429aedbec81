"""What must hold for any history of trades and corporate actions."""

import random
from datetime import date, timedelta
from decimal import Decimal

import polars as pl
import pytest

from pfetl_assets_tests.investments.portfolios import SHARE, portfolio

SEEDS = range(5)
END = "2026-03-31"
GROUPS = [
    "ISIN",
    "Class",
    "Instrument_Type",
    "Subtype",
    "Sector",
    "Industry",
    "Geo",
    "Country",
    "Currency",
    "Person",
]
PEOPLE = {"people": {"spouse": ["b"]}}


def history(seed, sides=("buy", "buy", "vest", "sell", "sell", "transfer")):
    """Rows of a trades file that never sell what is not held."""
    chance, day, held = random.Random(seed), date(2017, 6, 1), {}
    for _ in range(80):
        day += timedelta(chance.choice([0, 1, 20, 120]))
        account, other = chance.sample("ab", 2)
        name, side = chance.choice(["SHARE", "SHARE", "OTHER", "FUND", "DEBT"]), chance.choice(sides)
        if side == "transfer":
            day += timedelta(1)
        units = held.get((account, name), 0)
        quantity = chance.randint(1, 900) if side in ("buy", "vest") else chance.randint(0, units)
        if quantity and str(day) <= END:
            held[account, name] = units + (quantity if side in ("buy", "vest") else -quantity)
            held[other, name] = held.get((other, name), 0) + (quantity if side == "transfer" else 0)
            price, charges = Decimal(chance.randint(5000, 90000)) / 100, Decimal(chance.randint(0, 999)) / 100
            rest = ["", account, other] if side == "transfer" else [charges, account]
            yield [day, name, side, quantity, price, *rest]


def text(rows):
    return " ".join(",".join(map(str, row)) for row in rows)


@pytest.mark.parametrize("seed", SEEDS)
def test_quantity_is_conserved(seed):
    book = portfolio(text(history(seed)), as_of=END)
    held = book["f_Investment_Analytics_Lot"].filter(closing_date=book.as_of)
    parts = [held, book["f_Investment_Realized_Events"]]
    totals = [
        rows.group_by("isin").agg(pl.col("quantity").sum()).sort("isin").rows()
        for rows in (
            book["f_Investment_Purchase_Data"],
            pl.concat(part.select("isin", "quantity") for part in parts),
        )
    ]
    assert totals[0] == totals[1]
    assert held["quantity"].min() > 0


@pytest.mark.parametrize("seed", SEEDS)
def test_cost_is_conserved_and_groups_add_up_through_corporate_actions(seed):
    actions = (
        "2019-05-06,SHARE,split,7,3 2020-08-03,FUND,bonus,1,3 2022-09-05,SHARE,demerger,2,3,OTHER,0.317"
        " 2023-02-06,SHARE,bonus,1,2 2026-03-31,OTHER,merger,3,7,SHARE"
    )
    book = portfolio(text(history(seed)), actions, as_of=END, settings=PEOPLE)
    bought, whole = book["f_Investment_Purchase_Data"], book["Investment_By_Portfolio"]
    assert (bought["amount"] + bought["charges"]).sum() == whole["cost"][-1] + book[
        "f_Investment_Realized_Events"
    ]["cost"].sum()
    amounts = pl.col("cost", "market_value", "realized_gain", "unrealized_gain")
    for group in GROUPS:
        totals = (
            book[f"Investment_By_{group}"].group_by("closing_date").agg(amounts.sum()).sort("closing_date")
        )
        assert totals.rows() == whole.select("closing_date", amounts).rows(), group


@pytest.mark.parametrize("seed", SEEDS)
def test_a_split_changes_no_gain_tax_or_return(seed):
    trades, day = list(history(seed)), date(2019 + seed, 2, 1)
    restated = [
        [*row[:3], row[3] * 5, row[4] / 5, *row[5:]] if row[1] == "SHARE" and row[0] >= day else row
        for row in trades
    ]
    plain = portfolio(text(trades), as_of=END, fmv_2018=600)
    split = portfolio(text(restated), f"{day},SHARE,split,5,1", as_of=END, fmv_2018=600)
    assert split.rows("w_Lot_Movements", "isin", kind="split")[0] == (SHARE,)
    for table, columns in {
        "f_Tax_Events": ("date", "term", "amount", "taxable_amount"),
        "Tax_Year_Summary": ("fy", "capital_gains_tax", "loss_carried_forward"),
        "Investment_By_ISIN": ("market_value", "cost", "realized_gain", "unrealized_gain"),
    }.items():
        assert split.rows(table, *columns) == plain.rows(table, *columns)
    for rate in ("xirr", "twr"):
        assert split["Investment_By_Portfolio"][rate].to_list() == pytest.approx(
            plain["Investment_By_Portfolio"][rate].to_list()
        )
