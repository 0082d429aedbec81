"""The computation, its notes, its losses and its advance tax, as tables."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal

import polars as pl

from pfetl_assets.decimals import ZERO
from pfetl_assets.finance.books.marts.facts import categorised
from pfetl_assets.finance.dates import fy, fy_label
from pfetl_assets.finance.people import shared_out
from pfetl_assets.finance.tax.income import items
from pfetl_assets.finance.tax.income.notes import MISSING, notes
from pfetl_assets.finance.tax.income.returns import Return, returns
from pfetl_assets.finance.tax.years import tax_years
from pfetl_assets.settings import Settings

_YEAR = ("person", "fy")


def computation(
    f_tax_events: pl.DataFrame,
    f_tax_items: pl.DataFrame,
    f_journal: pl.DataFrame,
    d_account_owner: pl.DataFrame,
    d_tax_rules: pl.DataFrame,
    tax_year_summary: pl.DataFrame,
    tax_foreign_dividends: pl.DataFrame,
    tax_schedule_fa: pl.DataFrame,
    tax_department_lines: pl.DataFrame,
    settings: Settings,
    as_of: date,
) -> pl.DataFrame:
    unexplained = shared_out(
        categorised(f_journal.filter(rule="unexplained"), "income"), d_account_owner, ["amount"]
    )
    gaps = {
        "gains": tax_year_summary.select(*_YEAR, size=~pl.col("is_complete")),
        "unlisted_sales": tax_department_lines.filter(family=items.SALE, status="missing_here").select(
            *_YEAR, size="stated"
        ),
        "unexplained": unexplained.select("person", fy=fy(pl.col("date")), size="amount"),
    }
    abroad, rows = set(tax_schedule_fa[_YEAR].rows()), []
    for filed in returns(
        f_tax_events, f_tax_items, d_tax_rules, tax_year_summary, tax_foreign_dividends, settings, as_of
    ):
        year = filed.year
        found = list(
            notes(
                filed,
                {
                    name: Decimal(sizes.filter(person=year.person, fy=year.fy)["size"].sum())
                    for name, sizes in gaps.items()
                },
            )
        )
        rows.append(
            _named(filed)
            | _figures(filed)
            | {
                "is_cheaper": filed.computed is min(year.computations, key=lambda each: each.tax),
                "is_chosen": filed.computed is year.chosen,
                "itr_form": filed.form(has_foreign_assets=(year.person, year.fy) in abroad),
                "is_complete": all(note.kind != MISSING for note in found),
                "notes": "\n".join(f"{note.kind}, {note.line}: {note.text}" for note in found) or None,
            }
        )
    return pl.DataFrame(rows, infer_schema_length=None)


def _named(filed: Return) -> dict[str, object]:
    return {"person": filed.year.person, "fy": filed.year.fy, "regime": filed.computed.rules.regime}


def _figures(filed: Return) -> dict[str, object]:
    computed = filed.computed
    figures = {
        **computed.workings,
        **computed.heads,
        "losses_set_off": sum(computed.heads.values(), ZERO) - computed.gross_total_income,
        "gross_total_income": computed.gross_total_income,
        **{f"deduction_{section}": amount for section, amount in computed.deductions.items()},
        "deductions": computed.deducted,
        "total_income": computed.income.total,
        "special_income": sum(computed.income.special.values(), ZERO),
        **vars(computed.liability),
        "tax": computed.tax,
        **{name: filed.facts.of(name) for name in items.CREDITS},
        "assumed_tds": filed.assumed_tds,
        "foreign_tax_credit": filed.foreign_credit,
        "interest_234b": filed.interest_234b,
        "interest_234c": filed.interest_234c,
        "payable": filed.payable,
    }
    return {name: f"{amount:.2f}" for name, amount in figures.items()}


def advance_tax(
    f_tax_events: pl.DataFrame,
    f_tax_items: pl.DataFrame,
    d_tax_rules: pl.DataFrame,
    tax_year_summary: pl.DataFrame,
    tax_foreign_dividends: pl.DataFrame,
    settings: Settings,
    as_of: date,
) -> pl.DataFrame:
    found = returns(
        f_tax_events, f_tax_items, d_tax_rules, tax_year_summary, tax_foreign_dividends, settings, as_of
    )
    rows = [row for filed in found if filed.computed is filed.year.chosen for row in _instalments(filed)]
    return pl.DataFrame(rows, infer_schema_length=None)


def _instalments(filed: Return) -> Iterator[dict[str, object]]:
    coming = min((due.day for due in filed.instalments if due.day >= filed.as_of), default=None)
    for day, due, paid, interest in filed.instalments:
        figures = {"due": due, "paid": paid, "to_pay": max(due - paid, ZERO), "interest": interest}
        is_next = day == coming and filed.as_of > filed.year_end.replace(year=filed.facts.start)
        yield (
            _named(filed)
            | {"due_on": day, "is_next": is_next}
            | {name: f"{amount:.2f}" for name, amount in figures.items()}
        )


def losses(
    f_tax_events: pl.DataFrame,
    f_tax_items: pl.DataFrame,
    d_tax_rules: pl.DataFrame,
    settings: Settings,
    as_of: date,
) -> pl.DataFrame:
    rows = [
        (year.person, year.fy, fy_label(loss.year), loss.term, f"{loss.amount:.2f}")
        for year in tax_years(
            f_tax_events, f_tax_items, d_tax_rules, f_tax_events.clear(), settings.tax, as_of
        )
        for loss in sorted(year.settled.carried)
        if loss.amount
    ]
    return pl.DataFrame(rows, dict.fromkeys((*_YEAR, "from_fy", "kind", "amount"), pl.String), orient="row")
