"""Each line that a message offers is pasted as a user would, and must give the right figures."""

import pytest

from pfetl_assets.shipped import TEMPLATES
from pfetl_assets_tests.cas import statements as cas
from pfetl_assets_tests.instruments.files import DOLLARS, SHARE, US_SHARE, trades, us_orders
from pfetl_assets_tests.pipeline import Pipeline

MASTER, SALES = "d_Investment_Master", "f_Investment_Realized_Events"


def pasted(message, template, **blanks):
    """The template that `pfetl init` wrote, with the message's line completed and added."""
    header, line = message.splitlines()[1:3]
    text = (TEMPLATES / template).read_text("utf-8")
    assert text.startswith(header)
    for blank, value in blanks.items():
        line = line.replace(f"<{blank}>", value).replace(blank, value)
    return {f"mended {template}": f"{text}{line}\n"}


def held(built):
    return built["w_Lot_Movements"]["quantity"].sum()


def test_a_share_named_like_a_fund_is_not_given_a_funds_tax_type():
    files = {"trades.csv": trades("2025-06-02,,buy,1,10,Zedland Gold Mines", more=",name")}
    (message,) = Pipeline(files).messages(MASTER)
    mended = Pipeline(files | pasted(message, "instruments.csv", ISIN=SHARE))
    assert mended.rows(MASTER, "isin", "tax_type") == [(SHARE, "listed_equity")]


def test_giving_a_ticker_its_isin_does_not_lose_the_prices_and_actions_entered_under_the_ticker():
    files = DOLLARS | {
        "orders": us_orders(),
        "prices.csv": "date,isin,price\n2025-06-10,US:HLCYQ,7\n",
        "actions.csv": "date,isin,kind,new,old\n2025-06-05,US:HLCYQ,split,2,1\n",
    }
    before = Pipeline(files)
    files |= pasted(before.messages(MASTER)[0], "instruments.csv", ISIN=US_SHARE)
    refusals = Pipeline(files).messages(MASTER, "isin_is_valid")
    assert [f"now goes by {US_SHARE}" in message for message in refusals] == [True, True]

    edited = {name: files[name].replace("US:HLCYQ", US_SHARE) for name in ("prices.csv", "actions.csv")}
    after = Pipeline(files | edited)
    assert after.rows(MASTER, "isin", "tax_type") == [(US_SHARE, "foreign_equity")]
    assert held(after) == held(before) == 4
    prices = ("f_Investment_Market_Data", "date", "price")
    assert after.rows(*prices) == before.rows(*prices)


@pytest.mark.parametrize(("side", "table"), [("sell", SALES), ("gift", "w_Lot_Movements")])
def test_a_missing_purchase_is_not_offered_in_the_units_after_a_split(side, table):
    files = {
        "trades.csv": trades(f"2025-06-02,{SHARE},{side},50,30"),
        "actions.csv": f"date,isin,kind,new,old\n2024-06-03,{SHARE},split,5,1\n",
    }
    (message,) = Pipeline(files).messages(table)
    mended = Pipeline(files | pasted(message, "trades.csv", DATE="2023-01-02", QUANTITY="10", PRICE="100"))
    assert (held(mended), mended.messages(table)) == (0, [])


def test_a_purchase_from_before_a_cas_is_not_counted_beside_its_opening_balance():
    files = {"cas": cas.cas(cas.folio(cas.row("2024-05-02", "REDEMPTION", -40, -800), opening=100))}
    (message,) = Pipeline(files).messages(SALES)
    mended = Pipeline(files | pasted(message, "trades.csv", DATE="2020-01-02", QUANTITY="100", PRICE="5"))
    assert (held(mended), mended.rows(SALES, "cost", "gain")) == (60, [(200, 600)])
