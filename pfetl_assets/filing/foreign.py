"""What is held, sold and earned abroad: Schedules FA, FSI and TR."""

from collections.abc import Iterator

from pfetl_assets.filing.sections import Section, listing
from pfetl_assets.filing.year import Row, TaxYear
from pfetl_assets.wording import counted, money

_NO_BANK_RATE = "No SBI rate is known, so the payment's own rate is used."
_METHODS = {"convert_each_leg": "Converting each leg", "convert_gain": "Converting the gain"}
_SHARES = {
    "calendar_year": "Calendar year",
    "country": "Country",
    "name": "Name of entity",
    "isin": "ISIN",
    "acquired_on": "Date of acquiring the interest",
    "initial_value": "Initial value",
    "peak_value": "Peak value",
    "peak_date": "Peak date",
    "closing_value": "Closing value",
    "gross_paid": "Gross amount paid or credited",
    "gross_proceeds": "Gross proceeds from sale",
    "notes": "Notes",
}
_PAYMENTS = {
    "date": "Date",
    "country": "Country",
    "name": "Name",
    "isin": "ISIN",
    "account": "Account",
    "currency": "Currency",
    "amount_local": "Dividend",
    "foreign_tax_local": "Tax withheld",
    "tt_rate": "TT buying rate",
    "tt_date": "Date of rate",
    "amount": "Dividend in rupees",
    "foreign_tax": "Tax withheld in rupees",
    "notes": "Notes",
}


def sales(year: TaxYear) -> Section:
    rated = [row for row in year.foreign_sales if row["fx_method"] in _METHODS]
    notes = [
        f"A gain of {money(row['taxable_gain'], places=2)} is at the trades' own exchange rates, not by Rule 115: "
        "SBI's TT buying rate is unknown. Add SBI_REFERENCE_RATES_USD.csv, or its like for another currency, to see "
        "both methods."
        for row in year.foreign_sales
        if row not in rated
    ]
    return listing(
        "Foreign sales by Rule 115, before indexation", rated, {"fx_method": "Method used"} | _METHODS, notes
    )


def accounts(year: TaxYear) -> Section:
    columns = {
        "account": "Account",
        "first_seen": "Opened by",
        "peak_balance": "Peak",
        "closing_balance": "Closing",
    }
    columns |= {"dividends": "Dividends", "interest": "Interest", "proceeds": "Proceeds"}
    notes = [
        f"- {row['account']}: no file gives its cash, so add that to its balances."
        for row in year.foreign_accounts
        if not row["includes_cash"]
    ]
    return listing(
        f"Foreign accounts in the calendar year {year.fy[:4]} (Schedule FA, table A2)",
        year.foreign_accounts,
        columns,
        notes,
    )


def shares(year: TaxYear) -> Section:
    rows = [row | {"notes": " ".join(_notes(row))} for row in year.foreign_assets]
    return listing(
        f"Foreign shares in the calendar year {year.fy[:4]} (Schedule FA, table A3)", rows, _SHARES
    )


def shares_in_short(year: TaxYear) -> Section:
    holders: dict[str, list[str]] = {}
    for row in year.foreign_assets:
        for note in _notes(row):
            holders.setdefault(note, []).append(row["name"])
    notes = [
        f"- {note}" if len(names) == len(year.foreign_assets) else f"- {', '.join(names)}: {note}"
        for note, names in holders.items()
    ]
    if year.foreign_assets and all(row["gross_paid"] == 0 for row in year.foreign_assets):
        notes.append("- No dividend is recorded. Add any to a trades file, with the side dividend.")
    columns = {
        "name": "Holding",
        "initial_value": "Initial",
        "peak_value": "Peak",
        "closing_value": "Closing",
    }
    return listing(
        shares(year).title,
        year.foreign_assets,
        columns | {"gross_paid": "Dividends", "gross_proceeds": "Proceeds"},
        notes,
    )


def _notes(row: Row) -> Iterator[str]:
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


def payments(year: TaxYear) -> Section:
    rows = [row | {"notes": "" if row["tt_rate"] else _NO_BANK_RATE} for row in year.foreign_dividends]
    return listing(f"Foreign dividends and interest in {year.fy}", rows, _PAYMENTS)


def income(year: TaxYear) -> Section:
    """By country and kind, as Schedule FSI asks. Gains abroad bear no foreign tax in the files that are read."""
    totals: dict[tuple[str, str], list[Row]] = {}
    for row in year.foreign_dividends:
        totals.setdefault((row["country"] or "", row["kind"]), []).append(row)
    rows = [
        (*key, *(sum(row[name] or 0 for row in own) for name in ("amount", "foreign_tax")))
        for key, own in totals.items()
    ]
    rows += [("", "capital gains", row["taxable_gain"], "") for row in year.foreign_sales]
    unrated = sum(row["tt_rate"] is None for row in year.foreign_dividends)
    notes = [f"- {unrated} of {len(year.foreign_dividends)}: {_NO_BANK_RATE}"] if unrated else []
    return Section(
        f"Foreign income in {year.fy}", ("Country", "Kind", "Before tax", "Withheld abroad"), rows, notes
    )


def relief(year: TaxYear) -> Section:
    paid = sum(row["foreign_tax"] or 0 for row in year.foreign_dividends)
    rows = [(row["regime"], paid, row["foreign_tax_credit"]) for row in year.computation if paid]
    return Section("Relief for tax paid abroad", ("Regime", "Paid", "Relief"), rows)
