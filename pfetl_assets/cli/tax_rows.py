"""The rows and notes that a tax year has both on the terminal and in its files."""

from collections.abc import Iterator

from pfetl_assets.cli.tax_year import Row, TaxYear
from pfetl_assets.wording import counted, plain

_PERIODS = ("To 15 Jun", "16 Jun-15 Sep", "16 Sep-15 Dec", "16 Dec-15 Mar", "16-31 Mar")
PERIODS_HEADER = ("Term", "Section", "Rate", *_PERIODS)
NO_BANK_RATE = "No SBI rate is known, so the payment's own rate is used."


def bucket(row: Row) -> tuple[str, str, str]:
    return row["term"], row["section"], f"{plain(row['rate'] * 100)}%"


def period_rows(year: TaxYear) -> list[list[object]]:
    rows: dict[tuple[str, str, str], list[object]] = {}
    for row in year.periods:
        rows.setdefault(bucket(row), [*bucket(row)]).append(row["gain_after_set_off"])
    return list(rows.values())


def asset_notes(row: Row) -> Iterator[str]:
    if not row["is_year_ended"]:
        yield f"{row['calendar_year']} has not ended: there is no closing value, and the rest may grow."
    if row["uses_fallback_rate"]:
        yield "A market or trade rate stands in where SBI's TT buying rate is unknown; add SBI's rates."
    if row["acquired_on"] is None:
        yield "A purchase is unknown, so the peak may be too low; add it."
    elif row["initial_value"] is None:
        yield "No exchange rate is known for the day of a purchase."
    if row["days_without_value"]:
        days = counted(row["days_without_value"], "day")
        yield f"A recent price or rate is lacking on {days}, so the peak may be too low; add daily ones."
    if row["closing_price_date"] and row["closing_price_date"].isoformat() < f"{row['calendar_year']}-12-24":
        yield f"The year's last price is of {row['closing_price_date']}."
    if row["gross_proceeds"] is None:
        yield "A sale or its exchange rate is unknown."
