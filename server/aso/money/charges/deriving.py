"""Deriving charges from done pickups, and from orders that need no trip."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from aso.foundation.core import clock
from aso.foundation.core.database import batches, db
from aso.money.charges.models import Charge, LapsedOrder
from aso.money.charges.prices import Job, Line, Prices
from aso.money.charges.storing import Derived, store_charges
from aso.records.customers.models import WORK_FIELDS, Offer
from aso.records.customers.queries import is_served
from aso.records.services.models import Service
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.plans.models import Plan
from aso.work.usings.models import Using

_PICKUP_FACTS = (
    *WORK_FIELDS,
    *("id", "rule_date", "date", "quantity", "reported_quantity", "weight_kg", "is_express"),
    *("service_plan_id", "service_using_id", "driver_id"),
)


def charge_pickups(pickup_ids: Sequence[int]) -> None:
    for asked in batches(pickup_ids, 5000):
        batch = db.session.scalars(
            select(Pickup.id).where(Pickup.id.in_(asked), ~Pickup.is_invoiced)
        ).all()
        facts = select(*(getattr(Pickup, name) for name in _PICKUP_FACTS), Using.price)
        facts = facts.outerjoin(Using, Using.id == Pickup.service_using_id)
        done = db.session.execute(
            facts.where(Pickup.id.in_(batch), is_among(PickupState.DONE))
        ).all()
        store_charges(_charges_of_pickups(done), Charge.pickup_id.in_(batch))


def charge_usings_without_trip(usings: Sequence[Using]) -> None:
    usings = [using for using in usings if not using.is_invoiced]
    prices, services = prices_for(usings)
    lapsed = _note_lapses(usings)
    charges = []
    for using in usings:
        if using.is_cancelled or using.id in lapsed:
            continue
        job = Job(
            customer_id=using.customer_id,
            service=services[using.service_id],
            date=using.date,
            quantity=using.quantity,
            is_express=using.is_express,
            own_price=using.price,
        )
        for line in prices.lines(job):
            charges.append(_charge(f"using:{using.id}", using, line, service_using_id=using.id))
    store_charges(charges, Charge.service_using_id.in_([using.id for using in usings]))


def prices_for(work: Sequence[Any]) -> tuple[Prices, dict[int, Service]]:
    offers = select(Offer).where(Offer.customer_id.in_({item.customer_id for item in work}))
    services = select(Service).where(Service.id.in_({item.service_id for item in work}))
    found = db.session.scalars(
        services.options(selectinload(Service.prices), selectinload(Service.terms))
    )
    return Prices(db.session.scalars(offers)), {service.id: service for service in found}


def _charges_of_pickups(done: Sequence[Any]) -> list[Derived]:
    prices, services = prices_for(done)
    plan_ids = {pickup.service_plan_id for pickup in done} - {None}
    plans = {
        plan.id: plan for plan in db.session.scalars(select(Plan).where(Plan.id.in_(plan_ids)))
    }
    charges = []
    for pickup in done:
        job = Job(
            customer_id=pickup.customer_id,
            service=services[pickup.service_id],
            date=pickup.date,
            quantity=pickup.quantity
            if pickup.reported_quantity is None
            else pickup.reported_quantity,
            weight_kg=pickup.weight_kg,
            is_express=pickup.is_express,
            own_price=pickup.price,
            plan=plans.get(pickup.service_plan_id),
            rule_date=pickup.rule_date,
        )
        for line in prices.lines(job):
            charge = _charge(
                f"pickup:{pickup.id}",
                pickup,
                line,
                pickup_id=pickup.id,
                service_using_id=pickup.service_using_id,
                service_plan_id=pickup.service_plan_id,
                driver_id=pickup.driver_id,
            )
            charges.append(charge)
    return charges


def _charge(owner: str, work: Any, line: Line, **origin: Any) -> Derived:
    return Derived(
        key=f"{owner}:{line.kind}",
        kind=line.kind,
        customer_id=work.customer_id,
        pickup_place_id=work.pickup_place_id,
        service_id=work.service_id,
        date=work.date,
        quantity=line.quantity,
        weight_kg=line.weight_kg,
        unit_price=line.unit_price,
        price_source=line.price_source,
        full_amount=line.amount,
        **origin,
    )


def _note_lapses(usings: Sequence[Using]) -> set[int]:
    """An order lapses when it is no longer served before its day.

    Only being served again in time brings it back.
    """
    ids, today = [using.id for using in usings], clock.today()
    served = set(db.session.scalars(select(Using.id).where(Using.id.in_(ids), is_served(Using))))
    known = db.session.scalars(select(LapsedOrder).where(LapsedOrder.service_using_id.in_(ids)))
    lapses = {lapse.service_using_id: lapse for lapse in known}
    for using in usings:
        lapse = lapses.get(using.id)
        if using.id in served:
            # Giving it another day is ordering it anew.
            if lapse and (using.date >= today or using.date != lapse.date):
                db.session.delete(lapses.pop(using.id))
        elif lapse or using.date > today:
            lapses[using.id] = db.session.merge(
                LapsedOrder(service_using_id=using.id, date=using.date)
            )
    return set(lapses)
