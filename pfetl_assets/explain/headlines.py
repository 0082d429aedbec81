"""The latest figures, and what needs attention: all that a run tells when it ends."""

from typing import NamedTuple

from pfetl_assets.control.plane import open_control
from pfetl_assets.explain import queue
from pfetl_assets.explain.evidence import Row
from pfetl_assets.home import Home
from pfetl_assets.warehouse.connection import LATEST, base_currency_of, reading, records
from pfetl_assets.warehouse.problems import Notice, attention

_LAST_MONTH = "month = (SELECT max(month) FROM gold.Core_Monthly_Fact)"
_CARRIED = """SELECT ledger_account, string_agg(DISTINCT account, ', ' ORDER BY account) AS accounts
    FROM silver.w_Broker_Accounts WHERE ledger_account IS NOT NULL GROUP BY ALL ORDER BY ALL"""


class Headlines(NamedTuple):
    currency: str
    month: Row | None
    people: list[Row]
    carried: list[Row]  # the ledger accounts on which brokers' holdings are valued
    forecast: Row | None
    portfolio: Row | None
    holdings: list[Row]  # largest first


def headlines(home: Home) -> Headlines:
    with reading(home) as warehouse:

        def one(sql: str) -> Row | None:
            return next(iter(records(warehouse, sql)), None)

        return Headlines(
            base_currency_of(warehouse),
            one(f"FROM gold.Core_Monthly_Fact WHERE {_LAST_MONTH}"),
            list(
                records(
                    warehouse,
                    f"FROM gold.Core_By_Person WHERE {_LAST_MONTH} ORDER BY person != 'self', person",
                )
            ),
            list(records(warehouse, _CARRIED)),
            one(f"FROM gold.Wealth_FIRE_Analytics WHERE {_LAST_MONTH} AND success_probability IS NOT NULL"),
            one(f"FROM gold.Investment_By_Portfolio WHERE {LATEST}"),
            list(
                records(
                    warehouse,
                    f"FROM gold.Investment_By_ISIN WHERE {LATEST} AND quantity > 0 ORDER BY market_value DESC, isin",
                )
            ),
        )


def doubts(home: Home, shown: int) -> tuple[list[Notice], queue.Queue]:
    """The checks' warnings and the review queue. A warning is left out if one of the first `shown` items says it."""
    with open_control(home) as control:
        notices, has_queue = attention(control), queue.TABLE in control.runs.receipts()
    waiting = queue.read_queue(home) if has_queue else queue.Queue([], "")

    def is_repeated(notice: Notice) -> bool:
        return notice.subject == queue.TABLE and any(
            queue.repeats(notice.message, item) for item in waiting.items[:shown]
        )

    return [notice for notice in notices if not is_repeated(notice)], waiting
