"""Deriving charges from done pickups, and from orders that need no trip."""

from collections.abc import Sequence
from datetime import date
from functools import cache, partial
from typing import Any

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import selectinload

from aso.foundation.core import clock
from aso.foundation.core.actor import SYSTEM, Actor
from aso.foundation.core.database import batches, db
from aso.foundation.core.days import each_day
from aso.foundation.steps.kinds import stepped
from aso.money.charges.differences import store_with_differences
from aso.money.charges.keys import charge_key
from aso.money.charges.models import Charge, LapsedOrder
from aso.money.charges.prices import Line, Prices, WorkToPrice
from aso.money.charges.storing import Derived, store_charges
from aso.money.charges.villages.quotas import fee_accounts
from aso.money.charges.villages.tonnes import TonnePrices, wrongly_split
from aso.records.customers.models import Offer
from aso.records.customers.queries import is_served
from aso.records.services.models import Service
from aso.records.villages.models import CustomerFee
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.plans.snapshots import plan_snapshots
from aso.work.usings.models import Using
from aso.work.weighings.ticket_weights import TicketWeight, ticket_weights

# What a pickup's charges are derived from. Plain rows of these are far quicker than ORM objects.
_PICKUP_FACTS = (
    Pickup.id,
    Pickup.customer_id,
    Pickup.pickup_place_id,
    Pickup.service_id,
    Pickup.service_plan_id,
    Pickup.service_using_id,
    Pickup.driver_id,
    Pickup.date,
    Pickup.rule_date,
    Pickup.quantity,
    Pickup.reported_quantity,
    Pickup.weight_kg,
    Pickup.is_express,
    Pickup.is_invoiced,
    Using.price,
)


def charge_pickups(pickup_ids: Sequence[int]) -> None:
    """Those that are done get their charges, and the others lose them. Invoiced charges stay.

    A skip's jobs are charged with their hire, by `skips/deriving.py`.
    """
    for batch in batches(pickup_ids, 5000):
        done = _done_among(batch)
        tonnes = TonnePrices(batch, done)
        weighed_before = tonnes.weighed_days()
        _charge_batch(batch, done, tonnes)
        _push_later_loads(tonnes, weighed_before | tonnes.weighed_days())


def _push_later_loads(tonnes: TonnePrices, days: set[tuple[int, date]]) -> None:
    """A load that uses more or less of a quota moves the point at which later ones cross it."""
    first_days: dict[tuple[int, int], date] = {}
    for customer_id, day in sorted(days):
        first_days.setdefault((customer_id, day.year), day)
    for (customer_id, year), first in first_days.items():
        accounts = tonnes.accounts_of(customer_id)
        last = date(year, 12, 31)
        if any(each.has_quota and each.has_many_loads(first, last) for each in accounts):
            split_days_again.later(SYSTEM, list(each_day(first, last)), customer_id)
        else:
            split_again(SYSTEM, sorted(set(wrongly_split(accounts, first, last))))


@stepped(size=14)
def split_days_again(_: Actor, days: Sequence[date], customer_id: int) -> None:
    accounts = fee_accounts(CustomerFee.customer_id == customer_id)
    split_again(SYSTEM, sorted(set(wrongly_split(accounts, days[0], days[-1]))))


@stepped(size=800)
def split_again(_: Actor, ids: Sequence[int]) -> None:
    """For pickups whose own weights are as they were, so that they push no others."""
    done = _done_among(ids)
    _charge_batch(ids, done, TonnePrices(ids, done))


def _done_among(pickup_ids: Sequence[int]) -> Sequence[Any]:
    return db.session.execute(
        select(*_PICKUP_FACTS)
        .outerjoin(Using, Using.id == Pickup.service_using_id)
        .where(Pickup.id.in_(pickup_ids), is_among(PickupState.DONE), Pickup.skip_hire_id.is_(None))
    ).all()


def _charge_batch(pickup_ids: Sequence[int], done: Sequence[Any], tonnes: TonnePrices) -> None:
    charges = _charges_of_pickups(done, tonnes)
    invoiced_ids = {pickup.id for pickup in done if pickup.is_invoiced}
    if invoiced_ids:
        charges = _without_additions(charges, invoiced_ids)
    store_with_differences(charges, replacing=Charge.pickup_id.in_(pickup_ids))


def _without_additions(charges: Sequence[Derived], invoiced_ids: set[int]) -> list[Derived]:
    """An invoiced pickup gets no new charge, such as a later surcharge, but for its weight."""
    keys = set(db.session.scalars(select(Charge.key).where(Charge.pickup_id.in_(invoiced_ids))))
    return [
        charge
        for charge in charges
        if charge.pickup_id not in invoiced_ids or charge.is_by_ticket or charge.key in keys
    ]


def charge_usings_without_trip(usings: Sequence[Using]) -> None:
    usings = [using for using in usings if not using.is_invoiced]
    prices, services = prices_for(usings)
    lapsed = _note_lapses(usings)
    charges = []
    for using in usings:
        if using.is_cancelled or using.id in lapsed:
            continue
        for line in prices.lines(WorkToPrice.of_order(using, services[using.service_id])):
            charges.append(_charge(f"using:{using.id}", using, line, service_using_id=using.id))
    store_charges(charges, replacing=Charge.service_using_id.in_([using.id for using in usings]))


def derive_again(charges: ColumnElement[bool]) -> None:
    """Bring the charges of these charges' pickups and orders in line with the facts.

    If they are many, that is done in steps after this transaction.
    """
    pickup_ids = set()
    using_ids = set()
    owners = select(Charge.pickup_id, Charge.service_using_id).where(charges)
    for pickup_id, using_id in db.session.execute(owners):
        if pickup_id:
            pickup_ids.add(pickup_id)
        elif using_id:
            using_ids.add(using_id)
    price_pickups(SYSTEM, sorted(pickup_ids))
    price_orders(SYSTEM, sorted(using_ids))


@stepped(size=800)
def price_pickups(_: Actor, ids: Sequence[int]) -> None:
    charge_pickups(ids)


@stepped(size=300)
def price_orders(_: Actor, ids: Sequence[int]) -> None:
    """For those that need no trip."""
    # Locking writes `is_invoiced` past the ORM, so the session's copies may be stale.
    usings = select(Using).where(Using.id.in_(ids)).execution_options(populate_existing=True)
    charge_usings_without_trip(db.session.scalars(usings).all())


def prices_for(work: Sequence[Any]) -> tuple[Prices, dict[int, Service]]:
    """All that is needed to price these pickups or orders, with their services by id."""
    offers = select(Offer).where(Offer.customer_id.in_({item.customer_id for item in work}))
    services = select(Service).where(Service.id.in_({item.service_id for item in work}))
    found = db.session.scalars(
        services.options(selectinload(Service.prices), selectinload(Service.terms))
    )
    return Prices(db.session.scalars(offers)), {service.id: service for service in found}


def _charges_of_pickups(done: Sequence[Any], tonnes: TonnePrices) -> list[Derived]:
    prices, services = prices_for(done)
    plan_ids = {pickup.service_plan_id for pickup in done} - {None}
    plans = plan_snapshots(plan_ids)
    weights = cache(partial(ticket_weights, [pickup.id for pickup in done]))

    def weight_of(pickup_id: int) -> TicketWeight:
        return weights()[pickup_id]

    charges = []
    for pickup in done:
        reported = pickup.reported_quantity
        work = WorkToPrice(
            customer_id=pickup.customer_id,
            service=services[pickup.service_id],
            date=pickup.date,
            quantity=pickup.quantity if reported is None else reported,
            weight_kg=pickup.weight_kg,
            find_weight=partial(weight_of, pickup.id),
            is_express=pickup.is_express,
            own_price=pickup.price,
            plan=plans.get(pickup.service_plan_id),
            rule_date=pickup.rule_date,
        )
        for line in [*prices.lines(work), *tonnes.lines(pickup, work)]:
            charge = _charge(
                f"pickup:{pickup.id}",
                pickup,
                line,
                pickup_id=pickup.id,
                service_using_id=pickup.service_using_id,
                service_plan_id=pickup.service_plan_id,
                driver_id=pickup.driver_id,
                tickets=list(work.weighed.tickets) if line.is_by_ticket else None,
            )
            charges.append(charge)
    return charges


def _charge(owner: str, work: Any, line: Line, **origin: Any) -> Derived:
    return Derived(
        key=charge_key(f"{owner}:{line.part}" if line.part else owner, line.kind),
        kind=line.kind,
        customer_id=work.customer_id,
        pickup_place_id=work.pickup_place_id,
        service_id=work.service_id,
        date=work.date,
        quantity=line.quantity,
        weight_kg=line.weight_kg,
        is_by_ticket=line.is_by_ticket,
        billed_kg=line.billed_kg,
        description=line.description,
        vat_rate=line.vat_rate,
        unit_price=line.unit_price,
        price_source=line.price_source,
        full_amount=line.amount,
        **origin,
    )


def _note_lapses(usings: Sequence[Using]) -> set[int]:
    """An order lapses when it is no longer served before its day.

    Only being served again in time brings it back. Gives the ids of those that are lapsed.
    """
    ids = [using.id for using in usings]
    today = clock.today()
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
