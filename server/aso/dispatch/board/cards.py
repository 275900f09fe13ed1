"""The pickups and the stops of a day's board, read without the ORM, since a city has thousands."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date
from decimal import Decimal
from functools import cache
from typing import TypedDict, cast

from sqlalchemy import ColumnElement, and_, select
from sqlalchemy.orm import load_only

from aso.dispatch.routes.drafts import StopDraft
from aso.dispatch.routes.loads import Load, load_of
from aso.dispatch.routes.models import Route, Stop
from aso.foundation.core.database import db
from aso.foundation.web.listing import is_any_of
from aso.records.customers.models import Customer
from aso.records.places.models import Place
from aso.records.services.models import Service
from aso.work.pickups.models import Pickup, PickupState


class Card(TypedDict):
    """A pickup on the board. It is a dict because `ManyRows` serialises those quickly."""

    id: int
    driver_id: int | None
    pickup_place_id: int
    # Of the place.
    name: str
    lat: float | None
    lon: float | None
    customer: str
    service_id: int
    service: str
    quantity: Decimal
    kg: int
    seconds: int
    state: PickupState
    is_express: bool
    is_pinned: bool


def is_on_board(day: date) -> ColumnElement[bool]:
    return and_(Pickup.date == day, ~Pickup.is_withdrawn, Pickup.state != PickupState.CANCELLED)


def cards_of(day: date, driver_ids: Collection[int | None]) -> list[Card]:
    """In the order of their places' names. None among the drivers stands for nobody."""
    # Without their dated terms, each of which is a subquery.
    shown = load_only(Service.name, Service.container_litres, Service.typical_kg, Service.minutes)
    services = {
        service.id: service for service in db.session.scalars(select(Service).options(shown))
    }
    service_names = {service.id: service.name for service in services.values()}

    @cache
    def load_for(service_id: int, quantity: Decimal) -> Load:
        return load_of(services[service_id], quantity)

    query = (
        select(
            Pickup.id,
            Pickup.driver_id,
            Pickup.pickup_place_id,
            Pickup.service_id,
            Pickup.quantity,
            Pickup.state,
            Pickup.is_express,
            Pickup.is_pinned,
            Place.name,
            Place.lat,
            Place.lon,
            Customer.name.label("customer"),
        )
        .join(Pickup.pickup_place)
        .join(Pickup.customer)
        .where(is_on_board(day), is_any_of(Pickup.driver_id, driver_ids))
        .order_by(Place.name_key, Pickup.id)
    )
    names = query.selected_columns.keys()
    cards = []
    for row in db.session.execute(query).all():
        # Quicker than reading each column of the row by its name.
        card = cast(Card, dict(zip(names, row, strict=True)))
        load = load_for(card["service_id"], card["quantity"])
        card["service"] = service_names[card["service_id"]]
        card["kg"] = load.kg
        card["seconds"] = load.seconds
        cards.append(card)
    return cards


def stops_of(routes: Collection[Route]) -> dict[int, list[StopDraft]]:
    """By route, without the names and times that the board does not show."""
    stops: dict[int, list[StopDraft]] = defaultdict(list)
    if not routes:
        return stops
    query = (
        select(
            Route.id,
            Stop.id,
            Stop.kind,
            Stop.lat,
            Stop.lon,
            Stop.pickup_place_id,
            Stop.depot_id,
            Stop.pickup_ids,
            Stop.far_from_road_m,
        )
        .join(Route.stops)
        .where(Route.id.in_([route.id for route in routes]))
        .order_by(Stop.position)
    )
    rows = db.session.execute(query).all()
    for route_id, stop_id, kind, lat, lon, place_id, depot_id, pickup_ids, far_m in rows:
        stop = StopDraft(
            id=stop_id,
            kind=kind,
            name="",
            lat=lat,
            lon=lon,
            eta=None,
            pickup_place_id=place_id,
            depot_id=depot_id,
            pickup_ids=pickup_ids,
            far_from_road_m=far_m,
        )
        stops[route_id].append(stop)
    return stops
