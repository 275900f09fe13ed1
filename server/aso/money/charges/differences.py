"""Charges that follow their facts after invoicing, by a charge for the difference.

The documents of a fee or a weight then always add up to what it comes to now.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import date
from decimal import Decimal
from typing import Any

from sqlalchemy import ColumnElement, select

from aso.foundation.core.database import db
from aso.foundation.core.money import HALER
from aso.money.charges.keys import charge_key, without_rates
from aso.money.charges.models import DERIVED_KINDS, FOLLOWING_KINDS, Charge, ChargeKind, PriceSource
from aso.money.charges.prices import FREE, amount_of
from aso.money.charges.storing import Derived, store_charges
from aso.work.weighings.sharing import GRAM

IS_SETTLED = Charge.invoice_id.is_not(None) | Charge.is_forgiven
IS_FOLLOWING = Charge.is_by_ticket | Charge.kind.in_(FOLLOWING_KINDS)


@dataclass(frozen=True)
class Settled:
    """A charge towards a whole that no longer follows it, being invoiced or forgiven."""

    id: int
    key: str
    date: date
    # None if it was forgiven while it waited for a weight.
    full_amount: Decimal | None
    billed_kg: Decimal | None
    # None if it was forgiven.
    invoice_id: int | None
    corrects_id: int | None
    former_fee: Decimal | None

    @classmethod
    def of(cls, row: Any) -> "Settled":
        return cls(*(getattr(row, column.key) for column in SETTLED_COLUMNS))

    @property
    def amount(self) -> Decimal:
        return self.full_amount or FREE


SETTLED_COLUMNS = tuple(getattr(Charge, field.name) for field in fields(Settled))


def store_with_differences(wanted: Sequence[Derived], replacing: ColumnElement[bool]) -> None:
    """As `store_charges`, but what follows its facts after invoicing gets its differences."""
    store_charges(with_differences(wanted, replacing), replacing)


def with_differences(wanted: Sequence[Derived], replacing: ColumnElement[bool]) -> list[Derived]:
    """The open charges that make up `wanted`, beside the settled ones that match `replacing`."""
    db.session.flush()
    # The condition stays as it is, since another could lead the database away from its index.
    stored = db.session.execute(
        select(Charge.__table__, IS_SETTLED.label("settled")).where(replacing)
    )
    settled: dict[str, list[Any]] = defaultdict(list)
    for row in stored:
        if row.settled and row.kind in DERIVED_KINDS:
            settled[row.whole_key or row.key].append(row)

    wholes = {charge.key: charge for charge in _under_forgiven_keys(wanted, settled)}
    for key, rows in settled.items():
        if key not in wholes and _follows(rows[0]):
            wholes[key] = _nothing_left_of(key, rows[0])
    charges = []
    for whole in wholes.values():
        rows = settled.get(whole.key, [])
        if not rows or not _follows(whole) or not _follows(rows[0]):
            charges.append(whole)
        elif whole.is_by_ticket:
            charges += _open_by_ticket(whole, rows)
        else:
            open_ = open_charges(whole, [Settled.of(row) for row in rows])
            charges += [replace(charge, whole_key=whole.key) for charge in open_]
    return charges


def open_charges(whole: Derived, settled: Sequence[Settled]) -> list[Derived]:
    """What must still be billed or credited for the documents to add up to the whole."""
    if not settled:
        return [whole]
    rest = replace(
        whole,
        key=_free_key(whole.key.removesuffix(f":{whole.kind}"), whole.kind, settled),
        quantity=None,
        weight_kg=None,
        is_difference=True,
    )
    total = whole.full_amount
    if total is None:
        is_given_up = any(charge.full_amount is None for charge in settled)
        return [] if is_given_up else [rest]

    invoiced = [charge for charge in settled if charge.invoice_id]
    forgiven = sum((_given_up(charge, total) for charge in settled if not charge.invoice_id), FREE)
    difference = max(total - forgiven, FREE) - sum((charge.amount for charge in invoiced), FREE)
    if difference > 0:
        return [_for_amount(rest, difference, invoiced)]
    refunds = []
    for corrected, amount in _taken_back(-difference, invoiced):
        refund = replace(
            rest,
            key=_free_key(f"charge:{corrected.id}", whole.kind, settled),
            date=corrected.date,
            corrects_id=corrected.id,
        )
        refunds.append(_for_amount(refund, -amount, invoiced))
    return refunds


def _under_forgiven_keys(
    wanted: Sequence[Derived], settled: Mapping[str, Sequence[Any]]
) -> Sequence[Derived]:
    """A fee that a credit note gave up is not billed anew when its rate is corrected."""
    forgiven = {
        without_rates(key): key
        for key, rows in settled.items()
        if any(row.is_forgiven and row.key == key for row in rows)
    }
    if not forgiven:
        return wanted
    return [replace(each, key=forgiven.get(without_rates(each.key), each.key)) for each in wanted]


def _follows(charge: Any) -> bool:
    return charge.is_by_ticket or charge.kind in FOLLOWING_KINDS


def _nothing_left_of(key: str, row: Any) -> Derived:
    """For a whole that the facts no longer give at all."""
    stored = Derived(**{field.name: getattr(row, field.name) for field in fields(Derived)})
    return replace(
        stored,
        key=key,
        full_amount=FREE,
        billed_kg=FREE if row.is_by_ticket else None,
        is_difference=False,
        whole_key=None,
        former_fee=None,
        corrects_id=None,
    )


def _open_by_ticket(whole: Derived, rows: Sequence[Any]) -> list[Derived]:
    """A weight keeps the price at which it was invoiced, until a credit note takes that back."""
    first = next((row for row in rows if row.key == whole.key), None)
    if first and whole.price_source == PriceSource.MONTHLY_FEE:
        # What was invoiced counts towards the fee that has come to cover it.
        return [whole]
    if first:
        whole = replace(
            whole,
            unit_price=first.unit_price,
            price_source=first.price_source,
            full_amount=amount_of(first.unit_price, whole.billed_kg),
        )
    settled = [Settled.of(row) for row in rows]
    charges = {
        each.key: replace(each, whole_key=whole.key) for each in open_charges(whole, settled)
    }
    # The pickup's own charge is always there, since the statistics count it.
    rest = charges.pop(whole.key, None)
    own = replace(
        whole,
        full_amount=rest.full_amount if rest else FREE,
        billed_kg=rest.billed_kg if rest else FREE,
    )
    return [own, *charges.values()]


def _for_amount(whole: Derived, amount: Decimal, invoiced: Sequence[Settled]) -> Derived:
    """A part of the whole. One by ticket keeps its price, and has the weight that comes to it."""
    part = replace(whole, full_amount=amount, former_fee=(whole.full_amount or FREE) - amount)
    if not whole.is_by_ticket:
        return replace(part, unit_price=amount)
    kg = (whole.billed_kg or FREE) - sum((charge.billed_kg or FREE for charge in invoiced), FREE)
    if whole.unit_price and abs(kg * whole.unit_price - amount) > HALER:
        # Some was forgiven, or is taken back from another invoice.
        kg = (amount / whole.unit_price).quantize(GRAM)
    return replace(part, billed_kg=kg)


def _given_up(forgiven: Settled, total: Decimal) -> Decimal:
    """A forgiven difference counts only as far as the whole still differs.

    Undoing its cause must not make another.
    """
    if forgiven.former_fee is None:
        return forgiven.amount
    least, most = sorted((FREE, forgiven.amount))
    return min(max(total - forgiven.former_fee, least), most)


def _taken_back(surplus: Decimal, invoiced: Sequence[Settled]) -> Iterator[tuple[Settled, Decimal]]:
    """The surplus, shared out among the charges that billed it, the latest first.

    It cannot stay one sum, since a credit note corrects one invoice.
    """
    for charge in sorted(invoiced, key=lambda each: (each.invoice_id, each.id), reverse=True):
        credited = sum((each.amount for each in invoiced if each.corrects_id == charge.id), FREE)
        amount = min(charge.amount + credited, surplus)
        if amount > 0:
            surplus -= amount
            yield charge, amount


def _free_key(owner: str, kind: ChargeKind, settled: Sequence[Settled]) -> str:
    taken = {charge.key for charge in settled}
    number = 1
    while charge_key(owner, kind, number) in taken:
        number += 1
    return charge_key(owner, kind, number)
