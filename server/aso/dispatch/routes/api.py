import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from aso.dispatch.roads.travel import Line, line_through
from aso.dispatch.routes import schemas
from aso.dispatch.routes.actions import generate_route, next_route, search_route_anew
from aso.dispatch.routes.arrival import Arrival, arrival_of
from aso.dispatch.routes.collecting import Collected, note_collected
from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.current import CurrentRoute, current_route
from aso.dispatch.routes.directions import Directions, directions_for
from aso.dispatch.routes.navigation import LinkTemplates, Provider, link_templates
from aso.dispatch.routes.queries import DriverDay
from aso.dispatch.routes.round_routes import follow_rounds, return_to_rounds
from aso.dispatch.routes.working_day import end_of_day, working_day
from aso.foundation.core.actor import Actor, Permission, Role
from aso.foundation.core.database import db
from aso.foundation.core.problems import invalid, not_found
from aso.foundation.core.scope import unscoped
from aso.foundation.web.access import may
from aso.foundation.web.api import Api, endpoint
from aso.records.accounts.models import User
from aso.work.pickups.bin_exceptions import exceptions_of
from aso.work.pickups.models import BinException, Pickup, Report
from aso.work.pickups.reports import held_reports
from aso.work.weighings.unloading import Unloading, unloading_of


@dataclass(frozen=True, kw_only=True)
class RouteRequest:
    """By default a driver's own, of today or of a night shift that is still out."""

    date: dt.date | None = None
    driver_id: int | None = None


@dataclass(frozen=True, kw_only=True)
class GenerationRequest(RouteRequest):
    keep_order: bool


@dataclass(frozen=True, kw_only=True)
class DirectionsRequest(RouteRequest):
    provider: Provider


@dataclass(frozen=True)
class DriversPage:
    route: CurrentRoute
    lasts_until: dt.datetime
    directions: Directions
    navigation: dict[str, LinkTemplates]
    unloading: Unloading
    held_reports: Sequence[Report]
    exceptions: Sequence[BinException]


class RouteApi(Api):
    resource_name = "routes"

    @endpoint(
        "POST",
        "/generate",
        takes=schemas.GenerationRequestSchema,
        gives=schemas.RouteSchema,
        slow=True,
    )
    def generate(self, data: GenerationRequest) -> CurrentRoute:
        """Orders the driver's stops of that day, and stores the route.

        A route that is current keeps its order.
        """
        driver_id, day = _whose_day(self.actor, data)
        if self.actor.can(Permission.DISPATCH) and not data.keep_order:
            if not return_to_rounds(self.actor, driver_id, day):
                search_route_anew(self.actor, driver_id, day)
        else:
            generate_route(self.actor, driver_id, day)
        return current_route(driver_id, day)

    @endpoint("POST", "/collect", takes=schemas.CollectedSchema, gives=schemas.CollectedSchema)
    def collect(self, data: Collected) -> Collected:
        """Ticks off a load that is not its pickup's last. A lower sum takes that back.

        The last load is reported as the pickup's state.
        """
        note_collected(self.actor, data)
        return data

    @endpoint("GET", "/line", takes=schemas.RouteRequestSchema, gives=schemas.LineSchema)
    def line(self, data: RouteRequest) -> Line:
        """The stored route as a line for a map, in pairs of latitude and longitude."""
        driver_id, day = _whose_day(self.actor, data)
        stops = current_route(driver_id, day).stops
        # A stop without a time has no place in the order of driving.
        return line_through([stop.point for stop in stops if stop.eta and stop.point])

    @endpoint("GET", "/day", takes=schemas.DirectionsRequestSchema, gives=schemas.DriversDaySchema)
    def day(self, data: DirectionsRequest) -> DriversPage:
        """All that the driver's page shows. Generates the route first if there is none."""
        driver_id, day = _whose_day(self.actor, data)
        route = _route_to_follow(self.actor, driver_id, day)
        pickups = [pickup for stop in route.stops for pickup in stop.pickups]
        return DriversPage(
            route=route,
            lasts_until=end_of_day(driver_id, day),
            directions=directions_for(route, data.provider),
            navigation=link_templates(),
            unloading=unloading_of(driver_id, day, route.sites),
            held_reports=held_reports(driver_id, day),
            exceptions=exceptions_of({pickup.id for pickup in pickups if pickup.missed_bins}),
        )

    @endpoint("GET", "/current", takes=schemas.RouteRequestSchema, gives=schemas.RouteSchema)
    def current(self, data: RouteRequest) -> CurrentRoute:
        """The route as stored, or as the rounds give it. It has no stops if there is none."""
        driver_id, day = _whose_day(self.actor, data)
        return current_route(driver_id, day)


class DirectionsApi(Api):
    resource_name = "directions"
    route_base = "/api/pickups/directionsUrl"

    @endpoint("GET", takes=schemas.DirectionsRequestSchema, gives=schemas.DirectionsSchema)
    def read(self, data: DirectionsRequest) -> Directions:
        """Links through the stops still open. Generates the route first if there is none."""
        driver_id, day = _whose_day(self.actor, data)
        route = _route_to_follow(self.actor, driver_id, day)
        return directions_for(route, data.provider)


class ArrivalApi(Api):
    resource_name = "arrivals"
    route_base = "/api/pickups"

    @endpoint("GET", "/<int:id>/arrival", gives=schemas.ArrivalSchema)
    def read(self, id: int) -> Arrival:
        """About when the truck comes for one of today's pickups."""
        pickup = db.session.scalar(select(Pickup).where(Pickup.id == id))
        if pickup is None:
            raise not_found()
        return arrival_of(pickup)


def _route_to_follow(actor: Actor, driver_id: int, day: dt.date) -> CurrentRoute:
    """The stored route, or else a new one, which is stored unless the caller may only read."""
    route = current_route(driver_id, day)
    if not route.is_stale or any(stop.pickups for stop in route.stops):
        return route
    if actor.is_read_only or not may("generate", "routes"):
        with unscoped():
            draft = next_route(Crew.of(driver_id, day))
        return current_route(driver_id, day, draft)
    generate_route(actor, driver_id, day)
    return current_route(driver_id, day)


def _whose_day(actor: Actor, asked: RouteRequest) -> DriverDay:
    """It also brings that day in line with the rounds."""
    driver_id = asked.driver_id or (actor.id if actor.is_driver else None)
    if driver_id is None:
        raise invalid("driverId", "required")
    visible_driver = select(User.id).where(User.id == driver_id, User.role == Role.DRIVER)
    if not db.session.scalar(visible_driver):
        if actor.can(Permission.SEE_OFFICE):
            raise invalid("driverId", "notFound")
        raise not_found()
    day = asked.date or working_day(driver_id)
    follow_rounds(actor, day, [driver_id])
    return DriverDay(driver_id, day)
