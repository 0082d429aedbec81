"""The trail from an item of the review queue to the postings that it is about."""

from pfetl_assets.explain.evidence import Evidence, Row, Step
from pfetl_assets.explain.postings import on_accounts, select
from pfetl_assets.registry.ddl import quoted

_NOT_ASKED_ALONE = """question = $1 AND NOT EXISTS (
    FROM Review_Queue item JOIN f_Journal asked USING (entry)
    WHERE item.question IN ($1, 'same_payee') AND asked.payee IS NOT DISTINCT FROM f_Journal.payee)"""


def doubt(data: Evidence, item: Row) -> Step:
    amount = "" if item["amount"] is None else f": {data.money(item['amount'])}"
    rows = _concerned(data, item)
    steps = on_accounts(data, rows) or data.source("gold.Review_Queue", item)
    if 0 < len({row["entry"] for row in rows}) < item["entries"]:
        steps = [Step(f"The largest of its {item['entries']} entries", steps)]
    return Step(item["what"] + amount, [Step(item["why"], is_cells=True), *steps])


def _concerned(data: Evidence, item: Row) -> list[Row]:
    """An item is about the postings that raise its question, or else about one entry or a whole account."""
    from pfetl_assets.finance.books.review.questions import QUESTIONS  # it imports Polars, which is slow

    name = item["question"]
    if name not in QUESTIONS:
        if item["entry"]:
            return select(data, "entry = ? AND account = ?", item["entry"], item["account"])
        return select(data, "account = ?", item["account"])
    if item["entry"] is None:
        return select(data, _NOT_ASKED_ALONE, name)
    by = ("question", *QUESTIONS[name].by)
    alike = " AND ".join(f"{quoted(column)} IS NOT DISTINCT FROM ?" for column in by)
    largest = select(data, "entry = ? AND question = ? AND account = ?", item["entry"], name, item["account"])
    return select(data, alike, *(largest[0][column] for column in by)) if largest else []
