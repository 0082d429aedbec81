"""Our gains beside the broker's, for reading."""

from pfetl_assets.filing.sections import Section
from pfetl_assets.filing.year import Row, TaxYear
from pfetl_assets.wording import plain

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
