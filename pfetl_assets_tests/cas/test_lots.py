from datetime import date

import polars as pl

from pfetl_assets.finance.investments.returns.flows import cash_flows
from pfetl_assets_tests.cas.statements import FUND, OTHER, SPOUSE, cas, folio, row
from pfetl_assets_tests.pipeline import Pipeline

BUY = row("2023-02-01", "PURCHASE", 100, 1000)
BOUGHT = date(2023, 2, 1)


def held(built):
    lots = built["w_Lot_Movements"].group_by("account", "isin").agg(pl.col("quantity").sum())
    return sorted(lots.filter(pl.col("quantity") != 0).rows())


def sales(built):
    return built.rows("f_Investment_Realized_Events", "acquired_on", "cost", "gain")


def groww(pan, *orders):
    lines = [f"Scheme {FUND},PURCHASE,{units},10.5,{units * 10},{day}" for day, units in orders]
    return {
        "groww.csv": "\n".join(
            [f"PAN,{pan},,,,", "Scheme Name,Transaction Type,Units,NAV,Amount,Date", *lines]
        ),
        "instruments.csv": f"isin,name\n{FUND},Scheme {FUND}\n",
    }


def test_each_folio_is_its_own_queue_with_stamp_duty_and_without_stt_or_failed_orders():
    second = folio(
        *(row("2023-02-10", "PURCHASE_SIP", 7, 70), row("2023-02-12", "REVERSAL", -7, -70)),
        *(row("2023-03-01", "SWITCH_IN", 100, 1500), row("2023-03-01", "STAMP_DUTY_TAX", amount=2)),
        *(row("2024-05-02", "SWITCH_OUT", -50, -1000), row("2024-05-02", "STT_TAX", amount=1)),
        number="222",
    )
    built = Pipeline({"cas": cas(folio(BUY), second)})
    assert sales(built) == [(date(2023, 3, 1), 751, 249)]
    assert held(built) == [("pan-234F", FUND, 150)]


def test_mergers_and_gifts_carry_cost_and_date_to_the_right_person():
    old = folio(BUY, row("2023-06-01", "SWITCH_OUT_MERGER", -100, -1200), isin=OTHER)
    new = folio(row("2023-06-01", "SWITCH_IN_MERGER", 80, 1200), row("2023-09-01", "GIFT_OUT", -40))
    given = folio(
        row("2023-09-01", "GIFT_IN", 40), row("2024-05-02", "REDEMPTION", -40, -800), number="3", pan=SPOUSE
    )
    built = Pipeline({"cas": cas(old, new, given)}, settings={"people": {"spouse": ["pan-789K"]}})
    assert sales(built) == [(BOUGHT, 500, 300)]
    assert built.rows("f_Investment_Realized_Events", "person") == [("spouse",)]
    assert held(built) == [("pan-234F", FUND, 40)]


def test_a_paid_dividend_is_a_cash_flow_and_a_reinvested_one_is_not():
    paid, kept = (
        row("2023-05-02", "DIVIDEND_PAYOUT", amount=30),
        row("2023-08-01", "DIVIDEND_REINVEST", 4, 48),
    )
    built = Pipeline({"cas": cas(folio(BUY, paid, kept))})
    assert built.rows("f_Investment_Dividends", "amount") == [(30,), (48,)]
    flows = cash_flows(built["w_Lot_Movements"], built["f_Investment_Dividends"])
    assert flows["amount"].to_list() == [-1000, 30, 0]
    assert held(built) == [("pan-234F", FUND, 104)]


def test_opening_units_outside_gifts_and_segregation_have_no_cost():
    opened = folio(BUY, row("2024-05-02", "REDEMPTION", -10, -200), opening=10)
    received = folio(row("2023-04-03", "GIFT_IN", 5), row("2023-05-02", "SEGREGATION", 6), isin=OTHER)
    built = Pipeline({"cas": cas(opened, received)})
    assert sales(built) == [(None, None, None)]
    assert built.rows("f_Investment_Reconciliation_Events", "difference") == [(10,), (5,), (6,)]
    assert built["Investment_By_Portfolio"]["is_complete"][-1] is False


def test_overlapping_statements_and_a_summary_double_nothing():
    later = row("2024-02-01", "PURCHASE", 5, 90)
    files = {
        "a": cas(folio(BUY, BUY), period=("01-Jan-2023", "31-Dec-2023")),
        "b": cas(folio(BUY, BUY, later), period=("15-Jan-2023", "30-Jun-2024")),
        "c": cas(folio(pan="", close=205), kind="SUMMARY", period=("05-Jul-2024", "05-Jul-2024")),
    }
    built = Pipeline(files)
    assert held(built) == [("pan-234F", FUND, 205)]
    assert built["f_Investment_Reconciliation_Events"].is_empty()


def test_a_brokers_orders_count_only_before_and_after_the_cas():
    statement = cas(folio(BUY, row("2024-05-02", "REDEMPTION", -10, -200), opening=10))
    orders = groww("ABCDE1234F", ("01 Mar 2022", 10), ("31 Jan 2023", 100), ("01 Aug 2024", 3))
    built = Pipeline({"cas": statement} | orders)
    assert sales(built) == [(date(2022, 3, 1), 100, 100)]
    assert held(built) == [("pan-234F", FUND, 103)]


def test_another_pans_equal_order_is_not_a_repeat():
    built = Pipeline({"cas": cas(folio(BUY))} | groww(SPOUSE, ("01 Feb 2023", 100)))
    assert held(built) == [("pan-234F", FUND, 100), ("pan-789K", FUND, 100)]


def test_an_account_with_no_pan_is_tied_by_equal_units_unless_it_is_another_persons():
    header = (
        "symbol,isin,trade_date,exchange,segment,series,trade_type,auction,quantity,price,trade_id,order_id"
    )
    book = f"{header},order_execution_time\nSCHEME,{FUND},2023-02-01,BSE,MF,,buy,false,100,10,1,1,2023-02-01T00:00:00\n"
    files = {"cas": cas(folio(BUY)), "book.csv": book}
    built = Pipeline(files)
    assert held(built) == [("pan-234F", FUND, 100)]
    assert built.messages("w_Shared_Holdings", "shared_holding_is_certain")
    assert len(held(Pipeline(files, settings={"people": {"spouse": ["zerodha"]}}))) == 2


def test_a_summary_yields_to_the_brokers_history():
    folios = folio(pan="", close=100), folio(pan="", number="222", close=7)
    summary = cas(*folios, kind="SUMMARY", period=("05-Jul-2024", "05-Jul-2024"))
    built = Pipeline({"cas": summary} | groww(SPOUSE, ("01 Feb 2023", 100)))
    assert held(built) == [("cas", FUND, 7), ("pan-789K", FUND, 100)]


def test_hand_kept_lines_supply_the_cost_of_a_gift_and_of_a_segregation():
    files = {
        "cas": cas(
            folio(row("2023-04-03", "GIFT_IN", 5)), folio(row("2023-05-02", "SEGREGATION", 5), isin=OTHER)
        ),
        "trades.csv": f"date,isin,side,quantity,price,account\n2020-01-15,{FUND},buy,5,10,pan-234F\n",
        "actions.csv": f"date,isin,kind,new,old,to_isin,cost_share\n2023-05-02,{FUND},demerger,1,1,{OTHER},0.1\n",
    }
    built = Pipeline(files)
    assert held(built) == [("pan-234F", OTHER, 5), ("pan-234F", FUND, 5)]
    assert built["f_Investment_Reconciliation_Events"].is_empty()


def test_a_harvest_across_folios_says_which_units_give_its_figures():
    def with_sales(*units):
        first, second = ([row("2024-06-28", "REDEMPTION", -n, -20 * n)] if n else [] for n in units)
        return cas(
            folio(
                row("2023-02-01", "PURCHASE", 1000, 10_000), row("2024-05-02", "PURCHASE", 900, 9000), *first
            ),
            folio(row("2023-03-01", "PURCHASE", 500, 6000), *second, number="222"),
        )

    def built(statement):
        return Pipeline(
            {"cas": statement, "instruments.csv": f"isin,name,tax_type\n{FUND},Fund,equity_fund\n"}
        )

    ((units, gain, warning),) = built(with_sales(0, 0)).rows(
        "Tax_Harvest_Plan", "quantity", "taxable_gain", "warnings"
    )
    assert (units, gain) == (1500, 14_000)
    assert "folios 111, 222" in warning
    assert "500 of the units bought on 2023-03-01, and all bought earlier" in warning
    assert built(with_sales(1000, 500)).rows("f_Tax_Events", "term", "taxable_amount") == [
        ("long", 10_000),
        ("long", 4000),
    ]
    assert built(with_sales(1500, 0)).rows("f_Tax_Events", "term", "taxable_amount") == [
        ("long", 10_000),
        ("short", 5000),
    ]
    assert built(cas(folio(row("2023-02-01", "PURCHASE", 1000, 10_000)))).rows(
        "Tax_Harvest_Plan", "warnings"
    ) == [(None,)]
