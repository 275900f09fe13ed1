"""The addresses that navigation apps understand. Nothing else knows them, not even the phone."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from urllib.parse import urlencode

from aso.foundation.core.geography import Point


class Provider(StrEnum):
    """An app that takes several stops in one link. Waze takes only one."""

    GOOGLE = "google"
    MAPY = "mapy"


# Waypoints and the destination. Google takes nine waypoints, but only three in a phone's browser.
STOPS_PER_LINK = {Provider.GOOGLE: 4, Provider.MAPY: 16}


@dataclass(frozen=True)
class LinkTemplates:
    """One app's links to a single stop, with gaps that the phone fills in, also without signal."""

    to_address: str
    to_point: str
    between_points: str


def link_through(provider: Provider, origin: Point, points: Sequence[Point]) -> str:
    """Google starts from where the phone is, and so has no use for `origin`."""
    if provider == Provider.GOOGLE:
        *waypoints, destination = [_lat_lon(point) for point in points]
        return _google_route(destination, waypoints)
    *waypoints, end = [_lon_lat(point) for point in points]
    return _mapy_route(start=_lon_lat(origin), end=end, waypoints=waypoints)


def link_to_address(provider: Provider, address: str) -> str:
    if provider == Provider.GOOGLE:
        return _google_route(address)
    return _link("https://mapy.com/fnc/v1/search", query=address)


def link_templates() -> dict[str, LinkTemplates]:
    """By app."""
    return {
        "google": _templates(
            to_address=link_to_address(Provider.GOOGLE, "{address}"),
            to_point=_google_route("{latLon}"),
        ),
        "mapy": _templates(
            to_address=link_to_address(Provider.MAPY, "{address}"),
            to_point=_mapy_route(end="{lonLat}", starts_at_once=True),
            between_points=_mapy_route(start="{fromLonLat}", end="{lonLat}", starts_at_once=True),
        ),
        "waze": _templates(to_address=_waze(q="{address}"), to_point=_waze(ll="{latLon}")),
    }


def _templates(to_address: str, to_point: str, between_points: str | None = None) -> LinkTemplates:
    def with_gaps(link: str) -> str:
        return link.replace("%7B", "{").replace("%7D", "}")

    return LinkTemplates(
        to_address=with_gaps(to_address),
        to_point=with_gaps(to_point),
        between_points=with_gaps(between_points or to_point),
    )


def _google_route(destination: str, waypoints: Sequence[str] = ()) -> str:
    return _link(
        "https://www.google.com/maps/dir/",
        api="1",
        destination=destination,
        waypoints="|".join(waypoints),
        travelmode="driving",
    )


def _mapy_route(
    *, start: str = "", end: str, waypoints: Sequence[str] = (), starts_at_once: bool = False
) -> str:
    return _link(
        "https://mapy.com/fnc/v1/route",
        start=start,
        end=end,
        waypoints=";".join(waypoints),
        routeType="car_fast",
        navigate="true" if starts_at_once else "",
    )


def _waze(**destination: str) -> str:
    return _link("https://waze.com/ul", **destination, navigate="yes")


def _link(base: str, **parameters: str) -> str:
    given = {name: value for name, value in parameters.items() if value}
    return f"{base}?{urlencode(given, safe=',;')}"


def _lat_lon(point: Point) -> str:
    lat, lon = point
    return f"{lat:.6f},{lon:.6f}"


def _lon_lat(point: Point) -> str:
    lat, lon = point
    return f"{lon:.6f},{lat:.6f}"
