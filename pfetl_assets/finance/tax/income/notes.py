"""What a reader of a computation must know: evidence that is missing, and law that is in doubt."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

import polars as pl

from pfetl_assets.finance.tax.income import items
from pfetl_assets.finance.tax.income.computation import compute
from pfetl_assets.finance.tax.income.returns import Return
from pfetl_assets.wording import money

MISSING, DISPUTED, ASSUMED = "missing", "disputed", "assumed"
_UNEXPLAINED_FROM = 10_000


class Note(NamedTuple):
    kind: str
    line: str  # the column of Tax_Computation that it stands beside
    text: str


def notes(filed: Return, gaps: Mapping[str, Decimal | int]) -> Iterator[Note]:
    """`gaps` has what other tables know: `gains`, `unlisted_sales` and `unexplained`."""
    yield from _missing(filed, gaps)
    yield from _disputed(filed)
    yield from _assumed(filed)


def _missing(filed: Return, gaps: Mapping[str, Decimal | int]) -> Iterator[Note]:
    fy, rows = filed.year.fy, filed.items
    if filed.take_home:
        yield Note(
            MISSING,
            "salary",
            f"{money(filed.take_home)} of it is take-home pay, so the salary and the tax are at least this, and the "
            "employer is taken to deduct the tax on it. Add Form 16 or AIS, or salary and its tds in the income file.",
        )
    if not rows["source"].is_in([items.AIS, items.INCOME_FILE]).any():
        yield Note(
            MISSING,
            "other_sources",
            f"Only what your statements show is counted. Add the AIS of {fy}, which has all interest and "
            "dividends, or lines in the income file.",
        )
    if gaps["unexplained"] >= _UNEXPLAINED_FROM:
        yield Note(
            MISSING,
            "other_sources",
            f"Credits of {money(Decimal(gaps['unexplained']))} are unexplained, and left out. `pfetl "
            "review` lists them.",
        )
    if (unknown := rows.filter(item=items.UNCLASSIFIED)).height and not rows.filter(
        source=items.INCOME_FILE, item="other_income"
    ).height:
        codes = ", ".join(unknown["code"].unique().sort())
        yield Note(
            MISSING,
            "other_sources",
            f"The department lists receipts under {codes}, which are left out. Give what is taxable, or "
            "0, as other_income in the income file.",
        )
    if gaps["gains"]:
        yield Note(
            MISSING,
            "capital_gains",
            "A sale lacks its purchase, a value or a corporate action. `pfetl tax` lists each.",
        )
    if gaps["unlisted_sales"] and not (filed.events["source"] == "stated").any():
        yield Note(
            MISSING,
            "capital_gains",
            "AIS has sales that your files lack. Add that broker's order history or a CAS, or the gains "
            "in the income file.",
        )
    if rows.filter(
        pl.col("source") != items.INCOME_FILE, pl.col("counted") != 0, item="business_income"
    ).height:
        yield Note(
            MISSING,
            "business",
            "These are receipts, before expenses. Give the profit as business_income in the income file.",
        )


def _disputed(filed: Return) -> Iterator[Note]:
    computed, rules = filed.computed, filed.computed.rules
    rebate = rules.rebate

    def other_view(line: str, view: str, **changes: object) -> Iterator[Note]:
        if (tax := compute(filed.facts, rules.model_copy(update=changes)).tax) != computed.tax:
            yield Note(DISPUTED, line, f"{view}, the tax is {money(tax)}.")

    yield from other_view(
        "rebate",
        "If gains at special rates count towards the rebate's limit, as the Act's words suggest",
        rebate=rebate.model_copy(update={"counts_gains": True}),
    )
    if rebate.is_cover_disputed:
        view = "does not reduce" if rebate.covers_gains else "also reduces"
        yield from other_view(
            "rebate",
            f"If the rebate {view} the tax under sections 111A and 112, which is disputed",
            rebate=rebate.model_copy(update={"covers_gains": not rebate.covers_gains}),
        )
    yield from other_view(
        "special_tax",
        "No order is prescribed for unused basic exemption. If it goes to the lowest rate first",
        exempts_highest_first=False,
    )
    income, liability = computed.income, computed.liability
    if (
        income.dividends
        and liability.surcharge > (liability.slab_tax + liability.special_tax) * rules.capped_surcharge + 1
    ):
        yield Note(
            DISPUTED,
            "surcharge",
            "Its cap on dividends takes them at the average slab rate, which is unconfirmed.",
        )
    if liability.surcharge_relief and any(income.special.values()):
        yield Note(
            DISPUTED,
            "surcharge",
            "Its marginal relief cuts income at the slabs before gains, which is unconfirmed.",
        )
    if filed.foreign_credit < (paid := sum((each.tax for each in filed.foreign), Decimal(0))):
        yield Note(
            DISPUTED,
            "foreign_tax_credit",
            f"Of {money(paid)} paid abroad, the rest is above the treaty's limit or your average rate. "
            "That rate is unconfirmed.",
        )


def _assumed(filed: Return) -> Iterator[Note]:
    facts, rules = filed.facts, filed.computed.rules
    counted = filed.items.filter(pl.col("counted") != 0)
    if not facts.age and compute(replace(facts, age=rules.senior_age), rules).tax < filed.year.tax:
        yield Note(
            ASSUMED,
            "slab_tax",
            f"It is for someone under {rules.senior_age}. If older, give born under [tax.people.{filed.year.person}].",
        )
    if (counted["source"] == items.PROJECTED).any():
        yield Note(ASSUMED, "salary", "It has the year's remaining months, at the usual pay.")
    if counted.filter(pl.col("source") != items.FORM_16, item="employer_nps").height and not facts.of(
        "basic_salary"
    ):
        yield Note(
            ASSUMED,
            "deduction_80ccd_2",
            "Its limit is taken on the whole salary. Give basic_salary in the income file.",
        )
    if facts.of("rent_received") and counted.filter(source=items.BOOKS, item="home_loan_interest").height:
        yield Note(
            ASSUMED,
            "house_property",
            "The loan is taken to be for the house that you live in. If it is let, give "
            "let_out_interest, and home_loan_interest as 0.",
        )
    if rules.regime == "old" and filed.has_business and filed.computed is filed.year.chosen:
        yield Note(
            ASSUMED,
            "tax",
            "With business income the old regime needs Form 10-IEA, and can be left only once.",
        )
    if filed.foreign_credit:
        yield Note(ASSUMED, "foreign_tax_credit", f"It needs Form 67, by 31 March {facts.start + 2}.")
    if filed.interest_234b:
        yield Note(
            ASSUMED,
            "interest_234b",
            f"What is unpaid is taken as paid in {filed.interest_until:%B %Y}. Each further month adds 1%.",
        )
