"""What corporate actions do to the lots. They take effect before their day's trades, as on an ex-date.

Hold 100 shares that cost 1,000. A 2-for-1 split makes them 200 that cost 1,000. A 1-for-1 bonus leaves them
alone and adds 100 that cost nothing, dated that day. A merger is a split into another instrument. A demerger
leaves the 100, and moves a share of their cost into new lots that keep the old dates.
"""

from collections.abc import Iterator, Sequence
from decimal import ROUND_DOWN, Decimal

from pfetl_assets.decimals import ZERO
from pfetl_assets.finance.investments.lots.book import Book, Holding
from pfetl_assets.finance.investments.lots.model import (
    Action,
    Basis,
    Lot,
    Position,
    Repayment,
    Source,
    to_units,
)

# How long a broker's statement may take to show the new units.
_CREDIT_DAYS = {"split": 5, "bonus": 21, "merger": 60, "demerger": 60}


def act_one_day(book: Book, actions: Sequence[Action]) -> None:
    """Splits come first, and a bonus on the same day may name the instrument by either ISIN."""
    splits = sorted((a for a in actions if a.kind == "split"), key=lambda split: split.target != split.isin)
    renamed = {split.isin: split.target for split in splits}
    bonuses = {renamed.get(a.isin, a.isin): a for a in actions if a.kind == "bonus"}
    demergers = [a for a in actions if a.kind == "demerger"]
    mergers = [a for a in actions if a.kind == "merger"]
    for split in splits:
        _exchange(book, split)
    for isin, bonus in bonuses.items():
        _allot(book, bonus._replace(isin=isin))
    undivided = {demerger.isin: Decimal(1) for demerger in demergers}
    for demerger in demergers:  # each share is of the cost as it stood before any of the day's demergers
        assert demerger.cost_share is not None
        _spin_off(book, demerger, demerger.cost_share / undivided[demerger.isin])
        undivided[demerger.isin] -= demerger.cost_share
    for merger in mergers:
        _exchange(book, merger)


def repay(book: Book, repayment: Repayment) -> None:
    """Capital that a trust repays lowers each unit's cost for tax: section 48. Actual costs are not touched."""
    position, source = (
        Position(repayment.account, repayment.isin),
        Source(repayment.date, repayment.artifact_id, repayment.source_row),
    )
    holding = book.holdings[position]
    amount, units = repayment.amount, holding.quantity
    for place, lot in enumerate(list(holding.lots)):
        part = Basis(stripped_loss=amount).times(lot.quantity, units)
        amount, units = amount - part.stripped_loss, units - lot.quantity
        holding.lots[place] = lot._replace(basis=lot.basis.less(part))
        book.debit("repayment", source, position, lot._replace(quantity=ZERO, basis=part))


def _exchange(book: Book, action: Action) -> None:
    for position, holding in _holders(book, action):
        target, tolerance = position._replace(isin=action.target), holding.tolerance
        holding.expect(-holding.quantity, action.date, _CREDIT_DAYS[action.kind])
        old = list(holding.take(holding.quantity))
        new = [lot._replace(quantity=quantity) for lot, quantity in _entitled(old, action)]
        holding.tolerance = ZERO
        book.holdings[target].tolerance += tolerance * action.new / action.old
        book.move(action.kind, action.source, (position, old), (target, new), share=Decimal(1))
        _expect(book, target, new, action)


def _allot(book: Book, bonus: Action) -> None:
    """A company allots whole shares and pays cash for the fraction. A fund allots fractions too."""
    for position, holding in _holders(book, bonus):
        quantity = to_units(holding.quantity * bonus.new / bonus.old)
        if bonus.is_listed and holding.quantity % 1 == 0:
            quantity = quantity.to_integral_value(ROUND_DOWN)
        if quantity:
            lot = book.new_lot("bonus", bonus.source, position.isin, quantity, Basis())
            book.credit("bonus", bonus.source, position, lot)
            holding.add(lot)
            holding.tolerance += holding.tolerance * bonus.new / bonus.old
            _expect(book, position, [lot], bonus)


def _spin_off(book: Book, demerger: Action, share: Decimal) -> None:
    for position, holding in _holders(book, demerger):
        target = position._replace(isin=demerger.target)
        parents = list(holding.take(holding.quantity))
        children = [
            lot._replace(number=book.next_number(), quantity=quantity, basis=lot.basis.times(share))
            for lot, quantity in _entitled(parents, demerger)
        ]
        taken = []
        for parent, child in zip(parents, children, strict=True):
            holding.add(parent._replace(basis=parent.basis.less(child.basis)))
            taken.append(parent._replace(quantity=ZERO, basis=child.basis))
        book.move("demerger", demerger.source, (position, taken), (target, children), share=share)
        _expect(book, target, children, demerger)


def _holders(book: Book, action: Action) -> list[tuple[Position, Holding]]:
    held = [item for item in book.holdings.items() if item[0].isin == action.isin and item[1].lots]
    return sorted(held, key=lambda item: item[0])


def _entitled(lots: Sequence[Lot], action: Action) -> Iterator[tuple[Lot, Decimal]]:
    """Rounds the running total, so that three lots of a third each make exactly one."""
    held = given = ZERO
    for lot in lots:
        held += lot.quantity
        quantity = to_units(held * action.new / action.old) - given
        given += quantity
        yield lot, quantity


def _expect(book: Book, position: Position, lots: Sequence[Lot], action: Action) -> None:
    quantity = sum((lot.quantity for lot in lots), ZERO)
    book.holdings[position].expect(quantity, action.date, _CREDIT_DAYS[action.kind])
