"""What the user has written and the books could not use, and what a correction suggests for other entries."""

from collections.abc import Iterator
from datetime import timedelta

import polars as pl

from pfetl_assets.decimals import ZERO
from pfetl_assets.finance.books.corrections import CORRECTABLE, Correction, Placed, corrections_of, place
from pfetl_assets.finance.books.evidence.rows import rows_of
from pfetl_assets.finance.books.model import Account, Row
from pfetl_assets.finance.books.review.guesses import grouped
from pfetl_assets.finance.books.review.items import Item, csv_lines, rule_lines
from pfetl_assets.settings import Settings

_NEAR = timedelta(7)


def placed(
    w_corrections: pl.DataFrame,
    w_cash_rows: pl.DataFrame,
    d_account: pl.DataFrame,
    w_bank_accounts: pl.DataFrame,
) -> Placed:
    accounts = {name: Account(name, kind) for name, kind in d_account["account", "kind"].iter_rows()}
    rows = rows_of(w_cash_rows.join(w_corrections, "date", "semi", maintain_order="left"), accounts)
    other_names = dict(w_bank_accounts["booked_as", "account"].iter_rows())
    return place(corrections_of(w_corrections), rows, other_names)


def unused_corrections(found: Placed, w_cash_rows: pl.DataFrame) -> Iterator[Item]:
    for line, rows in found.lost.items():
        if rows:
            choices = (
                {"date": line.date, "amount": line.amount, "nth": n, "note": _told(row)}
                for n, row in enumerate(rows, 1)
            )
            why = f"It fits {len(rows)} {'entries' if len(rows) > 1 else 'entry'}, so it is not applied."
            yield _about(line, why, "Give it the nth of the one that you mean.", csv_lines(*choices))
        else:
            yield _about(line, "It finds no entry, so it is not applied.", _nearest(line, w_cash_rows))
    for row, (line, *others) in found.at_odds.items():
        places = "".join(f" and row {other.source_row} of {other.file}" for other in others)
        why = f"It{places} cannot all be true of one entry of {row.size}, so none is applied."
        yield _about(line, why, "Keep one line, or give each a part, with the parts adding up to the entry.")
    for row, lines in found.lines.items():
        if all(line.part for line in lines) and (
            rest := row.size - sum(abs(line.part or ZERO) for line in lines)
        ):
            why = f"The parts leave {rest} of the entry, which is booked as it was."
            yield _about(lines[0], why, "Add a line with no part, to say what the rest is.")._replace(
                amount=rest
            )


def _told(row: Row) -> str:
    return f"{row.amount:+} in {row.account.name}: {row.payee or row.narration or row.subcategory}"


def _about(line: Correction, why: str, remedy: str, lines: str | None = None) -> Item:
    what = f"The correction in row {line.source_row} of {line.file}"
    item = Item("correction", abs(line.amount), what, why, remedy, lines, date=line.date)
    return item._replace(artifact_id=line.artifact_id, source_row=line.source_row)


def _nearest(line: Correction, rows: pl.DataFrame) -> str:
    near = rows.filter(
        pl.col("amount_local").abs() == abs(line.amount),
        pl.col("date").is_between(line.date - _NEAR, line.date + _NEAR),
    ).sort((pl.col("date") - line.date).abs())
    for day, account, amount, kind in near["date", "account", "amount_local", "kind"].head(1).iter_rows():
        if kind and kind not in CORRECTABLE:
            return f"The ledger has {amount:+} in {account} on {day} as a transfer or an adjustment. Mend it there."
        return f"{account} has {amount:+} on {day}. If that is the one, make the line agree with it."
    return "Check its day and amount against the statement, or add the statement that has it."


def unused_rules(f_journal: pl.DataFrame, w_cash_rows: pl.DataFrame, settings: Settings) -> Iterator[Item]:
    reasons = f_journal.filter(rule="rule")["reason"].unique()
    narrations = w_cash_rows.drop_nulls("sequence")["narration"].str.to_lowercase()
    for rule in settings.banks.rules:
        if not reasons.str.starts_with(f'The rule for "{rule.words}" ').any():
            is_shadowed = narrations.str.contains(rule.words.lower(), literal=True).any()
            why = "An earlier rule, a correction or the ledger decides each row that it matches."
            why = why if is_shadowed else "No narration has those words."
            yield Item(
                "rule",
                None,
                f'The rule for "{rule.words}"',
                why,
                "Correct it in pfetl.toml, or remove it.",
            )


def offers(found: Placed, f_journal: pl.DataFrame) -> Iterator[Item]:
    """A correction says what one entry was. The payee's other entries may be the same, but only the user knows."""
    meanings = {
        row.payee: line
        for row, lines in found.lines.items()
        for line in lines
        if row.payee and line.target and not line.part
    }
    others = f_journal.filter(
        pl.col("payee").is_in(list(meanings)),
        pl.col("rule").is_in(["wording", "unexplained"]),
        pl.col("category").is_not_null(),
    )
    targets = {payee: line.target for payee, line in meanings.items()}
    differing = others.filter(pl.col("category") != pl.col("payee").replace(targets))
    for group in grouped(differing, ("payee",)).iter_rows(named=True):
        line = meanings[group["payee"]]
        meaning = {"category": line.category} if line.category else {"transfer_to": line.target or ""}
        if line.category and f_journal.filter(category=line.category, account_kind="expense").height:
            meaning["kind"] = "expense"
        yield Item(
            "same_payee",
            group["total"],
            f"Other entries of {group['payee']}",
            f'You corrected one to "{line.target}". These are still "{group["category"]}".',
            "If they are the same, add this to pfetl.toml.",
            rule_lines(group["payee"], **meaning),
            *(
                group[name]
                for name in ("other_account", "date", "entries", "entry", "_artifact_id", "_source_row")
            ),
        )
