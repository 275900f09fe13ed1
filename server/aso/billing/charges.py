"""Deriving charges from done pickups, usings without a trip, and plans' months."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from sqlalchemy import ColumnElement, delete, insert, select, update
from sqlalchemy.orm import selectinload

from aso.billing.models import DERIVED_KINDS, MONTHLY_FEE, Charge, Waiver
from aso.billing.prices import FREE, Job, Line, Prices, monthly_fees
from aso.core import clock
from aso.core.database import batches, db
from aso.core.signals import AvailabilityChanged, PriceChanged, availability_changed, price_changed
from aso.customers.models import WORK_FIELDS, Offer
from aso.customers.queries import depends_on, is_served
from aso.pickups.changes import PickupsChanged, pickups_changed
from aso.pickups.models import DONE, Pickup, is_among
from aso.plans.models import Plan
from aso.plans.reconcile import PlansReconciled, plans_reconciled
from aso.services.models import Service
from aso.usings.actions import UsingChanged, using_changed
from aso.usings.models import Using

Row = dict[str, Any]
_PICKUP_FACTS = (
    *WORK_FIELDS,
    *("id", "rule_date", "date", "quantity", "reported_quantity", "weight_kg", "is_express"),
    *("service_plan_id", "service_using_id", "driver_id"),
)


def charge_pickups(pickup_ids: Sequence[int]) -> None:
    for asked in batches(pickup_ids, 5000):
        batch = db.session.scalars(select(Pickup.id).where(Pickup.id.in_(asked), ~Pickup.is_invoiced)).all()
        facts = select(*(getattr(Pickup, name) for name in _PICKUP_FACTS), Using.price)
        facts = facts.outerjoin(Using, Using.id == Pickup.service_using_id)
        done = db.session.execute(facts.where(Pickup.id.in_(batch), is_among(DONE))).all()
        prices, services = prices_for(done)
        of_these = Plan.id.in_({pickup.service_plan_id for pickup in done} - {None})
        plans = {plan.id: plan for plan in db.session.scalars(select(Plan).where(of_these))}
        rows = []
        for pickup in done:
            job = Job(
                pickup.customer_id,
                services[pickup.service_id],
                pickup.date,
                pickup.quantity if pickup.reported_quantity is None else pickup.reported_quantity,
                pickup.weight_kg,
                pickup.is_express,
                pickup.price,
                plans.get(pickup.service_plan_id),
                pickup.rule_date,
            )
            source = {"pickup_id": pickup.id, "service_using_id": pickup.service_using_id}
            source |= {"service_plan_id": pickup.service_plan_id, "driver_id": pickup.driver_id}
            rows += [_row(f"pickup:{pickup.id}", pickup, job.date, line, source) for line in prices.lines(job)]
        _store(rows, Charge.pickup_id.in_(batch))


def charge_usings_without_trip(usings: Sequence[Using]) -> None:
    usings = [using for using in usings if not using.is_invoiced]
    prices, services = prices_for(usings)
    rows = []
    lapsed = select(Using.id).where(Using.id.in_([using.id for using in usings]), Using.date > clock.today())
    withdrawn = set(db.session.scalars(lapsed.where(~is_served(Using))))
    for using in (using for using in usings if not using.is_cancelled and using.id not in withdrawn):
        service = services[using.service_id]
        job = Job(using.customer_id, service, using.date, using.quantity, None, using.is_express, using.price)
        source = {"service_using_id": using.id}
        rows += [_row(f"using:{using.id}", using, using.date, line, source) for line in prices.lines(job)]
    _store(rows, Charge.service_using_id.in_([using.id for using in usings]))


def charge_monthly_fees(plans: Sequence[Plan]) -> None:
    """Where a month is invoiced in part, what is left of its fee is a charge of its own."""
    with_fees = {plan.id: plan for plan in plans if any(terms.monthly_fee is not None for terms in plan.terms)}
    billed, paid_singly = _invoiced_of(with_fees)
    rows = []
    for plan in with_fees.values():
        for day, fee in monthly_fees(plan, clock.today(), paid_singly[plan.id]):
            month = f"plan:{plan.id}:{day:%Y-%m}"
            earlier = billed[plan.id, f"{day:%Y-%m}"]
            owners = (month, *(f"{month}:{number}" for number in range(2, len(earlier) + 2)))
            owner = next(owner for owner in owners if f"{owner}:{MONTHLY_FEE}" not in earlier)
            if (left := fee - sum(earlier.values())) > 0 or not earlier:
                rows.append(_row(owner, plan, day, Line(MONTHLY_FEE, left, "plan", left), {"service_plan_id": plan.id}))
    _store(rows, Charge.service_plan_id.in_([plan.id for plan in plans]) & (Charge.kind == MONTHLY_FEE))


def _invoiced_of(plans: dict[int, Plan]) -> tuple[dict[tuple[int, str], dict[str, Decimal]], dict[int, list[date]]]:
    """Invoiced fees by plan, month and key; and the days of pickups that were invoiced before a fee covered them."""
    fees: dict[tuple[int, str], dict[str, Decimal]] = defaultdict(dict)
    days: dict[int, list[date]] = defaultdict(list)
    invoiced = select(Charge.service_plan_id, Charge.kind, Charge.month, Charge.key, Charge.date, Charge.amount).where(
        Charge.service_plan_id.in_(plans),
        Charge.invoice_id.is_not(None),
        Charge.service_using_id.is_(None),
        Charge.amount > FREE,
    )
    for row in db.session.execute(invoiced) if plans else ():
        if row.kind == MONTHLY_FEE:
            fees[row.service_plan_id, row.month][row.key] = row.amount
        elif plans[row.service_plan_id].fee_on(row.date) is not None:
            days[row.service_plan_id].append(row.date)
    return fees, days


def prices_for(work: Sequence[Any]) -> tuple[Prices, dict[int, Service]]:
    offers = select(Offer).where(Offer.customer_id.in_({item.customer_id for item in work}))
    services = select(Service).where(Service.id.in_({item.service_id for item in work}))
    found = db.session.scalars(services.options(selectinload(Service.prices), selectinload(Service.terms)))
    return Prices(db.session.scalars(offers)), {service.id: service for service in found}


def _row(owner: str, work: Any, day: date, line: Line, source: Row) -> Row:
    unset = dict.fromkeys(("pickup_id", "service_using_id", "service_plan_id", "driver_id"))
    identity = {"key": f"{owner}:{line.kind}", "date": day, "month": f"{day:%Y-%m}", "full_amount": line.amount}
    return unset | source | identity | vars(line) | {name: getattr(work, name) for name in WORK_FIELDS}


def _store(wanted: Sequence[Row], replacing: ColumnElement[bool]) -> None:
    """Make the charges that match `replacing` equal `wanted`, writing only what differs. Invoiced ones stay."""
    replacing &= Charge.kind.in_(DERIVED_KINDS)
    stored = {row["key"]: row for row in db.session.execute(select(Charge.__table__).where(replacing)).mappings()}
    new, changed = [], []
    for row in wanted:
        if (old := stored.pop(row["key"], None)) is None:
            new.append(row)
            continue
        row |= {"amount": FREE} if old["is_waived"] else {}
        if not old["invoice_id"] and any(old[name] != value for name, value in row.items()):
            changed.append(row | {"id": old["id"], "version": old["version"] + 1})
    for gone in (gone for gone in stored.values() if gone["is_waived"]):
        db.session.merge(Waiver(key=gone["key"], reason=gone["reason"]))
    for batch in batches([row["id"] for row in stored.values() if not row["invoice_id"]]):
        db.session.execute(delete(Charge).where(Charge.id.in_(batch)))
    if new:
        reasons = {waiver.key: waiver.reason for waiver in db.session.scalars(select(Waiver))}
        for row in new:
            row |= {"is_waived": row["key"] in reasons, "reason": reasons.get(row["key"])}
            row |= {"amount": FREE} if row["is_waived"] else {}
        if revived := [row["key"] for row in new if row["is_waived"]]:
            db.session.execute(delete(Waiver).where(Waiver.key.in_(revived)))
        db.session.execute(insert(Charge).execution_options(render_nulls=True), new)
    if changed:
        db.session.execute(update(Charge), changed)


@pickups_changed.listen
def _follow_pickups(news: PickupsChanged) -> None:
    charge_pickups([after.id for before, after in news.changes if DONE in (before.state, after.state)])


@using_changed.listen
def _follow_using(news: UsingChanged) -> None:
    if news.using.pickup is None:
        charge_usings_without_trip([news.using])
    elif news.using.pickup.state == DONE:
        charge_pickups([news.using.pickup.id])


@availability_changed.listen_in_batches
def _follow_availability(batch: Sequence[AvailabilityChanged]) -> None:
    if (affected := depends_on(Using, [news.record for news in batch])) is not None:
        without_trip = select(Using).where(affected, Using.state.is_(None), Using.date > clock.today())
        charge_usings_without_trip(db.session.scalars(without_trip).all())


@plans_reconciled.listen
def _follow_plans(news: PlansReconciled) -> None:
    charge_monthly_fees(news.plans)


@price_changed.listen_in_batches
def _follow_prices(changes: Sequence[PriceChanged]) -> None:
    """Of many changes, it may derive more charges than they reach, which does no harm."""
    where = [Charge.invoice_id.is_(None), Charge.date >= min(news.since or date.min for news in changes)]
    for column, ids in (
        (Charge.service_id, {news.service_id for news in changes}),
        (Charge.customer_id, {news.customer_id for news in changes}),
        (Charge.service_plan_id, {news.plan_id for news in changes}),
    ):
        where += [] if None in ids else [column.in_(ids)]
    owners = db.session.execute(select(Charge.pickup_id, Charge.service_using_id).distinct().where(*where)).all()
    charge_pickups([pickup_id for pickup_id, _ in owners if pickup_id])
    for batch in batches([using_id for pickup_id, using_id in owners if using_id and not pickup_id]):
        charge_usings_without_trip(db.session.scalars(select(Using).where(Using.id.in_(batch))).all())
