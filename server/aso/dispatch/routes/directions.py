"""The rest of a route, cut into legs that a navigation app accepts."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from aso.dispatch.routes.current import CurrentRoute, CurrentStop
from aso.dispatch.routes.navigation import STOPS_PER_LINK, Provider, link_through, link_to_address
from aso.foundation.core.database import batches


@dataclass(frozen=True)
class Leg:
    url: str
    pickup_ids: list[int]


@dataclass(frozen=True)
class Directions:
    is_stale: bool
    legs: list[Leg]

    @property
    def url(self) -> str | None:
        return self.legs[0].url if self.legs else None


def directions_for(route: CurrentRoute, provider: Provider) -> Directions:
    """Stops without coordinates come last, each as a search for its address."""
    ahead = _stops_ahead(route.stops)
    legs = _legs_by_coordinates(route, ahead, provider)
    for stop in ahead:
        if stop.pickups and not stop.point:
            url = link_to_address(provider, _address_of(stop))
            legs.append(Leg(url=url, pickup_ids=_open_pickup_ids([stop])))
    return Directions(is_stale=route.is_stale, legs=legs)


def _stops_ahead(stops: Sequence[CurrentStop]) -> list[CurrentStop]:
    ahead: list[CurrentStop] = []
    for stop in stops:
        if stop.open_pickups or stop.is_errand:
            ahead.append(stop)
        elif stop.pickups:
            # The unloadings before a finished stop are over.
            ahead = [earlier for earlier in ahead if earlier.open_pickups]
    return ahead


def _legs_by_coordinates(
    route: CurrentRoute, ahead: Sequence[CurrentStop], provider: Provider
) -> list[Leg]:
    located = [stop for stop in route.stops if stop.point]
    comes_from = {stop.id: previous.point for previous, stop in pairwise(located)}
    legs = []
    for stops in batches([stop for stop in ahead if stop.point], STOPS_PER_LINK[provider]):
        points = [stop.point for stop in stops if stop.point]
        origin = comes_from.get(stops[0].id) or points[0]
        url = link_through(provider, origin, points)
        legs.append(Leg(url=url, pickup_ids=_open_pickup_ids(stops)))
    return legs


def _open_pickup_ids(stops: Sequence[CurrentStop]) -> list[int]:
    return [pickup.id for stop in stops for pickup in stop.open_pickups]


def _address_of(stop: CurrentStop) -> str:
    place = stop.pickups[0].pickup_place
    parts = [place.street or place.name, place.postal_code, place.city]
    return ", ".join(part for part in parts if part)
