"""One year's set-off and exemption: sections 70, 74 and 112A(2).

The Act fixes what a loss may offset, and not in which order. Losses go to the highest rate first, to
section 112 before 112A at equal rates, and the oldest loss first. The exemption comes last, so a loss is used
up even by a gain that the exemption would have covered.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from pfetl_assets.decimals import ZERO, to_paisa

_OFFSETS = {"long": ("long",), "short": ("short", "long"), "intraday": ("intraday",)}
_CARRIED_FOR_YEARS = {"long": 8, "short": 8, "intraday": 4}


class Bucket(NamedTuple):
    term: str
    section: str
    rate: Decimal


class Loss(NamedTuple):
    year: int  # in which its financial year begins
    term: str
    amount: Decimal


@dataclass(frozen=True)
class Settlement:
    gains: Mapping[Bucket, Decimal]  # net for the year; a loss is negative
    after_set_off: Mapping[Bucket, Decimal]
    taxable: Mapping[Bucket, Decimal]  # and after the exemption
    brought_forward_used: Decimal
    carried: Sequence[Loss]
    lapsed: Sequence[Loss]

    @property
    def exemption_used(self) -> Decimal:
        return sum(self.after_set_off.values(), ZERO) - sum(self.taxable.values(), ZERO)

    def tax(self, terms: Sequence[str] = ("short", "long")) -> Decimal:
        """Before cess."""
        return to_paisa(sum((gain * b.rate for b, gain in self.taxable.items() if b.term in terms), ZERO))


def bucket_of(term: str, section: str, rate: Decimal) -> Bucket:
    """Section 50AA only deems a gain short-term. It is then taxed like any other at the slab rate."""
    return Bucket(term, "slab" if section == "50AA" else section, rate)


def settle(
    year: int, gains: Mapping[Bucket, Decimal], brought: Sequence[Loss], exemption: Decimal
) -> Settlement:
    order = sorted(gains, key=lambda bucket: (-bucket.rate, bucket.section == "112A", bucket.section))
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
    earlier = [_offset(loss, left) for loss in sorted(brought, key=lambda loss: (loss.year, loss.term))]
    taxable = dict(left)
    _absorb(exemption, taxable, [bucket for bucket in order if bucket.section == "112A"])
    remaining = [loss for loss in (*earlier, *unused) if loss.amount]
    lapsed = [loss for loss in remaining if year >= loss.year + _CARRIED_FOR_YEARS[loss.term]]
    used = capital_loss(brought) - capital_loss(earlier)
    return Settlement(gains, left, taxable, used, [loss for loss in remaining if loss not in lapsed], lapsed)


def capital_loss(losses: Sequence[Loss]) -> Decimal:
    return sum((loss.amount for loss in losses if loss.term != "intraday"), ZERO)


def _offset(loss: Loss, gains: dict[Bucket, Decimal]) -> Loss:
    buckets = [bucket for term in _OFFSETS[loss.term] for bucket in gains if bucket.term == term]
    return loss._replace(amount=_absorb(loss.amount, gains, buckets))


def _absorb(amount: Decimal, gains: dict[Bucket, Decimal], buckets: Sequence[Bucket]) -> Decimal:
    """Takes the amount off those gains in turn, and gives what is left of it."""
    for bucket in buckets:
        taken = min(amount, gains[bucket])
        gains[bucket] -= taken
        amount -= taken
    return amount
