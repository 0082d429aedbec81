"""The review queue, with a way to answer each item that the page can settle."""

import csv

from pfetl_assets.finance.books.review.questions import QUESTIONS
from pfetl_assets.report.blocks import Question, Row, Section, empty_section, entry_key, link
from pfetl_assets.report.published import Published

_ITEMS = """SELECT *, (SELECT first(payee) FROM f_Journal WHERE entry = item.entry) AS payee
    FROM Review_Queue item ORDER BY rank"""
_BY_CORRECTION = "Open it to say what it is."


def review(data: Published) -> Section:
    if not (items := data.rows(_ITEMS)):
        return empty_section("review", "Review", "pfetl made no guess that matters.")
    return Section("review", "Review", [_question(item, data) for item in items])


def headline(item: Row, data: Published) -> str:
    return item["what"] if item["amount"] is None else f"{item['what']}: {data.money(item['amount']).text}"


def _question(item: Row, data: Published) -> Question:
    lines, title, entries = item["lines"] or "", headline(item, data), _link(item)
    header = lines.partition("\n")[0].split(",")
    if "balance" in header:
        (line,) = csv.DictReader(lines.splitlines(keepends=True))
        return Question(title, f"{item['why']} {item['remedy']}", entries, balance=line)
    if entries and ("amount" in header or lines.startswith(("pfetl ", "[[banks.rules]]"))):
        return Question(title, f"{item['why']} {_BY_CORRECTION}", entries)
    return Question(title, f"{item['why']} {item['remedy']}", entries, lines or None)


def _link(item: Row) -> str | None:
    """To its one entry, or to a list of them."""
    if item["entry"] and item["entries"] == 1:
        return link("review", entry=entry_key(item["date"], item["entry"]))
    if not item["entries"]:
        return link("entries", account=item["account"]) if item["account"] else None
    if item["question"] not in QUESTIONS:
        return link("entries", payee=item["payee"])
    if "payee" in QUESTIONS[item["question"]].by:
        return link("entries", question=item["question"], payee=item["payee"])
    return link("entries", question=item["question"], account=item["account"])
