"""What an order costs: its charges once it has any, and until then what it will be charged."""

from collections import defaultdict
from collections.abc import Sequence

from marshmallow import fields
from sqlalchemy import select

from aso.foundation.core.database import batches, db
from aso.foundation.core.scope import unscoped
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.fields import Many, Whole
from aso.foundation.web.schemas import Data, Schema
from aso.money.charges.deriving import prices_for
from aso.money.charges.models import Charge, ChargeKind
from aso.money.charges.prices import FREE, Job, Line
from aso.money.charges.schemas import QuoteSchema
from aso.work.pickups.models import Pickup, PickupState
from aso.work.plans.models import Plan
from aso.work.usings.costs import OrderCost
from aso.work.usings.models import Using


class OrderCostRequestSchema(Schema):
    id = Many(Whole(), required=True)


class OrderCostSchema(QuoteSchema):
    id = fields.Integer()
    is_charged = fields.Boolean()


class OrderCostApi(Api):
    resource_name = "orderCosts"

    @endpoint("GET", takes=OrderCostRequestSchema, gives=OrderCostSchema, many=True)
    def read(self, data: Data) -> list[OrderCost]:
        """For `filter={"id": […]}` of orders.

        One that was cancelled or failed, and has no charge, is left out.
        """
        visible_ids = db.session.scalars(select(Using.id).where(Using.id.in_(data["id"]))).all()
        return list(costs_of_orders(visible_ids).values())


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
    lines = {}
    for order, plan in rows:
        job = Job(
            customer_id=order.customer_id,
            service=services[order.service_id],
            date=order.date,
            quantity=order.quantity,
            is_express=order.is_express,
            own_price=order.price,
            plan=plan,
        )
        lines[order.id] = prices.lines(job)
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
        )
        lines[charge.service_using_id or 0].append(line)
    return lines


def _add_up(order_id: int, lines: Sequence[Line], is_charged: bool) -> OrderCost:
    work = next((line for line in lines if line.kind == ChargeKind.SERVICE), lines[0])
    amounts = [line.amount for line in lines if line.amount is not None]
    return OrderCost(
        id=order_id,
        unit_price=work.unit_price,
        price_source=work.price_source,
        express_surcharge=sum(
            (line.amount or FREE for line in lines if line.kind == ChargeKind.EXPRESS), FREE
        ),
        total=sum(amounts, FREE) if len(amounts) == len(lines) else None,
        is_charged=is_charged,
    )
