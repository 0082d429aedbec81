"""Purchases that are older than the order history, from the broker's own reports."""

from pfetl_assets_tests.brokers.files import ACME, TRADEBOOK, exit_row, fill, tax_pnl, tradebook
from pfetl_assets_tests.investments.portfolios import lots, sales
from pfetl_assets_tests.pipeline import Pipeline

SALE = fill(2, "2024-09-02", "sell", price=150)
OLD = {"taxpnl.xlsx": tax_pnl(long=[exit_row(bought="2022-01-10")])}


def test_a_sale_takes_its_purchase_from_the_tax_report():
    book = Pipeline({TRADEBOOK: tradebook(SALE)} | OLD)
    assert sales(book, "acquired_on", "term", "gain", "status") == [("2022-01-10", "long", 500, "complete")]
    assert book["f_Journal"]["amount"].sum() == 0


def test_the_older_lot_is_sold_first_and_the_known_one_stays():
    book = Pipeline({TRADEBOOK: tradebook(fill(1, price=140), SALE)} | OLD)
    assert sales(book, "acquired_on", "gain") == [("2022-01-10", 500)]
    assert lots(book) == [(ACME, "2024-06-03", 10, 1400)]


def test_a_purchase_that_the_history_has_is_not_taken_twice():
    book = Pipeline({TRADEBOOK: tradebook(fill(1), SALE), "taxpnl.xlsx": tax_pnl(short=[exit_row()])})
    assert (sales(book, "gain"), lots(book)) == ([(500,)], [])


def test_a_hand_kept_purchase_under_another_date_is_not_doubled():
    entered = f"date,isin,side,quantity,price,account\n2022-03-01,{ACME},buy,10,100,AB1234\n"
    book = Pipeline({TRADEBOOK: tradebook(SALE), "trades.csv": entered} | OLD)
    assert (sales(book, "acquired_on"), lots(book)) == ([("2022-03-01",)], [])


def test_a_lot_of_before_2018_is_asked_for():
    book = Pipeline(
        {TRADEBOOK: tradebook(SALE), "taxpnl.xlsx": tax_pnl(long=[exit_row(bought="2016-01-11")])}
    )
    assert f"DATE,{ACME},buy,QUANTITY,PRICE,AB1234" in book.messages("f_Investment_Realized_Events")[0]
