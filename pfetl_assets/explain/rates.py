"""The exchange rate in force on a day, and the row that gave it."""

from datetime import date

from pfetl_assets.explain.evidence import Evidence, Row, Step
from pfetl_assets.wording import plain


def rate_in_force(data: Evidence, currency: str, day: date) -> list[Row]:
    """One row, or none if no rate is known yet."""
    sql = "FROM f_Currency_FX_Rates WHERE currency = ? AND date <= ? ORDER BY date DESC LIMIT 1"
    return data.rows(sql, currency, day)


def exchange_rate(data: Evidence, currency: str, day: date) -> list[Step]:
    steps = []
    for rate in rate_in_force(data, currency, day):
        table = {"market": "silver.w_FX_Quotes", "sbi": "silver.f_TT_Buying_Rates"}.get(rate["source"])
        sources = []
        if table:
            for quote in data.rows(f"FROM {table} WHERE date = ? AND currency = ?", rate["date"], currency):
                sources += data.source(table, quote)
        title = f"Rate {plain(rate['rate'])} for one {currency} of {rate['date']}"
        steps.append(Step(f"{title}, from the source {rate['source']}", sources))
    return steps
