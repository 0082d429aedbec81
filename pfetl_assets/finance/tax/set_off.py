"""One year's set-off of gains, and their exemption: sections 70, 71, 73, 74 and 112A(2).

The Act fixes what a loss may offset, and not in which order. Losses go to the highest rate first, to
section 112 before 112A at equal rates, and the oldest loss first. The exemption comes last, so a loss is used
up even by a gain that the exemption would have covered.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple, TypeVar

from pfetl_assets.decimals import ZERO, to_paisa

Key = TypeVar("Key")
_OFFSETS = {"long": ("long",), "short": ("short", "long"), "intraday": ("intraday",)}
_CARRIED_FOR_YEARS = {"long": 8, "short": 8, "intraday": 4, "business": 8, "house": 8}


class Bucket(NamedTuple):
    term: str
    section: str
    rate: Decimal


class Loss(NamedTuple):
    year: int  # in which its financial year begins
    term: str  # or business, or house
    amount: Decimal


@dataclass(frozen=True)
class Settlement:
    gains: Mapping[Bucket, Decimal]  # net for the year; a loss is negative
    netted: Mapping[Bucket, Decimal]  # after the year's own losses on sales
    after_set_off: Mapping[Bucket, Decimal]  # and after other heads' and earlier years' losses
    taxable: Mapping[Bucket, Decimal]  # and after the exemption
    other_losses_used: Decimal
    brought_forward_used: Decimal
    carried: Sequence[Loss]
    lapsed: Sequence[Loss]

    @property
    def exemption_used(self) -> Decimal:
        return sum(self.after_set_off.values(), ZERO) - sum(self.taxable.values(), ZERO)

    def tax(self, terms: Sequence[str] = ("short", "long")) -> Decimal:
        """At each gain's own rate, before any relief, surcharge or cess."""
        return to_paisa(sum((gain * b.rate for b, gain in self.taxable.items() if b.term in terms), ZERO))


def bucket_of(term: str, section: str, rate: Decimal) -> Bucket:
    """Section 50AA only deems a gain short-term. It is then taxed like any other at the slab rate."""
    return Bucket(term, "slab" if section == "50AA" else section, rate)


def by_rate(buckets: Iterable[Bucket]) -> list[Bucket]:
    return sorted(buckets, key=lambda bucket: (-bucket.rate, bucket.section == "112A", bucket.section))


def settle(
    year: int,
    gains: Mapping[Bucket, Decimal],
    brought: Sequence[Loss],
    exemption: Decimal,
    other_losses: Decimal = ZERO,
) -> Settlement:
    """`other_losses` are the year's losses under other heads, which come before those of earlier years."""
    order = by_rate(gains)
    left = {bucket: max(gains[bucket], ZERO) for bucket in order}
    own = [
        Loss(
            year,
            term,
            -sum((gain for bucket, gain in gains.items() if bucket.term == term and gain < 0), ZERO),
        )
        for term in _OFFSETS
    ]
    unused = [_offset(loss, left) for loss in own]
    netted = dict(left)
    others_used = other_losses - absorb(other_losses, left, order)
    earlier = [_offset(loss, left) for loss in sorted(brought) if loss.term in _OFFSETS]
    taxable = dict(left)
    absorb(exemption, taxable, [bucket for bucket in order if bucket.section == "112A"])
    carried = carry(year, [*earlier, *unused])
    lapsed = [loss for loss in earlier if loss.amount and loss not in carried]
    used = capital_loss(brought) - capital_loss(earlier)
    return Settlement(gains, netted, left, taxable, others_used, used, carried, lapsed)


def carry(year: int, losses: Iterable[Loss]) -> list[Loss]:
    """Those that the next year can use."""
    return [loss for loss in losses if loss.amount and year < loss.year + _CARRIED_FOR_YEARS[loss.term]]


def capital_loss(losses: Iterable[Loss]) -> Decimal:
    return sum((loss.amount for loss in losses if loss.term in ("short", "long")), ZERO)


def _offset(loss: Loss, gains: dict[Bucket, Decimal]) -> Loss:
    buckets = [bucket for term in _OFFSETS[loss.term] for bucket in gains if bucket.term == term]
    return loss._replace(amount=absorb(loss.amount, gains, buckets))


def absorb(amount: Decimal, incomes: dict[Key, Decimal], order: Sequence[Key]) -> Decimal:
    """Takes the amount off those incomes in turn, and gives what is left of it."""
    for key in order:
        taken = min(amount, incomes[key])
        incomes[key] -= taken
        amount -= taken
    return amount
