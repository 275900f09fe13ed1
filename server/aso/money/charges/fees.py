"""A plan's monthly fees.

Once invoiced, they follow the plan by a charge for the difference, in either direction.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, select

from aso.foundation.core.database import db
from aso.money.charges.billing_days import BillingDays, has_periods
from aso.money.charges.differences import IS_SETTLED, SETTLED_COLUMNS, Settled, open_charges
from aso.money.charges.keys import charge_key
from aso.money.charges.models import PLAN_MONTH_KINDS, Charge, ChargeKind, PriceSource
from aso.money.charges.prices import FREE, MonthlyFee, is_covered_by_fee, monthly_fees, plan_has_fee
from aso.money.charges.storing import Derived, store_charges
from aso.money.charges.villages.inhabitants import charge_inhabitants, is_by_inhabitants
from aso.work.pickups.models import Pickup
from aso.work.plans.models import PlanValues

_COLUMNS = (*SETTLED_COLUMNS, Charge.service_plan_id, Charge.month)


def charge_monthly_fees(plans: Sequence[PlanValues], since: date = date.min) -> None:
    """The months before that of `since` are neither read nor changed.

    A plan with periods is derived from the start of that year, since a period has one billing day.
    """
    _charge_fees([plan for plan in plans if not has_periods(plan)], since.replace(day=1))
    _charge_fees([plan for plan in plans if has_periods(plan)], since.replace(month=1, day=1))


def _charge_fees(plans: Sequence[PlanValues], since: date) -> None:
    if not plans:
        return
    billing_days = BillingDays(plans, ChargeKind.MONTHLY_FEE, since)
    settled = _settled_of(plans, since)
    charges = []
    for plan in plans:
        through = billing_days.last_day_to_derive(plan)
        fees = {fee.month: fee for fee in monthly_fees(plan, through, since)}
        for month in sorted(fees.keys() | settled[plan.id].keys()):
            charges += _open_charges(plan, month, fees.get(month), settled[plan.id][month])
    store_charges(billing_days.assign(charges), replacing=_is_fee_of(plans, since))
    charge_inhabitants(plans, since)


def ids_with_fees(plans: Collection[PlanValues]) -> list[int]:
    """Of those that owe something by the month, or have been charged so."""
    ids = {plan.id for plan in plans if plan_has_fee(plan) or is_by_inhabitants(plan)}
    others = [plan.id for plan in plans if plan.id not in ids]
    if others:
        charged = select(Charge.service_plan_id).where(
            Charge.service_plan_id.in_(others), Charge.kind.in_(PLAN_MONTH_KINDS)
        )
        ids.update(id for id in db.session.scalars(charged.distinct()) if id)
    return sorted(ids)


def _open_charges(
    plan: PlanValues, month: str, fee: MonthlyFee | None, settled: Sequence[Settled]
) -> list[Derived]:
    """What must still be billed or credited for the month's documents to add up to its fee."""
    amount = fee.amount if fee else FREE
    whole = Derived(
        key=charge_key(f"plan:{plan.id}:{month}", ChargeKind.MONTHLY_FEE),
        kind=ChargeKind.MONTHLY_FEE,
        customer_id=plan.customer_id,
        pickup_place_id=plan.pickup_place_id,
        service_id=plan.service_id,
        service_plan_id=plan.id,
        date=fee.last_day if fee else max(each.date for each in settled),
        unit_price=amount,
        price_source=PriceSource.PLAN,
        full_amount=amount,
        covered_from=fee.first_day if fee else None,
        covered_to=fee.last_day if fee else None,
        covered_days=fee.days if fee else 0,
    )
    return open_charges(whole, settled)


def _is_fee_of(plans: Sequence[PlanValues], since: date) -> ColumnElement[bool]:
    of_plans = Charge.service_plan_id.in_([plan.id for plan in plans])
    return of_plans & (Charge.kind == ChargeKind.MONTHLY_FEE) & (Charge.date >= since)


def _settled_of(plans: Sequence[PlanValues], since: date) -> dict[int, dict[str, list[Settled]]]:
    """By plan and month."""
    fees = db.session.execute(select(*_COLUMNS).where(_is_fee_of(plans, since), IS_SETTLED))
    found: dict[int, dict[str, list[Settled]]] = defaultdict(lambda: defaultdict(list))
    for row in [*fees, *_invoiced_singly(plans, since)]:
        found[row.service_plan_id][row.month].append(Settled.of(row))
    return found


def _invoiced_singly(plans: Sequence[PlanValues], since: date) -> list[Any]:
    """A pickup that was invoiced before a fee came to cover it counts towards that fee."""
    with_fees = {plan.id: plan for plan in plans if plan_has_fee(plan)}
    if not with_fees:
        return []
    rows = db.session.execute(
        select(*_COLUMNS, Pickup.rule_date)
        .join(Pickup, Pickup.id == Charge.pickup_id)
        .where(
            Charge.service_plan_id.in_(with_fees),
            Charge.kind == ChargeKind.SERVICE,
            Charge.date >= since,
            Charge.amount != FREE,
            Charge.invoice_id.is_not(None),
        )
    )
    return [
        row
        for row in rows
        if is_covered_by_fee(with_fees[row.service_plan_id], row.date, row.rule_date)
    ]
