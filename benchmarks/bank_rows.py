"""Times `pfetl run` on many bank rows in ten accounts, and fails if it needs more than 3 GB.

Two rows in five are of a few round amounts, which is what makes matching transfers by amount explode.
"""

import argparse
import sys
import tempfile
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path
from random import Random

import duckdb
from processes import timed

from pfetl_assets.demo.layouts.statements import Line, bank_statement, total
from pfetl_assets.home import Home

MOST_MEGABYTES = 3072
YEARS = range(2020, 2026)  # financial years
FIRST = date(YEARS[0], 4, 1)
DAYS = (date(YEARS[-1] + 1, 4, 1) - FIRST).days
HOLDERS = {f"5010000000{1001 + n}": ("TARA SAMPLE", "DEV SAMPLE")[n % 2] for n in range(10)}
ROUND = (500, 500, 1000, 1000, 2000, 2000, 5000, 10_000)
SHOPS = ("SUPERMARKET", "CAFE", "RESTAURANT", "PHARMACY", "PETROL PUMP", "DAIRY", "STORES", "TRADERS")
PEOPLE = ("RAVI", "MEERA", "KIRAN", "ANIL", "LATA", "OMAR", "NINA", "JOSE")


def entry(number, random, may_transfer):
    """One row of an account, or the two rows of a transfer, each with its account's number."""
    day, reference = FIRST + timedelta(random.randrange(DAYS)), str(random.randrange(4 * 10**11, 6 * 10**11))
    is_round, draw = random.random() < 0.4, random.random()
    amount = Decimal(random.choice(ROUND)) if is_round else Decimal(random.randrange(2_000, 400_000)) / 100
    shop = f"SAMPLE {random.choice(SHOPS)} {random.randrange(200)}"
    person = f"{random.choice(PEOPLE)} EXAMPLE"

    def row(narration, amount, account=number):
        return account, Line(day, narration, amount, reference)

    def upi(payee):
        return f"UPI-{payee}-{payee.replace(' ', '')}@OKSAMPLE-SMPL0000001-{reference}-UPI"

    if draw < 0.03 and may_transfer:
        other = random.choice([each for each in HOLDERS if each != number])
        return [
            row(f"IMPS-{reference}-{HOLDERS[other]}-HDFC-XXXXXXXX{other[-4:]}-SELF", -amount),
            row(f"IMPS-{reference}-{HOLDERS[number]}-HDFC-XXXXXXXX{number[-4:]}-SELF", amount, other),
        ]
    if draw < 0.05:
        return [
            row(
                f"NEFT CR-SMPL0000001-EXAMPLE STUDIO LLP-SALARY-{reference}", amount * (1 if is_round else 45)
            )
        ]
    if draw < 0.25:
        return [row(upi(person), amount)]
    if draw < 0.45:
        return [row(upi(person), -amount)]
    if draw < 0.55:
        return [
            row("NWD-400000XXXXXX5555-SAMPLE TOWN" if is_round else f"POS 400000XXXXXX5555 {shop}", -amount)
        ]
    return [row(upi(shop), -amount)]


def write_statements(inbox, count):
    """One file for each account and financial year."""
    random, lines = Random(1), {number: [] for number in HOLDERS}
    while count:
        for number, line in entry(random.choice(list(HOLDERS)), random, count > 1):
            lines[number].append(line)
            count -= 1
    inbox.mkdir()
    for number, holder in HOLDERS.items():
        opening, ordered = Decimal(2_000_000), sorted(lines[number], key=lambda line: line.day)
        for year in YEARS:
            first, last = date(year, 4, 1), date(year + 1, 3, 31)
            within = [line for line in ordered if first <= line.day <= last]
            content = bank_statement(within, holder, number, (first, last), opening)
            (inbox / f"{number[-4:]}_{year}.csv").write_bytes(content)
            opening += total(within)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=200_000)
    rows = max(parser.parse_args().rows, 1)
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        write_statements(home.inbox, rows)
        seconds, peak = timed(home.path, "run", most_megabytes=MOST_MEGABYTES)
        with duckdb.connect(home.warehouse, read_only=True) as connection:
            (read,) = connection.execute("SELECT count(*) FROM bronze.r_Bank_Statements").fetchone()
    print(f"{rows:,} bank rows {seconds:6.2f} s {peak:6} MB")
    if read != rows:
        sys.exit(f"Only {read:,} rows were published.")


if __name__ == "__main__":
    main()
