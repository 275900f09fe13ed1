from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from sqlalchemy import func, select

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.events import gathering
from aso.foundation.core.scope import unscoped
from aso.foundation.web.api import Api, Own, endpoint
from aso.foundation.web.collection import Collection
from aso.foundation.web.listing import flag, period_filters, requested_filter
from aso.foundation.web.resource import Resource
from aso.foundation.web.schemas import Data
from aso.money.charges import adjustments, raising, schemas
from aso.money.charges.deriving import prices_for
from aso.money.charges.failed_trips import FailedTrip, failed_trips
from aso.money.charges.models import Charge
from aso.money.charges.prices import FREE, Job
from aso.money.charges.queries import is_billable
from aso.money.charges.reach import RESOURCE_OF_CHANGE, Change, Reach, reach_of, reach_of_rise
from aso.records.customers.api import OfferApi
from aso.records.services.api import ServiceApi
from aso.work.pickups.models import Pickup
from aso.work.plans.api import PlanApi
from aso.work.usings.models import Using
from aso.work.usings.queries import on_call_plan

_PRICED: dict[str, tuple[type[Resource[Any]], raising.PricedKind[Any]]] = {
    "services": (ServiceApi, raising.SERVICES),
    "offers": (OfferApi, raising.OFFERS),
    "servicePlans": (PlanApi, raising.PLANS),
}


class ChargeApi(Collection[Charge]):
    resource_name = "charges"
    model = Charge
    schema = schemas.ChargeSchema
    default_sort = ("date", "ASC")
    searched_relations = ("customer", "pickup_place", "service")
    filters = {
        **period_filters(Charge.date),
        "isUnpriced": flag(lambda: Charge.amount.is_(None)),
        "isInvoiced": flag(lambda: Charge.invoice_id.is_not(None)),
        "isNegative": flag(lambda: func.coalesce(Charge.amount, 0) < 0),
    }

    office_filters = {
        "hasDriver": flag(lambda: Charge.driver_id.is_not(None)),
        "isBillable": flag(lambda: is_billable() & Charge.corrects_id.is_(None)),
    }

    @endpoint("GET", "/total", gives=schemas.ChargeTotalSchema)
    def total(self) -> Data:
        """What all that match the list's filters come to."""
        sums = select(func.count(Charge.id), func.count(Charge.amount), func.sum(Charge.amount))
        count, priced, amount = db.session.execute(
            sums.where(*self.conditions(requested_filter()))
        ).one()
        return {"count": count, "amount": amount or FREE, "unpriced_count": count - priced}

    @endpoint(
        "GET", "/failedTrips", takes=schemas.TripRequestSchema, gives=schemas.TripSchema, many=True
    )
    def list_failed_trips(self, data: Data) -> Sequence[FailedTrip]:
        return failed_trips(db.session.get_one(Pickup, data["pickup_id"]))

    @endpoint("POST", takes=schemas.ManualChargeSchema, gives=Own, status=201)
    def create(self, data: Data) -> Charge:
        """Adds a line by hand."""
        return adjustments.add_line(data)

    @endpoint("POST", "/failedTrip", takes=schemas.FailedTripSchema, gives=Own, status=201)
    def charge_failed_trip(self, data: Data) -> Charge:
        pickup = db.session.get_one(Pickup, data["pickup_id"])
        return adjustments.charge_failed_trip(pickup, data["unit_price"], data["reason"])

    @endpoint("POST", "/<int:id>/waive", takes=schemas.WaiverSchema, gives=Own)
    def waive(self, id: int, data: Data) -> Charge:
        charge = self.find(id)
        adjustments.set_waived(charge, data["is_waived"], data["reason"])
        return charge

    @endpoint("POST", "/<int:id>/correct", takes=schemas.CorrectionSchema, gives=Own)
    def correct(self, id: int, data: Data) -> Charge:
        """Corrects a charge that was added by hand, or the quantity or weight of the pickup or
        order behind one.
        """
        charge, reason = self.find(id), data.pop("reason")
        adjustments.correct(self.actor, charge, data, reason)
        return charge


class PriceApi(Api):
    resource_name = "prices"

    @endpoint("GET", "/quote", takes=schemas.QuoteRequestSchema, gives=schemas.QuoteSchema)
    def quote(self, data: Data) -> Data:
        """What an order would cost."""
        order = Using(**{"customer_id": self.actor.customer_id, "date": clock.today()} | data)
        with unscoped():
            prices, services = prices_for([order])
        service = services[order.service_id]
        plan = on_call_plan(order, order.date) if service.needs_pickup else None
        job = Job(
            order.customer_id,
            service,
            order.date,
            order.quantity,
            is_express=order.is_express,
            plan=plan,
        )
        work, *extras = prices.lines(job)
        surcharge = sum((line.amount or FREE for line in extras), FREE)
        return {
            "unit_price": work.unit_price,
            "price_source": work.price_source,
            "express_surcharge": surcharge,
            "total": None if work.amount is None else work.amount + surcharge,
        }

    @endpoint("GET", "/reach", takes=schemas.ReachRequestSchema, gives=schemas.ReachSchema)
    def reach(self, data: Data) -> Reach:
        """The work that a change of a service's terms, a list price, an offer or a plan would
        reprice.
        """
        selection = data.pop("selection", None)
        ids = None if selection is None else _selected(RESOURCE_OF_CHANGE[data["of"]], selection)
        return reach_of(Change(**data, ids=ids))

    @endpoint("POST", "/raise", takes=schemas.RaiseSchema, gives=schemas.RaisedSchema)
    def raise_prices(self, data: Data) -> Data:
        """Raises the selected list prices, offers or plans by a percentage from a date.

        Counts what it changed.
        """
        rise = raising.Raise(
            self.actor, data["percent"], data["from_date"], Decimal(data["round_to"])
        )
        chosen = _chosen_for_rise(data)
        counts = {"services": 0, "offers": 0, "service_plans": 0, "repeated": 0}
        for name, (api, kind) in _PRICED.items():
            for records in api().in_batches(chosen.get(name, ())):
                with gathering():
                    raised = raising.raise_prices(rise, kind, records)
                counts[kind.name] += raised.count
                counts["repeated"] += raised.repeated_count
        return counts

    @endpoint(
        "POST",
        "/raise/reach",
        takes=schemas.RaisedPricesSchema,
        gives=schemas.ReachSchema,
        slow=True,
    )
    def reach_of_rise(self, data: Data) -> Reach:
        """The work that a rise of these prices from that date would reprice. It changes nothing."""
        return reach_of_rise(_chosen_for_rise(data), data["from_date"])


def _selected(resource: str, selection: Data) -> Sequence[int]:
    api, _ = _PRICED[resource]
    return api().selected_ids(selection)


def _chosen_for_rise(data: Data) -> dict[str, Sequence[int]]:
    chosen = {data["resource"]: _selected(data["resource"], data)}
    if data["with_agreed"] and "services" in chosen:
        of_these = {"filter": {"serviceId": list(chosen["services"])}}
        chosen |= {name: _selected(name, of_these) for name in ("offers", "servicePlans")}
    return chosen
