"""A plan's monthly fees.

Once invoiced, they follow the plan by a charge for the difference, in either direction.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from typing import Any

from sqlalchemy import ColumnElement, select

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.money.charges.keys import charge_key
from aso.money.charges.models import Charge, ChargeKind, PriceSource
from aso.money.charges.prices import FREE, MonthlyFee, is_covered_by_fee, monthly_fees, plan_has_fee
from aso.money.charges.storing import Derived, store_charges
from aso.work.pickups.models import Pickup
from aso.work.plans.models import PlanValues

_SETTLED_COLUMNS = (
    Charge.id,
    Charge.key,
    Charge.date,
    Charge.full_amount,
    Charge.invoice_id,
    Charge.corrects_id,
    Charge.former_fee,
    Charge.service_plan_id,
    Charge.month,
)


@dataclass(frozen=True)
class Settled:
    """A charge towards a month's fee that no longer follows it, being invoiced or forgiven."""

    id: int
    key: str
    date: date
    amount: Decimal
    # None if it was forgiven.
    invoice_id: int | None
    corrects_id: int | None
    former_fee: Decimal | None


def charge_monthly_fees(plans: Sequence[PlanValues], since: date = date.min) -> None:
    """The months before that of `since` are neither read nor changed."""
    since = since.replace(day=1)
    settled = _settled_of(plans, since)
    charges = []
    for plan in plans:
        fees = {fee.month: fee for fee in monthly_fees(plan, clock.today(), since)}
        for month in sorted(fees.keys() | settled[plan.id].keys()):
            charges += _open_charges(plan, month, fees.get(month), settled[plan.id][month])
    store_charges(charges, replacing=_is_fee_of(plans, since))


def ids_with_fees(plans: Collection[PlanValues]) -> list[int]:
    """Of those that have a fee, or have been charged one."""
    ids = {plan.id for plan in plans if plan_has_fee(plan)}
    others = [plan.id for plan in plans if plan.id not in ids]
    if others:
        charged = select(Charge.service_plan_id).where(
            Charge.service_plan_id.in_(others), Charge.kind == ChargeKind.MONTHLY_FEE
        )
        ids.update(id for id in db.session.scalars(charged.distinct()) if id)
    return sorted(ids)


def _open_charges(
    plan: PlanValues, month: str, fee: MonthlyFee | None, settled: Sequence[Settled]
) -> list[Derived]:
    """What must still be billed or credited for the month's documents to add up to its fee."""
    invoiced = [charge for charge in settled if charge.invoice_id]
    whole = fee.amount if fee else FREE
    forgiven = sum((_given_up(charge, whole) for charge in settled if not charge.invoice_id), FREE)
    owed = max(whole - forgiven, FREE)
    difference = owed - sum((charge.amount for charge in invoiced), FREE)
    if settled and not difference:
        return []
    charge = Derived(
        key=_free_key(f"plan:{plan.id}:{month}", settled),
        kind=ChargeKind.MONTHLY_FEE,
        customer_id=plan.customer_id,
        pickup_place_id=plan.pickup_place_id,
        service_id=plan.service_id,
        service_plan_id=plan.id,
        date=fee.last_day if fee else max(each.date for each in settled),
        unit_price=difference,
        price_source=PriceSource.PLAN,
        full_amount=difference,
        covered_from=fee.first_day if fee else None,
        covered_to=fee.last_day if fee else None,
        covered_days=fee.days if fee else 0,
        is_difference=bool(settled),
        former_fee=whole - difference if settled else None,
    )
    if difference >= 0:
        return [charge]
    refunds = []
    for corrected, amount in _taken_back(-difference, invoiced):
        refund = replace(
            charge,
            key=_free_key(f"charge:{corrected.id}", settled),
            date=corrected.date,
            unit_price=-amount,
            full_amount=-amount,
            former_fee=whole + amount,
            corrects_id=corrected.id,
        )
        refunds.append(refund)
    return refunds


def _given_up(forgiven: Settled, fee: Decimal) -> Decimal:
    """A forgiven difference counts only as far as the fee still differs.

    Undoing its cause must not make another.
    """
    if forgiven.former_fee is None:
        return forgiven.amount
    least, most = sorted((FREE, forgiven.amount))
    return min(max(fee - forgiven.former_fee, least), most)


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


def _free_key(owner: str, settled: Sequence[Settled]) -> str:
    taken = {charge.key for charge in settled}
    number = 1
    while charge_key(owner, ChargeKind.MONTHLY_FEE, number) in taken:
        number += 1
    return charge_key(owner, ChargeKind.MONTHLY_FEE, number)


def _is_fee_of(plans: Sequence[PlanValues], since: date) -> ColumnElement[bool]:
    of_plans = Charge.service_plan_id.in_([plan.id for plan in plans])
    return of_plans & (Charge.kind == ChargeKind.MONTHLY_FEE) & (Charge.date >= since)


def _settled_of(plans: Sequence[PlanValues], since: date) -> dict[int, dict[str, list[Settled]]]:
    """By plan and month."""
    is_settled = Charge.invoice_id.is_not(None) | Charge.is_forgiven
    fees = db.session.execute(select(*_SETTLED_COLUMNS).where(_is_fee_of(plans, since), is_settled))
    found: dict[int, dict[str, list[Settled]]] = defaultdict(lambda: defaultdict(list))
    for row in [*fees, *_invoiced_singly(plans, since)]:
        settled = Settled(
            id=row.id,
            key=row.key,
            date=row.date,
            amount=row.full_amount,
            invoice_id=row.invoice_id,
            corrects_id=row.corrects_id,
            former_fee=row.former_fee,
        )
        found[row.service_plan_id][row.month].append(settled)
    return found


def _invoiced_singly(plans: Sequence[PlanValues], since: date) -> list[Any]:
    """A pickup that was invoiced before a fee came to cover it counts towards that fee."""
    with_fees = {plan.id: plan for plan in plans if plan_has_fee(plan)}
    if not with_fees:
        return []
    rows = db.session.execute(
        select(*_SETTLED_COLUMNS, Pickup.rule_date)
        .join(Pickup, Pickup.id == Charge.pickup_id)
        .where(
            Charge.service_plan_id.in_(with_fees),
            Charge.kind == ChargeKind.SERVICE,
            Charge.date >= since,
            Charge.amount > FREE,
            Charge.invoice_id.is_not(None),
        )
    )
    return [
        row
        for row in rows
        if is_covered_by_fee(with_fees[row.service_plan_id], row.date, row.rule_date)
    ]
