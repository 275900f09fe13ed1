from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby
from typing import Any

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.core.events import gathering
from aso.foundation.steps.kinds import InSteps, stepped
from aso.foundation.steps.waiting import choose_items, finish_all_changes
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.resource import Resource, Selection
from aso.money.charges import order_costs, raising, schemas
from aso.money.charges.raising import PricedResource
from aso.money.charges.reach import RESOURCE_OF_CHANGE, Reach, reach_of, reach_of_rise
from aso.money.charges.skips.quotes import SkipQuote, quote_skip
from aso.records.customers.offer_api import OfferApi
from aso.records.services.api import ServiceApi
from aso.records.services.models import Service
from aso.work.plans.api import PlanApi
from aso.work.usings.costs import OrderCost

_APIS: dict[PricedResource, type[Resource[Any]]] = {
    PricedResource.SERVICES: ServiceApi,
    PricedResource.OFFERS: OfferApi,
    PricedResource.PLANS: PlanApi,
}


@dataclass(frozen=True)
class _Chosen:
    resource: PricedResource
    id: int


class PriceApi(Api):
    resource_name = "prices"

    @endpoint("GET", "/quote", takes=schemas.QuoteRequestSchema, gives=schemas.QuoteSchema)
    def quote(self, data: order_costs.QuoteRequest) -> OrderCost | SkipQuote:
        """What an order would cost. For a skip, `total` is its delivery and removal."""
        if db.session.get_one(Service, data.service_id).is_skip:
            return quote_skip(
                customer_id=data.customer_id or self.actor.customer_id,
                place_id=data.pickup_place_id,
                point=data.point,
                service_id=data.service_id,
                day=data.date or clock.today(),
            )
        return order_costs.quote(self.actor, data)

    @endpoint("GET", "/reach", takes=schemas.ReachRequestSchema, gives=schemas.ReachSchema)
    def reach(self, data: schemas.ReachRequest) -> Reach:
        """The work that a change of a service's terms, a list price, an offer or a plan would
        reprice.
        """
        if data.selection is None:
            return reach_of(data)
        return reach_of(data, _selected(RESOURCE_OF_CHANGE[data.of], Selection(**data.selection)))

    @endpoint("POST", "/raise", takes=schemas.RaiseSchema, gives=schemas.RaisedSchema, slow=True)
    def raise_prices(self, data: schemas.RiseRequest) -> schemas.RaisedCounts | InSteps:
        """Raises the selected list prices, offers or plans by a percentage from a date.

        Counts what it changed.
        """
        rise = raising.Rise(
            actor=self.actor,
            percent=data.percent,
            since=data.from_date,
            step=Decimal(data.round_to),
        )
        # A rise splits offers, and the next one must find their new parts.
        finish_all_changes()
        chosen = choose_items(raise_chosen_prices, lambda: _each_chosen(data))
        if raise_chosen_prices.is_large(chosen):
            raise_chosen_prices.rehearse(self.actor, chosen, rise)
        return raise_chosen_prices.answer(self.actor, chosen, rise)

    @endpoint(
        "POST",
        "/raise/reach",
        takes=schemas.RaisedPricesSchema,
        gives=schemas.ReachSchema,
        slow=True,
    )
    def reach_of_rise(self, data: schemas.RaisedPrices) -> Reach:
        """The work that a rise of these prices from that date would reprice. It changes nothing."""
        return reach_of_rise(_chosen_for_rise(data), data.from_date)


@stepped(size=150, queue="plans")
def raise_chosen_prices(
    _: Actor, chosen: Sequence[_Chosen], rise: raising.Rise
) -> schemas.RaisedCounts:
    counts: Counter[PricedResource] = Counter()
    repeated_count = 0
    for resource, group in groupby(chosen, key=lambda each: each.resource):
        ids = [each.id for each in group]
        with gathering():
            raised = raising.raise_prices(rise, raising.KINDS[resource], ids)
        counts[resource] += raised.count
        repeated_count += raised.repeated_count
    return schemas.RaisedCounts(
        services=counts[PricedResource.SERVICES],
        offers=counts[PricedResource.OFFERS],
        service_plans=counts[PricedResource.PLANS],
        repeated=repeated_count,
    )


def _selected(resource: PricedResource, selection: Selection) -> Sequence[int]:
    return _APIS[resource]().selected_ids(selection)


def _each_chosen(request: schemas.RaisedPrices) -> list[_Chosen]:
    chosen = _chosen_for_rise(request)
    return [_Chosen(resource, id) for resource, ids in chosen.items() for id in ids]


def _chosen_for_rise(request: schemas.RaisedPrices) -> dict[PricedResource, Sequence[int]]:
    ids = _selected(request.resource, request)
    chosen = {request.resource: ids}
    if request.with_agreed and request.resource == PricedResource.SERVICES:
        of_these_services = Selection(filter={"serviceId": list(ids)})
        for resource in (PricedResource.OFFERS, PricedResource.PLANS):
            chosen[resource] = _selected(resource, of_these_services)
    return chosen
