"""The pickups and the stops of a day's board, read without the ORM, since a city has thousands."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import fields
from datetime import date, time
from decimal import Decimal
from typing import TypedDict, cast

from sqlalchemy import ColumnElement, and_, select

from aso.dispatch.routes.drafts import StopDraft
from aso.dispatch.routes.loads import LoadFinder
from aso.dispatch.routes.models import Route, Stop
from aso.foundation.core.database import db
from aso.foundation.web.listing import is_any_of
from aso.records.customers.models import Customer
from aso.records.places.models import Place
from aso.work.pickups.models import Pickup, PickupState, SkipAction


class Card(TypedDict):
    """A pickup on the board. It is a dict because `ManyRows` serialises those quickly."""

    id: int
    driver_id: int | None
    pickup_place_id: int
    # Of the place.
    name: str
    lat: float | None
    lon: float | None
    window_from: time | None
    window_to: time | None
    customer: str
    service_id: int
    service: str
    skip_action: SkipAction | None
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
    loads = LoadFinder()
    query = (
        select(
            Pickup.id,
            Pickup.driver_id,
            Pickup.pickup_place_id,
            Pickup.service_id,
            Pickup.skip_action,
            Pickup.quantity,
            Pickup.state,
            Pickup.is_express,
            Pickup.is_pinned,
            Place.name,
            Place.lat,
            Place.lon,
            Place.window_from,
            Place.window_to,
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
        load = loads.of(card["service_id"], card["quantity"])
        card["service"] = loads.service_names[card["service_id"]]
        card["kg"] = load.kg
        card["seconds"] = load.seconds
        cards.append(card)
    return cards


def stops_of(routes: Collection[Route]) -> dict[int, list[StopDraft]]:
    """By route."""
    stops: dict[int, list[StopDraft]] = defaultdict(list)
    if not routes:
        return stops
    names = [field.name for field in fields(StopDraft)]
    query = (
        select(Route.id, *(getattr(Stop, name) for name in names))
        .join(Route.stops)
        .where(Route.id.in_([route.id for route in routes]))
        .order_by(Stop.position)
    )
    for route_id, *values in db.session.execute(query).all():
        stops[route_id].append(StopDraft(**dict(zip(names, values, strict=True))))
    return stops
