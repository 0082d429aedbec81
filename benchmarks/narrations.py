"""Prints the share of spending that the built-in vocabulary leaves uncategorised, or how fast it reads.

    python benchmarks/narrations.py HOME_OR_STATEMENT...
    python benchmarks/narrations.py --speed

Spending is every debit that is not read as a transfer, an investment, a loan or a card bill. Only the words
count here. A run also has rules, corrections and matches between accounts, so it leaves less unexplained.
"""

import argparse
import csv
import random
import re
import string
import time
from collections import Counter
from decimal import Decimal, InvalidOperation
from pathlib import Path

from pfetl_assets.finance.books.narrations import read_narration
from pfetl_assets.finance.books.vocabulary import Meaning
from pfetl_assets.home import Home
from pfetl_assets.settings.files import FileSettings
from pfetl_assets.sources.model import Rejected, Unrecognised
from pfetl_assets.sources.read import read_file

EXAMPLES = Path(__file__).parents[1] / "pfetl_assets_tests/books/narrations.csv"


def files_in(path):
    """Each file of a home's inbox or of a folder, with the options to read it by."""
    options = FileSettings()
    if (path / "inbox").is_dir():
        path, options = path / "inbox", FileSettings(banks=Home.at(path).settings().banks.layouts)
    return [
        (file, options) for file in (sorted(path.rglob("*")) if path.is_dir() else [path]) if file.is_file()
    ]


def paid_out(row):
    try:
        if row.get("amount"):
            amount, direction = Decimal(row["amount"]), (row.get("direction") or "").lower()
            return abs(amount) * direction.startswith("d") if direction else -amount
        return abs(Decimal(row.get("debit") or 0))
    except InvalidOperation:
        return 0


def debits(paths):
    """Counts of (account, day, narration, is_card, amount). A row in overlapping files counts once."""
    found = Counter()
    for file, options in (each for path in paths for each in files_in(path)):
        try:
            reading = read_file(file.read_bytes(), file.name, options)
        except (Rejected, Unrecognised) as refusal:
            print(f"Skipped {file}: {refusal}")
            continue
        if (rows := reading.tables.get("bank_statements_raw")) is not None:
            found |= Counter(
                (reading.account, row["_date"], row["narration"], row["kind"] == "card", paid_out(row))
                for row in rows.iter_rows(named=True)
                if paid_out(row) > 0
            )
    return found


def print_shares(paths):
    spent = {"bank": [], "card": []}
    for _, _, text, is_card, amount in debits(paths).elements():
        meaning = read_narration(text, is_credit=False, is_card=is_card).meaning
        if meaning in (Meaning.SPENDING, None):
            spent["card" if is_card else "bank"].append((amount, meaning is None))
    for kind, rows in (spent | {"all": spent["bank"] + spent["card"]}).items():
        unknown = [amount for amount, is_unknown in rows if is_unknown]
        if rows:
            by_rows, by_amount = len(unknown) / len(rows), sum(unknown) / sum(amount for amount, _ in rows)
            print(
                f"{kind}: {len(unknown)} of {len(rows)} rows uncategorised ({by_rows:.0%}), {by_amount:.0%} by amount"
            )
    if not any(spent.values()):
        print("No spending was found.")


def print_speed(rows=200_000):
    """The test narrations with fresh digits, and with a stranger's name in none, a tenth or all of them."""
    with EXAMPLES.open(encoding="utf-8") as file:
        examples = list(csv.DictReader(file))
    chance = random.Random(0)

    def varied(text, share):
        text = re.sub(r"\d{6,}", lambda run: "".join(chance.choices(string.digits, k=len(run[0]))), text)
        return (
            f"{text}/{''.join(chance.choices(string.ascii_uppercase, k=8))}"
            if chance.random() < share
            else text
        )

    for share in (0, 0.1, 1):
        cases = [(varied(row["text"], share), row["row"]) for row in chance.choices(examples, k=rows)]
        started = time.process_time()
        for text, row in cases:
            read_narration(text, is_credit="credit" in row, is_card="card" in row)
        print(
            f"{rows:,} narrations, {share:.0%} with new words: {time.process_time() - started:.1f} s of CPU"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("paths", nargs="*", type=Path, help="homes, folders or statement files")
    parser.add_argument("--speed", action="store_true")
    arguments = parser.parse_args()
    if arguments.speed:
        print_speed()
    elif arguments.paths:
        print_shares(arguments.paths)
    else:
        parser.error("Give a home or statement files, or --speed.")
