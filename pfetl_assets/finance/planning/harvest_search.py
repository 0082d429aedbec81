"""Chooses one person's sales, greedily: losses first, and then gains that the exemption covers.

Each holding offers its best sale. The offers are taken in order of tax saved for each rupee sold, and each is
sized again against the year as the earlier ones left it. Every trial computes the whole tax, so no rule of
it is repeated here. A holding is sold at most once.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from pfetl_assets.decimals import ZERO, to_paisa
from pfetl_assets.finance.planning.queues import Gains, Queue, Span
from pfetl_assets.finance.tax.income.computation import Facts
from pfetl_assets.finance.tax.set_off import Settlement
from pfetl_assets.finance.tax.years import Year

_TRADING_COST = Decimal("0.0025")  # roughly the STT and charges of selling a share and buying it back
_LEAST_WORTH = Decimal(100)
_ROUNDING_MARGIN = Decimal(1)  # a fund's gain can fill the exemption to the paisa, and rounding overfill it


@dataclass(frozen=True)
class Outlook:
    """A year, with some sales supposed."""

    year: Year
    start: "Outlook | None" = None  # the year with none

    def after(self, gains: Gains) -> "Outlook":
        return Outlook(self.year.with_gains(gains), self.start or self)

    @property
    def settled(self) -> Settlement:
        return self.year.settled

    @property
    def tax(self) -> Decimal:
        return self.year.tax

    @property
    def unused_exemption(self) -> Decimal:
        return self.year.facts.exemption - self.settled.exemption_used

    @cached_property
    def carried(self) -> tuple[Decimal, Decimal]:
        """All the losses, and those that can offset more than long-term gains."""
        losses = self.settled.carried
        return sum((loss.amount for loss in losses), ZERO), sum(
            (loss.amount for loss in losses if loss.term != "long"), ZERO
        )

    def is_no_worse_than(self, other: "Outlook") -> bool:
        """Losses that the plan itself adds, as whole shares overshoot a gain, need not be kept."""
        floor = (self.start or self).carried
        keeps_losses = all(own >= was for own, was in zip(self.carried, floor, strict=True))
        return keeps_losses and self.tax <= other.tax


@dataclass(frozen=True)
class Sale:
    purpose: str
    queue: Queue
    quantity: Decimal
    tax_change: Decimal
    tax_saved: Decimal

    @property
    def value(self) -> Decimal:
        return self.queue.value(self.quantity)

    @property
    def gains(self) -> Gains:
        return self.queue.gains(self.quantity)

    @property
    def worth(self) -> Decimal:
        return self.tax_saved - self.value * _TRADING_COST


Offers = Callable[[Outlook, Queue], Iterable[Sale]]


def choose(year: Year, queues: Sequence[Queue]) -> tuple[list[Sale], Outlook]:
    """The sales in order, and the year after them."""
    outlook = Outlook(replace(year, facts=replace(year.facts, is_rounded=False)))
    unsold, sales = list(queues), []
    for offers in (_loss_sales, _exempt_sales):
        first = [sale for queue in unsold if (sale := _best(offers, outlook, queue))]
        for offer in sorted(first, key=lambda sale: sale.value / sale.tax_saved):
            if sale := _best(offers, outlook, offer.queue):
                sales.append(sale)
                unsold.remove(sale.queue)
                outlook = outlook.after(sale.gains)
    return list(_as_filed(year, sales)), outlook


def _as_filed(year: Year, sales: Iterable[Sale]) -> Iterator[Sale]:
    """Each sale with its effect on the tax of a return, whose total income is rounded."""
    for sale in sales:
        after = year.with_gains(sale.gains)
        change, year = after.tax - year.tax, after
        yield replace(
            sale, tax_change=change, tax_saved=-change if sale.purpose == "book_loss" else sale.tax_saved
        )


def is_held_back_by_losses(outlook: Outlook, unsold: Iterable[Queue]) -> bool:
    """Whether the exemption goes unused only because a gain would first use up losses."""
    unused = outlook.unused_exemption
    if not (unused and any((outlook.start or outlook).carried)):
        return False
    clean = Outlook(
        replace(outlook.year, facts=Facts(outlook.year.facts.start, exemption=unused, is_rounded=False))
    )
    return any(_best(_exempt_sales, clean, queue) for queue in unsold)


def _best(offers: Offers, outlook: Outlook, queue: Queue) -> Sale | None:
    worthwhile = (sale for sale in offers(outlook, queue) if sale.worth >= _LEAST_WORTH)
    return max(worthwhile, key=lambda sale: sale.worth, default=None)


def _loss_sales(outlook: Outlook, queue: Queue) -> Iterator[Sale]:
    """For each lot that could end such a sale, the fewest units that save as much as all of it does."""

    def after(steps: int) -> Outlook:
        return outlook.after(queue.gains(steps * queue.step))

    lowest = outlook.tax
    for lot in queue.lots:
        endings = queue.endings(lot)
        if not (lowest and endings and (lot.gain < 0 or lot.end == queue.tied[1])):
            continue
        if (tax := after(endings[-1]).tax) < lowest:
            steps = _first(endings, lambda steps: after(steps).tax <= tax)
            if after(steps).is_no_worse_than(outlook):
                lowest = tax
                yield Sale("book_loss", queue, steps * queue.step, tax - outlook.tax, outlook.tax - tax)


def _exempt_sales(outlook: Outlook, queue: Queue) -> Iterator[Sale]:
    """For each lot with a section 112A gain, the most units that the exemption covers at no cost in tax or losses."""
    for lot in queue.lots:
        endings = queue.endings(lot)
        if lot.bucket.section != "112A" or lot.gain <= 0 or not endings:
            continue
        steps = _most_for_free(outlook, queue, lot)
        if steps in endings:
            after = outlook.after(queue.gains(steps * queue.step))
            used = after.settled.exemption_used - outlook.settled.exemption_used
            saved = to_paisa(used * lot.bucket.rate * (1 + outlook.year.cess))
            yield Sale("use_exemption", queue, steps * queue.step, after.tax - outlook.tax, saved)
        if steps < endings[-1]:
            return


def _most_for_free(outlook: Outlook, queue: Queue, lot: Span) -> int:
    margin = (lot.bucket, ZERO if queue.is_listed else _ROUNDING_MARGIN)

    def costs(steps: int) -> bool:
        after = outlook.after([*queue.gains(steps * queue.step), margin])
        # The basic exemption could cover more, but income still to come this year may need it.
        return after.settled.tax() > outlook.settled.tax() or not after.is_no_worse_than(outlook)

    return _first(queue.endings(lot), costs) - 1


def _first(steps: range, holds: Callable[[int], bool]) -> int:
    """The first of which it holds, as it must of all later ones; one past the last if there is none."""
    if not holds(steps[-1]):
        return steps.stop
    if len(steps) == 1 or not holds(steps[-2]):  # usually the whole lot is needed
        return steps[-1]
    return steps.start + bisect_left(steps, True, key=holds)
