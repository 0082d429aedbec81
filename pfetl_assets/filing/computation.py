"""The computation, with both regimes side by side, and what goes with it."""

from collections.abc import Iterator
from datetime import date

from pfetl_assets.filing.sections import Section, listing
from pfetl_assets.filing.year import Row, TaxYear
from pfetl_assets.finance.tax.income.sheet import LINES, notes_of
from pfetl_assets.reference.income_tax import rules_by_year
from pfetl_assets.wording import counted, money, plain

_SOURCES = {"income_file": "The income file", "form_16": "Form 16", "form_26as": "Form 26AS", "ais": "AIS"}
_SOURCES |= {"books": "Your statements", "projected": "Projected"}
_STATUSES = {
    "missing_here": "not in your files",
    "missing_there": "not in AIS",
    "take_home": "yours is net pay",
}


def computation(year: TaxYear) -> Section:
    title = f"Income tax of {year.person}, {year.fy}, as of {year.as_of:%d %b %Y}"
    if not year.computation:
        known = ", ".join(rules_by_year())
        return Section(
            title, notes=[f"No computation is made for {year.fy}: it needs rupees, and a year among {known}."]
        )
    notes = _numbered_notes(year)
    rows = [
        [
            line.label,
            *(row[column] for row in year.computation),
            " ".join(f"[{n}]" for n, (about, _) in notes.items() if about == column),
        ]
        for column in year.computation[0]
        if (line := LINES.get(column))
        and (
            line.is_total
            or any(row[column] for row in year.computation)
            or any(about == column for about, _ in notes.values())
        )
    ]
    header = ["", *(f"{row['regime'].capitalize()} regime" for row in year.computation), "Notes"]
    return Section(
        title, header, rows, [*_verdict(year), *(f"[{number}] {text}" for number, (_, text) in notes.items())]
    )


def _numbered_notes(year: TaxYear) -> dict[int, tuple[str, str]]:
    """A note on only one regime says which."""
    found = [(row["regime"], note) for row in year.computation for note in notes_of(row)]
    notes: dict[tuple[str, str], None] = {}
    for regime, (kind, column, text) in found:
        is_shared = sum(note == (kind, column, text) for _, note in found) > 1
        label = "Incomplete" if kind == "missing" else kind.capitalize()
        notes[column, f"{label}{'' if is_shared else f', {regime} regime'}: {text}"] = None
    order = list(year.computation[0])
    return dict(enumerate(sorted(notes, key=lambda note: order.index(note[0])), start=1))


def _verdict(year: TaxYear) -> Iterator[str]:
    cheaper, other = sorted(year.computation, key=lambda row: not row["is_cheaper"])
    saving = other["tax"] - cheaper["tax"]
    yield (
        f"The {cheaper['regime']} regime is cheaper by {money(saving)}."
        if saving
        else "Both regimes give the same tax."
    ) + f" The form is {cheaper['itr_form']}."
    if other["is_chosen"]:
        yield f"Your settings choose the {other['regime']} regime."
    if year.as_of < date(int(year.fy[:4]) + 1, 3, 31):
        yield "The year has not ended in the published data."


def advance_tax(year: TaxYear) -> Section:
    notes = [
        f"Pay {money(row['to_pay'])} by {row['due_on']:%d %b %Y}. Waiting for the date after it would "
        f"cost {money(row['interest'])}."
        if row["to_pay"]
        else f"Nothing more is due by {row['due_on']:%d %b %Y}."
        for row in year.instalments
        if row["is_next"]
    ]
    columns = {
        "due_on": "By",
        "due": "Due in all",
        "paid": "Paid",
        "to_pay": "Short",
        "interest": "Interest if short",
    }
    return listing("Advance tax", year.instalments, columns, notes)


def department(year: TaxYear, *, with_matched: bool) -> Section:
    rows = [
        (
            _SOURCES[row["source"]],
            row["family"].replace("_", " "),
            row["payer"] or "",
            *_amounts(row),
            _STATUSES.get(row["status"], row["status"]),
        )
        for row in year.department
        if with_matched or row["status"] != "matched"
    ]
    matched = sum(row["status"] == "matched" for row in year.department)
    notes = [f"{matched} of {counted(len(year.department), 'line')} matched."] if year.department else []
    return Section(
        "Against AIS and Form 26AS",
        ("In", "What", "Payer", "Theirs", "Yours", "Difference", "Status"),
        rows,
        notes,
    )


def _amounts(row: Row) -> Iterator[object]:
    return ("" if row[name] is None else row[name] for name in ("stated", "ours", "difference"))


def evidence(title: str, year: TaxYear, *names: str) -> Section:
    """Those items, by payer and source. Each challan has its own line."""
    totals: dict[tuple[str, ...], object] = {}
    for row in (row for name in names for row in year.items if row["item"] == name):
        day = plain(row["date"]) if row["item"].endswith("_tax") else ""
        what = row["family"] if row["item"] == "tds" else row["item"]
        key = (what.replace("_", " "), row["payer"] or "", row["tan"] or "", day, _SOURCES[row["source"]])
        totals[key] = totals.get(key, 0) + row["counted"]
    return Section(
        title,
        ("Item", "Payer", "TAN", "Date", "Source", "Amount"),
        [(*key, total) for key, total in totals.items()],
    )
