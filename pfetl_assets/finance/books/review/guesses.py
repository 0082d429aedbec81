"""The doubts that the classifier left on postings, gathered into one question for each payee or account."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any, NamedTuple

import polars as pl

from pfetl_assets.finance.books.review.items import Item, csv_lines, rule_lines

Group = dict[str, Any]  # the largest posting's columns, with the group's `entries`, `first` and `last`


def finding(group: Group) -> dict[str, object]:
    """The cells by which a correction finds the group's largest entry."""
    nth = group["nth"] if group["alike"] > 1 else None
    return {"date": group["date"], "amount": f"{group['whole']:+}", "account": group["account"], "nth": nth}


def _saying(**meaning: str) -> Callable[[Group], str]:
    def lines(group: Group) -> str:
        if group["entries"] > 1 and group["payee"]:
            return rule_lines(group["payee"], **meaning)
        return csv_lines(finding(group) | meaning)

    return lines


def _loan_balance(name: str) -> Callable[[Group], str]:
    return lambda group: csv_lines(
        {
            "date": group["first"],
            "account": name.format(**group),
            "balance": "OWED",
            "kind": "loan",
            "rate": "RATE%",
        }
    )


def _interest_split(group: Group) -> str:
    found = finding(group)
    return csv_lines(
        found | {"part": "INTEREST", "category": "Interest / Deposits"}, found | {"note": "The rest"}
    )


def _own_balance(group: Group) -> str:
    return csv_lines(
        {"date": group["date"], "account": "ITS NAME AND NUMBER", "balance": abs(group["amount"])}
    )


class Question(NamedTuple):
    by: tuple[str, ...]
    what: str
    why: str
    remedy: str
    lines: Callable[[Group], str] | None = None
    least: int = 0  # rupees; a smaller doubt does not matter


_STATE = "Add this to the balances file, with what was owed at the end of that day."
QUESTIONS = {
    "uncategorised": Question(
        ("payee",),
        "Spending at {who}",
        "Nothing says what it was for, so it is Uncategorised.",
        "",
        _saying(category="CATEGORY / SUBCATEGORY"),
        5000,
    ),
    "unexplained": Question(
        ("payee",),
        "Money from {who}",
        "Nothing says what it is. It counts as income, and is left out of the tax.",
        "",
        _saying(category="CATEGORY"),
        1000,
    ),
    "unknown_loan": Question(
        ("payee", "account"),
        "Instalments to {who}",
        "The loan is unknown, so they are all spending, and the debt is not in net worth.",
        _STATE,
        _loan_balance("{who} loan"),
    ),
    "early_instalment": Question(
        ("loan",),
        "Instalments of {loan} before its first known balance",
        "They are all spending, and those months leave out the debt.",
        _STATE,
        _loan_balance("{loan}"),
    ),
    "unknown_debt": Question(
        ("account",),
        "Payments to {account}",
        "No balance of this loan is known, so it is taken to have been no more than was paid.",
        _STATE,
        _loan_balance("{account}"),
    ),
    "no_rate": Question(
        ("other_account",),
        "Instalments of {other_account}",
        "Its rate is unknown, so all of each repays the debt, and their months are provisional.",
        "Add this to the balances file, or give the rate on a line that is there.",
        lambda group: csv_lines(
            {"date": group["first"], "account": group["other_account"], "balance": "OWED", "rate": "RATE%"}
        ),
    ),
    "which_loan": Question(
        ("other_account", "payee"),
        "Payments taken to be for {other_account}",
        "No number, lender or kind of loan ties them to it.",
        "",
        _saying(transfer_to="THE LOAN'S NAME"),
    ),
    "deposit_interest": Question(
        ("entry",),
        "The closing of {other_account}",
        "The statements do not show it opened, so any interest in this amount is not counted as income.",
        "Add this to a corrections file, with the interest from the bank's advice.",
        _interest_split,
    ),
    "owned_before": Question(
        ("account",),
        "What was in {account} before the statements",
        "More came out than they show going in, so that much is an opening balance.",
        "Give its balance on an earlier day in the balances file, or add the earlier statements.",
    ),
    "same_account": Question(
        ("other_account",),
        "Payments taken to be part of {other_account}",
        "The balances file gives no number to tell it by.",
        "If they are of another account, give that one its own line in the balances file.",
        _own_balance,
    ),
    "card_bill": Question(
        ("account",),
        "Card bills paid from {account}",
        "No card statement covers them, so they are spending with no category.",
        "Add the card's statements for {first} to {last}.",
    ),
    "which_card": Question(
        ("other_account",),
        "Bills taken to be for {other_account}",
        "They name no card, and fall after its last statement.",
        "Add its statements up to {last}.",
    ),
    "card_paid": Question(
        ("account",),
        "Payments to {account} from elsewhere",
        "No statement shows them leaving, so they are adjustments.",
        "Add the paying account's statements for {first} to {last}.",
    ),
    "missing_leg": Question(
        ("account",),
        "Transfers of {account} that the other account lacks",
        "{reason}",
        "",
        _saying(category="CATEGORY"),
    ),
    "gap": Question(("entry",), "A gap in {account}", "{reason}", "Add the statement for those days."),
    "ledger_differs": Question(
        ("account",),
        "Differences between the ledger and the bank in {account}",
        "The ledger gives the spending and the bank the balance, so what only one has is an adjustment.",
        "Mend the ledger's entries from {first} to {last}. gold.Bank_Reconciliation shows each month.",
    ),
    "paid_from_outside": Question(
        ("account",),
        "Purchases with {account} that no statement paid for",
        "They are adjustments. If their payments are booked as spending, that is too high.",
        "Add the statements of the account that paid from {first} to {last}, or a rule that sends its rows there.",
        least=1000,
    ),
    "idle_cash": Question(
        ("account",),
        "Cash that left {account} unseen",
        "A broker would have returned it, and no statement shows that, so it is out of net worth.",
        "Add the broker's files, or the receiving account's statements, for the months before {last}.",
        least=1000,
    ),
    "wire": Question(
        ("entry",),
        "Money taken for the proceeds of a sale abroad",
        "{reason}",
        "If it is something else, add this to a corrections file.",
        lambda group: csv_lines(finding(group) | {"category": "CATEGORY"}),
    ),
}


def with_finders(postings: pl.DataFrame, w_cash_rows: pl.DataFrame) -> pl.DataFrame:
    """Adds what a correction needs to find each posting's row: its `whole` amount, and its place among its like."""
    like = ("date", "account", "amount_local")
    rows = w_cash_rows.select(
        "entry", whole="amount_local", nth=pl.int_range(1, pl.len() + 1).over(like), alike=pl.len().over(like)
    )
    return postings.join(rows, "entry", "left", maintain_order="left")


def grouped(postings: pl.DataFrame, by: tuple[str, ...]) -> pl.DataFrame:
    """The largest posting of each group, with its totals; the largest group first."""
    size = pl.col("amount").abs()
    return (
        postings.sort(size, descending=True, maintain_order=True)
        .group_by(*by, maintain_order=True)
        .agg(
            pl.all().first(),
            total=size.sum(),
            entries=pl.col("entry").n_unique(),
            first=pl.col("date").min(),
            last=pl.col("date").max(),
        )
        .sort("total", descending=True, maintain_order=True)
    )


def guesses(f_journal: pl.DataFrame, w_cash_rows: pl.DataFrame) -> Iterator[Item]:
    doubts = with_finders(f_journal.drop_nulls("question"), w_cash_rows)
    # A deposit older than the statements raises both questions, of which the one about its interest says more.
    older = doubts.filter(question="deposit_interest")["other_account"].implode()
    doubts = doubts.filter(~((pl.col("question") == "owned_before") & pl.col("account").is_in(older)))
    for (name,), own in doubts.group_by("question", maintain_order=True):
        question = QUESTIONS[str(name)]
        groups = grouped(own, question.by)
        is_small = pl.col("total") < question.least
        yield from (_item(str(name), group) for group in groups.filter(~is_small).iter_rows(named=True))
        if "payee" in question.by:
            yield from _the_rest(str(name), groups.filter(is_small))


def _item(name: str, group: Group) -> Item:
    question = QUESTIONS[name]
    group["who"] = group["payee"] or (
        "unnamed payees" if group["entries"] > 1 else group["narration"] or "nobody named"
    )
    lines = question.lines(group) if question.lines else None
    place = "pfetl.toml" if lines and lines.startswith("[") else "a corrections file"
    return Item(
        name,
        group["total"],
        question.what.format(**group),
        question.why.format(**group),
        question.remedy.format(**group) or f"To say what it is, add this to {place}.",
        lines,
        *(group[column] for column in ("account", "date", "entries", "entry", "_artifact_id", "_source_row")),
    )


def _the_rest(name: str, groups: pl.DataFrame) -> Iterator[Item]:
    """Payees that are each too small to ask about, if together they are not."""
    question, total = QUESTIONS[name], Decimal(groups["total"].sum())
    if groups.height and total >= question.least:
        yield Item(
            name,
            total,
            question.what.format(who=f"{groups.height} smaller payees"),
            question.why,
            "This lists them, for rules or corrections.",
            f"pfetl sql \"SELECT payee, sum(amount) FROM f_Journal WHERE question = '{name}' GROUP BY 1 ORDER BY 2\"",
            entries=int(groups["entries"].sum()),
        )
