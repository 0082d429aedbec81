"""A year's capital gains, trading and losses, and our gains beside the broker's."""

from collections.abc import Iterator

from pfetl_assets.filing.sections import Section, listing
from pfetl_assets.filing.year import Row, TaxYear
from pfetl_assets.wording import counted, money, plain

_PERIODS = ("To 15 Jun", "16 Jun-15 Sep", "16 Sep-15 Dec", "16 Dec-15 Mar", "16-31 Mar")
_AGREEMENT = {
    "agrees": "They agree.",
    "differs": "They differ. Look for a sale that one of them lacks. The tax is from the lots.",
    "missing_history": "They cannot be compared until every purchase is known.",
}
_DOUBTS = {
    "missing_history": "{sale} have no known purchase, and are left out. Add the earlier statement, or a line to a "
    "trades file headed date,isin,side,quantity,price,account, as bought, before any split or bonus: "
    "DATE,{isin},buy,QUANTITY,PRICE,{account}",
    "missing_2018_value": "{sale} have no value for 31 January 2018, so the tax may be too high. Add NSE's price "
    "file of that day, or give an fmv_2018 in an instruments file, under the ISIN of that day.",
    "action_may_be_missing": "{sale} fell so sharply that a split, bonus or demerger may be missing. Add NSE's "
    "corporate actions. If the fall was real, give that day's price in a hand-kept prices file.",
    "unsettled": "{description} expired on {date} with a position open. Add the tradebook that closes it.",
    "missing_rate": "No exchange rate is known for the interest of {date}. Add SBI's rates.",
}
_ADVICE = {
    "unknown_instrument": "The report gives no ISIN. Add its name to an instruments file headed isin,name.",
    "missing_history": "A purchase is unknown here. Add the earlier statement, or the split or bonus.",
    "different_quantity": "One side lacks a sale. Check that your trades cover the report's dates and account.",
    "intraday_matching": "Different units are taken as bought and sold on one day.",
    "term": "Some units are long-term on one side and short-term on the other. Check the tax type and dates.",
    "charges": "Ours is after the charges in your files, and the broker's is before them.",
    "rounding": "The difference is too small to look into.",
    "order_of_fills": "Fills of one second had different prices, and the broker may have taken them in another order.",
    "grandfathering": "The actual gains agree, but the values of 31 January 2018 differ or one side uses none.",
    "corporate_action": "A split, bonus, merger or demerger may have divided the cost differently.",
    "tax_rule": "The actual gains agree. Ours has a tax adjustment, such as indexation or an exemption.",
    "unexplained": "Compare the lots in silver.f_Tax_Events with those in the report.",
}


def gaps(year: TaxYear) -> Section:
    return Section(
        "Incomplete: the gains cover only what is known", notes=[f"- {gap}" for gap in _gaps(year)]
    )


def _gaps(year: TaxYear) -> Iterator[str]:
    if year.currency != "INR":
        yield f'Tax needs rupees, and the base currency is {year.currency}. Set base_currency = "INR" and run again.'
        return
    for row in year.doubts:
        sale = f"{plain(row['quantity'])} units of {row['description']}, first sold on {row['date']},"
        yield _DOUBTS[row["status"]].format(sale=sale, **row)
    for row in year.vanished:
        units = f"{plain(-row['difference'])} units of {row['name']}"
        yield f"{units} are gone from {row['account']}'s statement of {row['date']}, with no sale. {row['remedy']}"
    for row in year.unrecorded:
        yield (
            f"{row['account']}'s report has {counted(row['sales'], 'sale')} from {row['date']} to {row['last_date']} "
            "that no order history has. Add the order history for those days."
        )
    if earlier := ", ".join(row["fy"] for row in year.earlier_gaps):
        yield f"Losses brought forward may be wrong, since earlier years are incomplete: {earlier}."


def _bucket(row: Row) -> tuple[str, str, str]:
    return row["term"], row["section"], f"{plain(row['rate'] * 100)}%"


def by_rate(year: TaxYear) -> Section:
    fields = ("gain", "loss_set_off", "exemption_used", "taxable_gain")
    rows = [(*_bucket(row), *(row[field] for field in fields)) for row in year.gains]
    header = ("Term", "Section", "Rate", "Gain", "Loss set off", "Exemption", "Taxable")
    return Section(
        "Capital gains", header, rows, [note for summary in year.summary if rows for note in _totals(summary)]
    )


def _totals(summary: Row) -> Iterator[str]:
    if summary["whole_tax"] is None:
        tax, cess = summary["capital_gains_tax"], summary["cess"]
        yield (
            f"Tax on capital gains: {money(tax, places=2)}, and {money(tax + cess, places=2)} with cess. It "
            "is before any rebate, surcharge or unused basic exemption."
        )
    else:
        yield (
            f"They add {money(summary['whole_tax_on_gains'], places=2)} to the tax, under the "
            f"{summary['regime']} regime."
        )
    yield f"Section 112A exemption unused: {money(summary['exemption_limit'] - summary['exemption_used'], places=2)}."


def by_period(year: TaxYear) -> Section:
    rows: dict[tuple[str, str, str], list[object]] = {}
    for row in year.periods:
        rows.setdefault(_bucket(row), [*_bucket(row)]).append(row["gain_after_set_off"])
    title = "Gains by advance-tax period, after set-off and before the exemption"
    return Section(title, ("Term", "Section", "Rate", *_PERIODS), list(rows.values()))


def by_row_of_schedule(year: TaxYear) -> Section:
    """As Schedule CG asks for them. The loss on a buyback that is taxed as a dividend has a row of its own."""
    fields = ("consideration", "tax_cost", "expenses", "taxable_amount")
    groups: dict[tuple[str, ...], list[Row]] = {}
    for row in (row for row in year.sales if row["taxable_amount"] is not None):
        kind = (
            "Buyback"
            if row["rule"] == "buyback_as_dividend"
            else "Stated gain"
            if row["source"] == "stated"
            else "Sale"
        )
        groups.setdefault((*_bucket(row), kind), []).append(row)
    rows = [
        (*key, *(sum(row[field] or 0 for row in own) for field in fields))
        for key, own in sorted(groups.items())
    ]
    return Section(
        "Capital gains, by row of the schedule",
        ("Term", "Section", "Rate", "Kind", "Full value", "Cost", "Expenses", "Gain"),
        rows,
    )


def trading(year: TaxYear) -> Section:
    columns = {
        "kind": "Kind",
        "turnover": "Turnover",
        "charges": "Charges",
        "profit": "Profit",
        "open_positions": "Open",
    }
    return listing("Trading, which is business income", year.trading, columns)


def losses(year: TaxYear) -> Section:
    notes = [
        f"Of {money(row['loss_brought_forward'])} of capital losses brought forward, "
        f"{money(row['earlier_loss_used'])} was set off and {money(row['loss_lapsed'])} lapsed."
        for row in year.summary
        if row["loss_brought_forward"]
    ]
    return listing(
        "Losses carried forward", year.losses, {"from_fy": "Of", "kind": "Kind", "amount": "Amount"}, notes
    )


def against_the_ledger(year: TaxYear) -> Section:
    rows = [row for row in year.reconciliation if row["status"] != "not_in_ledger"]
    columns = {"ledger_gain": "Ledger", "lot_gain": "Lots", "difference": "Difference"}
    return listing(
        "Actual gains: the ledger against the lots",
        rows,
        columns,
        [_AGREEMENT[row["status"]] for row in rows],
    )


def comparison(year: TaxYear) -> Section:
    causes = {row["cause"] for row in year.broker_comparison}
    return Section(
        "Our gains against the broker's report",
        ("Account", "ISIN", "Name", "Ours", "Broker's", "Difference", "Likely cause"),
        list(map(_cells, year.broker_comparison)),
        [
            f"- {cause.replace('_', ' ').capitalize()}: {advice}"
            for cause, advice in _ADVICE.items()
            if cause in causes
        ],
    )


def _cells(row: Row) -> list[object]:
    cause = row["cause"].replace("_", " ")
    if row["cause"] == "different_quantity":
        cause += f" ({plain(row['our_quantity'])} against {plain(row['broker_quantity'])})"
    figures = (row[field] for field in ("our_gain", "broker_gain", "difference"))
    return [row["account"], row["isin"] or "", row["name"] or "", *figures, cause]
