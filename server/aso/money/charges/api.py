from collections.abc import Sequence

from sqlalchemy import func, select

from aso.foundation.core.database import db
from aso.foundation.web.api import Api, Own, endpoint
from aso.foundation.web.collection import Collection
from aso.foundation.web.fields import AnyDay
from aso.foundation.web.listing import Filter, flag, period_filters, requested_filter
from aso.money.charges import adjustments, schemas
from aso.money.charges.failed_trips import FailedTrip, failed_trips
from aso.money.charges.models import Charge
from aso.money.charges.order_costs import costs_of_orders
from aso.money.charges.prices import FREE
from aso.money.charges.queries import AWAITS_WEIGHING, BILLING_DAY, is_billable
from aso.work.pickups.models import Pickup
from aso.work.usings.costs import OrderCost
from aso.work.usings.models import Using


class ChargeApi(Collection[Charge]):
    resource_name = "charges"
    model = Charge
    schema = schemas.ChargeSchema
    default_sort = ("date", "ASC")
    searched_relations = ("customer", "pickup_place", "service")
    filters = {
        **period_filters(Charge.date),
        "billedFrom": Filter(AnyDay(), lambda day: day <= BILLING_DAY),
        "billedTo": Filter(AnyDay(), lambda day: day >= BILLING_DAY),
        "isUnpriced": flag(lambda: Charge.amount.is_(None)),
        "isUnweighed": flag(lambda: AWAITS_WEIGHING),
        "isInvoiced": flag(lambda: Charge.invoice_id.is_not(None)),
        "isNegative": flag(lambda: func.coalesce(Charge.amount, 0) < 0),
    }

    office_filters = {
        "hasDriver": flag(lambda: Charge.driver_id.is_not(None)),
        "isBillable": flag(lambda: is_billable() & Charge.corrects_id.is_(None)),
    }

    @endpoint("GET", "/total", gives=schemas.ChargeTotalSchema)
    def total(self) -> schemas.ChargeTotal:
        """What all that match the list's filters come to."""
        sums = select(func.count(Charge.id), func.count(Charge.amount), func.sum(Charge.amount))
        matching = sums.where(*self.conditions(requested_filter()))
        count, priced_count, amount = db.session.execute(matching).one()
        return schemas.ChargeTotal(
            count=count, amount=amount or FREE, unpriced_count=count - priced_count
        )

    @endpoint(
        "GET", "/failedTrips", takes=schemas.TripRequestSchema, gives=schemas.TripSchema, many=True
    )
    def list_failed_trips(self, data: schemas.TripRequest) -> Sequence[FailedTrip]:
        return failed_trips(db.session.get_one(Pickup, data.pickup_id))

    @endpoint("POST", takes=schemas.ManualChargeSchema, gives=Own, status=201)
    def create(self, data: adjustments.ManualCharge) -> Charge:
        """Adds a line by hand."""
        return adjustments.add_line(data)

    @endpoint("POST", "/failedTrip", takes=schemas.FailedTripSchema, gives=Own, status=201)
    def charge_failed_trip(self, data: schemas.FailedTripRequest) -> Charge:
        pickup = db.session.get_one(Pickup, data.pickup_id)
        return adjustments.charge_failed_trip(pickup, data.unit_price, data.reason)

    @endpoint("POST", "/<int:id>/waive", takes=schemas.WaiverSchema, gives=Own)
    def waive(self, id: int, data: schemas.WaiverRequest) -> Charge:
        charge = self.find(id)
        adjustments.set_waived(charge, data.is_waived, data.reason)
        return charge

    @endpoint("POST", "/<int:id>/correct", takes=schemas.CorrectionSchema, gives=Own)
    def correct(self, id: int, data: adjustments.Correction) -> Charge:
        """Corrects a charge that was added by hand, or the quantity or weight of the pickup or
        order behind one.
        """
        charge = self.find(id)
        adjustments.correct(self.actor, charge, data)
        return charge


class OrderCostApi(Api):
    resource_name = "orderCosts"

    @endpoint("GET", takes=schemas.OrderCostRequestSchema, gives=schemas.OrderCostSchema, many=True)
    def read(self, data: schemas.OrderCostRequest) -> list[OrderCost]:
        """For `filter={"id": […]}` of orders.

        One that was cancelled or failed, and has no charge, is left out.
        """
        visible_ids = db.session.scalars(select(Using.id).where(Using.id.in_(data.id))).all()
        return list(costs_of_orders(visible_ids).values())
