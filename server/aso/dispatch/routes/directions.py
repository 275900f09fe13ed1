"""Links that open a route in a navigation app, cut into legs that the app accepts."""

from collections.abc import Sequence
from itertools import pairwise
from urllib.parse import urlencode

from aso.dispatch.routes.current import CurrentRoute, CurrentStop
from aso.dispatch.routes.queries import is_open
from aso.foundation.core.database import batches
from aso.foundation.web.schemas import Data

# Waypoints and the destination. Google takes nine waypoints, but only three in a phone's browser.
STOPS_PER_LEG = {"google": 4, "mapy": 16}


def directions_for(route: CurrentRoute, provider: str) -> Data:
    legs = _legs_of(route.stops, provider)
    return {"url": legs[0]["url"] if legs else None, "is_stale": route.is_stale, "legs": legs}


def _legs_of(stops: Sequence[CurrentStop], provider: str) -> list[Data]:
    # An unloading is still ahead unless a stop after it is finished.
    last_finished = max(
        (n for n, stop in enumerate(stops) if stop.pickups and not is_open(stop.pickups)),
        default=-1,
    )
    ahead = [
        stop
        for n, stop in enumerate(stops)
        if is_open(stop.pickups) or (stop.kind == "disposal" and n > last_finished)
    ]
    located = [stop for stop in ahead if stop.lat is not None]
    comes_from = {
        stop.id: before for before, stop in pairwise(stop for stop in stops if stop.lat is not None)
    }
    legs = []
    for leg in batches(located, STOPS_PER_LEG[provider]):
        legs.append(
            _leg(
                _google(leg)
                if provider == "google"
                else _mapy(comes_from.get(leg[0].id, leg[0]), leg),
                leg,
            )
        )
    return legs + [_leg(_by_address(stop, provider), [stop]) for stop in ahead if stop.lat is None]


def _leg(url: str, stops: Sequence[CurrentStop]) -> Data:
    return {
        "url": url,
        "pickup_ids": [p.id for stop in stops for p in stop.pickups if is_open([p])],
    }


def _google(stops: Sequence[CurrentStop]) -> str:
    *waypoints, destination = (f"{stop.lat:.6f},{stop.lon:.6f}" for stop in stops)
    return _google_link(destination, "|".join(waypoints))


def _google_link(destination: str, waypoints: str = "") -> str:
    query = {"api": 1, "destination": destination, "waypoints": waypoints, "travelmode": "driving"}
    return _link("https://www.google.com/maps/dir/", query)


def _mapy(origin: CurrentStop, stops: Sequence[CurrentStop]) -> str:
    start, *waypoints, end = (f"{stop.lon:.6f},{stop.lat:.6f}" for stop in (origin, *stops))
    query = {"start": start, "end": end, "waypoints": ";".join(waypoints), "routeType": "car_fast"}
    return _link("https://mapy.com/fnc/v1/route", query)


def _by_address(stop: CurrentStop, provider: str) -> str:
    place = stop.pickups[0].pickup_place
    address = ", ".join(filter(None, [place.street or place.name, place.postal_code, place.city]))
    if provider == "google":
        return _google_link(address)
    return _link("https://mapy.com/fnc/v1/search", {"query": address})


def _link(base: str, query: Data) -> str:
    return f"{base}?{urlencode({name: value for name, value in query.items() if value}, safe=',;')}"
