"""What an order costs: its charges once it has any, and until then what it will be charged."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import batches, db
from aso.foundation.core.geography import Point
from aso.foundation.core.scope import unscoped
from aso.money.charges.deriving import prices_for
from aso.money.charges.models import VILLAGE_KINDS, Charge, ChargeKind
from aso.money.charges.prices import FREE, Line, WorkToPrice
from aso.money.charges.villages.quotas import fee_accounts
from aso.money.charges.villages.tonnes import awaited_lines
from aso.records.villages.models import CustomerFee
from aso.work.pickups.models import Pickup, PickupState
from aso.work.plans.models import Plan
from aso.work.usings.costs import OrderCost
from aso.work.usings.models import Using
from aso.work.usings.queries import on_call_plan


@dataclass(frozen=True, kw_only=True)
class QuoteRequest:
    service_id: int
    quantity: Decimal
    is_express: bool
    # The caller's own by default.
    customer_id: int | None = None
    pickup_place_id: int | None = None
    # Today by default.
    date: dt.date | None = None
    # Of a place that is not stored yet.
    lat: float | None = None
    lon: float | None = None

    @property
    def point(self) -> Point | None:
        return None if self.lat is None or self.lon is None else (self.lat, self.lon)


def quote(actor: Actor, request: QuoteRequest) -> OrderCost:
    """What an order would cost. It is never stored, so the answer's id is 0."""
    order = Using(
        customer_id=request.customer_id or actor.customer_id,
        pickup_place_id=request.pickup_place_id,
        service_id=request.service_id,
        date=request.date or clock.today(),
        quantity=request.quantity,
        is_express=request.is_express,
    )
    with unscoped():
        prices, services = prices_for([order])
    service = services[order.service_id]
    plan = on_call_plan(order, order.date) if service.needs_pickup else None
    work = WorkToPrice.of_order(order, service, plan)
    accounts = fee_accounts(CustomerFee.customer_id == order.customer_id)
    return _add_up(0, prices.lines(work) + awaited_lines(work, accounts), is_charged=False)


@unscoped()
def costs_of_orders(order_ids: Sequence[int]) -> dict[int, OrderCost]:
    costs = {}
    for batch in batches(order_ids):
        for id, lines in _expected_lines(batch).items():
            costs[id] = _add_up(id, lines, is_charged=False)
        for id, lines in _charged_lines(batch).items():
            costs[id] = _add_up(id, lines, is_charged=True)
    return costs


def _expected_lines(order_ids: Sequence[int]) -> dict[int, list[Line]]:
    awaited = (
        select(Using, Plan)
        .join(Pickup, Pickup.service_using_id == Using.id)
        .outerjoin(Plan, Plan.id == Pickup.service_plan_id)
        .where(Using.id.in_(order_ids), Using.state == PickupState.PLANNED, ~Pickup.is_withdrawn)
    )
    rows = db.session.execute(awaited).all()
    prices, services = prices_for([order for order, _ in rows])
    accounts = fee_accounts(CustomerFee.customer_id.in_({order.customer_id for order, _ in rows}))
    lines = {}
    for order, plan in rows:
        work = WorkToPrice.of_order(order, services[order.service_id], plan)
        lines[order.id] = prices.lines(work) + awaited_lines(work, accounts)
    return lines


def _charged_lines(order_ids: Sequence[int]) -> dict[int, list[Line]]:
    charges = select(Charge).where(Charge.service_using_id.in_(order_ids)).order_by(Charge.id)
    lines: dict[int, list[Line]] = defaultdict(list)
    for charge in db.session.scalars(charges):
        line = Line(
            kind=charge.kind,
            unit_price=charge.unit_price,
            price_source=charge.price_source,
            amount=charge.amount,
            is_by_ticket=charge.is_by_ticket,
        )
        lines[charge.service_using_id or 0].append(line)
    return lines


def _add_up(order_id: int, lines: Sequence[Line], is_charged: bool) -> OrderCost:
    work = next((line for line in lines if line.kind == ChargeKind.SERVICE), lines[0])
    tonnes = [line for line in lines if line.kind in VILLAGE_KINDS and line.amount is None]
    amounts = [line.amount for line in lines if line.amount is not None]
    surcharges = [line.amount or FREE for line in lines if line.kind == ChargeKind.EXPRESS]
    return OrderCost(
        id=order_id,
        unit_price=work.unit_price,
        price_source=work.price_source,
        express_surcharge=sum(surcharges, FREE),
        total=sum(amounts, FREE) if len(amounts) + len(tonnes) == len(lines) else None,
        is_charged=is_charged,
        is_by_ticket=work.is_by_ticket,
        is_plus_tonnes=bool(tonnes),
    )
