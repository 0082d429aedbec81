"""What a run says when it ends."""

from collections import Counter
from decimal import Decimal

from pfetl_assets.api import RunResult
from pfetl_assets.cli import review, terminal
from pfetl_assets.cli.repeats import SHOWN
from pfetl_assets.control.plane import open_control
from pfetl_assets.control.runs import State
from pfetl_assets.errors import RunFailed
from pfetl_assets.explain.evidence import Row
from pfetl_assets.explain.headlines import Headlines, doubts, headlines
from pfetl_assets.home import Home
from pfetl_assets.warehouse.problems import Notice
from pfetl_assets.wording import counted, money, percent

_HOLDINGS_SHOWN = 8


def say_figures(home: Home, result: RunResult) -> None:
    lead = "Nothing has changed. Figures" if result.state == "UNCHANGED" else "Published"
    terminal.say(f"{lead} as of {result.as_of:%d %b %Y}", bold=True)
    latest = headlines(home)
    if latest.month:
        _say_net_worth(latest.month, latest)
    else:
        terminal.say(f"There are no entries or trades yet. Put your exports in {home.inbox} and run again.")
    if latest.forecast:
        _say_forecast(latest.forecast, latest.currency)
    if latest.portfolio:
        _say_portfolio(latest.portfolio, latest.holdings, latest.currency)
    if latest.month and (report := home.reports / "report.html").exists():
        terminal.say(f"\nReport: {report}")


def _say_net_worth(month: Row, latest: Headlines) -> None:
    market, book = (money(month[f"net_worth_{basis}"], latest.currency) for basis in ("market", "book"))
    terminal.say(f"\nNet worth   {market} at market value, {book} at book value")
    for row in latest.people if len(latest.people) > 1 else ():
        _say_indented(f"{row['person']}: {money(row['net_worth_market'], latest.currency)}")
    for row in latest.carried:
        _say_indented(
            f'The holdings of {row["accounts"]} are valued on the ledger account "{row["ledger_account"]}".'
        )


def _say_indented(text: str) -> None:
    terminal.say(" " * 12 + " ".join(text.split()))


def _say_forecast(fire: Row, currency: str) -> None:
    chance = f"{fire['success_probability']:.0%} of paths succeed"
    terminal.say(
        f"FIRE        {money(fire['target'], currency)}, {_when(fire['months_to_fi_p50'])}; {chance}"
    )


def _when(months: float | None) -> str:
    if months is None:
        return "beyond the horizon"
    if months < 12:
        return "within a year" if months else "reached"
    return f"in about {counted(round(months / 12), 'year')}"


def _say_portfolio(portfolio: Row, holdings: list[Row], currency: str) -> None:
    def amount(value: Decimal | None) -> str:
        return money(value, currency)

    cost = (
        "whose cost is not all known"
        if portfolio["cost"] is None
        else f"at a cost of {amount(portfolio['cost'])}"
    )
    terminal.say(f"Portfolio   {amount(portfolio['market_value'])}, {cost}")
    terminal.say(f"XIRR        {percent(portfolio['xirr'])}{_comparison(portfolio)}")
    if not portfolio["is_complete"]:
        _say_indented("Holdings with a gap in their history are left out of the returns.")
    terminal.say()
    rows = [
        (
            row["name"] or row["isin"],
            amount(row["market_value"]),
            amount(row["unrealized_gain"]),
            percent(row["xirr"]),
        )
        for row in holdings[:_HOLDINGS_SHOWN]
    ]
    if rows:
        terminal.say_table(("Holding", "Value", "Gain", "XIRR"), rows, right=(1, 2, 3))
    if len(holdings) > len(rows):
        terminal.say(
            f"and {counted(len(holdings) - len(rows), 'smaller holding')} in gold.Investment_By_ISIN"
        )


def _comparison(portfolio: Row) -> str:
    if (excess := portfolio["excess_xirr"]) is None:
        return ""
    return f"; holdings with a benchmark are {abs(excess) * 100:.2f} points {'behind' if excess < 0 else 'ahead of'} it"


def say_attention(home: Home) -> None:
    """The checks' warnings, then the top of the review queue. A doubt that is in both is told once."""
    notices, (items, currency) = doubts(home, review.AFTER_A_RUN)
    _say_notices(notices)
    if items:
        review.say_largest(home, items, currency)


def _say_notices(notices: list[Notice]) -> None:
    seen: Counter[str] = Counter()
    if notices:
        terminal.warn("\nNeeds attention", style="yellow")
    for notice in notices:
        seen[notice.rule] += 1
        if seen[notice.rule] <= SHOWN or notice.rule == "rejected":
            terminal.warn(f"  {notice.message}")
    if hidden := sum(max(count - SHOWN, 0) for rule, count in seen.items() if rule != "rejected"):
        terminal.warn(f"  and {hidden} more like these: see `pfetl status`.")


def say_failure(home: Home, failure: RunFailed) -> None:
    """What goes before the run's own messages. A skipped file is often the cause of a blocked table."""
    with open_control(home) as control:
        evidence = control.evidence()
    for standing, text in evidence.warnings():
        terminal.warn(f"{standing.path}: {text}")
    for standing in evidence.in_force.values():
        if not standing.in_inbox and f" {standing.path} row " in str(failure):
            terminal.warn(
                f"{standing.path}: It has left the inbox, and its rows still count. "
                f'`pfetl forget "{standing.path}"` removes them.'
            )
    if failure.state == State.ROLLED_BACK:
        terminal.warn("\nNothing was published, and the warehouse is as it was.")
    else:
        terminal.warn("\nThe run's commit is not fully recorded. Run again to repair it; nothing is lost.")
