"""Each kind of doubt that the classifier leaves on a posting: how it is put, and the lines that settle it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from pfetl_assets.finance.books.review.items import csv_lines, rule_lines

Group = dict[str, Any]  # the largest posting's columns, with the group's `entries`, `first` and `last`


def finding(group: Group) -> dict[str, object]:
    """The cells by which a correction finds the group's largest entry."""
    nth = group["nth"] if (group["alike"] or 0) > 1 else None
    return {
        "date": group["date"],
        "amount": f"{group['whole'] or group['amount']:+}",
        "account": group["account"],
        "nth": nth,
    }


_UNNAMED = "ITS NAME AND NUMBER"


def _saying(**meaning: str) -> Callable[[Group], str]:
    def lines(group: Group) -> str:
        if group["entries"] > 1 and group["payee"]:
            return rule_lines(group["payee"], **meaning)
        return csv_lines(finding(group) | meaning)

    return lines


def _loan_balance(group: Group, name: str) -> str:
    return csv_lines(
        {"date": group["eve"], "account": name, "balance": "OWED", "kind": "loan", "rate": "RATE%"}
    )


def _later_balance(group: Group) -> str:
    return csv_lines({"date": group["last"], "account": group["loan"], "balance": "OWED"})


def _interest_split(group: Group) -> str:
    found = finding(group)
    return csv_lines(
        found | {"part": "INTEREST", "category": "Interest / Deposits"}, found | {"note": "The rest"}
    )


def _own_balance(group: Group) -> str:
    return csv_lines({"date": group["date"], "account": _UNNAMED, "balance": abs(group["amount"])})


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
    "refund": Question(
        ("entry",),
        "A refund from {who}",
        "No payment in the statements matches it, so it lowers Uncategorised spending.",
        "",
        _saying(category="CATEGORY / SUBCATEGORY"),
        5000,
    ),
    "large": Question(
        ("payee",),
        "A large sum with {who}",
        "{reason} So it counts in spending, but it may be the price of something that you own.",
        "To make it an asset, add this. To confirm it, give a category in place of transfer_to.",
        _saying(transfer_to="THE ASSET'S NAME"),
    ),
    "unknown_loan": Question(
        ("payee", "account"),
        "Instalments to {who}",
        "The loan is unknown, so they are all spending, and the debt is not in net worth.",
        _STATE,
        lambda group: _loan_balance(group, f"{group['payee']} loan" if group["payee"] else _UNNAMED),
    ),
    "early_instalment": Question(
        ("loan",),
        "Instalments of {loan} before its first known balance",
        "They are all spending, and those months leave out the debt.",
        _STATE,
        lambda group: _loan_balance(group, group["loan"]),
    ),
    "unknown_debt": Question(
        ("account",),
        "Payments to {account}",
        "No balance of this loan is known, so it is taken to have been no more than was paid.",
        _STATE,
        lambda group: _loan_balance(group, group["account"]),
    ),
    "unseen_instalments": Question(
        ("loan",),
        "Interest on {loan} after months with no instalment",
        "Neither payments nor interest are counted for those months, so the debt may be wrong.",
        "Add this to the balances file, with what is owed on that day or any later one.",
        _later_balance,
    ),
    "foreclosed": Question(
        ("loan",),
        "{loan} was closed for another sum than seemed to be owed",
        "{reason} The difference is an adjustment: a payment may be missing, or the balance or rate wrong.",
        "Add this to the balances file, with what was owed after that day's payment. It is 0 if the loan is closed.",
        _later_balance,
    ),
    "repaid": Question(
        ("loan",),
        "Payments to {loan} after it was repaid",
        "By its balance and rate nothing was owed, so they are all interest.",
        "Add this to the balances file, with what is owed on that day or any later one.",
        _later_balance,
    ),
    "no_rate": Question(
        ("other_account",),
        "Instalments of {other_account}",
        "Its rate is unknown, so all of each repays the debt, and their months are provisional.",
        "Add this to the balances file, or give the rate on a line that is there.",
        lambda group: csv_lines(
            {"date": group["eve"], "account": group["other_account"], "balance": "OWED", "rate": "RATE%"}
        ),
    ),
    "unnamed_payout": Question(
        ("entry",),
        "Money from {who}, taken to be a loan",
        "The narration does not say so, but instalments to that lender began soon after.",
        "If it is something else, add this to a corrections file.",
        _saying(category="CATEGORY"),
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
        "The statements do not show all of it paid in, so any interest in this amount is not counted as income.",
        "Add this to a corrections file, with the interest from the bank's advice. "
        "If it renewed an earlier deposit, give that one's name under transfer_to instead.",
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
    "app_paid": Question(
        ("account",),
        "Payments through {account} that no statement has",
        "They count as spending and income, but the account that they went through is not in net worth.",
        "Add that account's statements for {first} to {last}.",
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
    "paid_out_beyond": Question(
        ("account",),
        "Payouts from {account} beyond what went in",
        "No file shows what was sold. They are adjustments, so any gain is missing from returns and tax.",
        "Add the broker's files, or a CAS for funds, up to {last}.",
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
