from contextlib import suppress
from datetime import date

from sqlalchemy import select

from aso.dispatch.roads.osrm import RoadsUnavailable, roads
from aso.dispatch.roads.travel import TravelMode
from aso.dispatch.routes import schemas
from aso.dispatch.routes.actions import drop_order, generate_route, next_route
from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.current import CurrentRoute, current_route
from aso.dispatch.routes.directions import directions_for
from aso.foundation.core import clock
from aso.foundation.core.actor import Actor, Permission, Role
from aso.foundation.core.database import db
from aso.foundation.core.problems import invalid, not_found
from aso.foundation.core.scope import unscoped
from aso.foundation.web.access import may
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.schemas import Data
from aso.records.accounts.models import User
from aso.records.fleet.lookup import active_fleet
from aso.work.pickups.reports import held_reports
from aso.work.weighings.unloading import unloading_of


class RouteApi(Api):
    resource_name = "routes"

    @endpoint(
        "POST",
        "/generate",
        takes=schemas.GenerationRequestSchema,
        gives=schemas.RouteSchema,
        slow=True,
    )
    def generate(self, data: Data) -> CurrentRoute:
        """Orders the driver's stops of that day, and stores the route.

        A route that is current keeps its order.
        """
        whose = _whose_day(self.actor, data)
        if self.actor.can(Permission.DISPATCH) and not data["keep_order"]:
            drop_order(self.actor, *whose)
        else:
            generate_route(self.actor, *whose)
        return current_route(*whose)

    @endpoint("GET", "/line", takes=schemas.RouteRequestSchema, gives=schemas.LineSchema)
    def line(self, data: Data) -> Data:
        """The stored route as a line for a map, in pairs of latitude and longitude."""
        stops = current_route(*_whose_day(self.actor, data)).stops
        points = [stop.point for stop in stops if stop.eta and stop.point]
        if len(points) > 1 and (source := roads()):
            with suppress(RoadsUnavailable):
                return {"travel": TravelMode.ROAD, "points": source.line(points)}
        return {"travel": TravelMode.STRAIGHT, "points": points}

    @endpoint("GET", "/day", takes=schemas.DirectionsRequestSchema, gives=schemas.DriversDaySchema)
    def day(self, data: Data) -> Data:
        """All that the driver's page shows. Generates the route first if there is none."""
        whose = _whose_day(self.actor, data)
        route = _route_to_follow(self.actor, *whose)
        return {
            "route": route,
            "directions": directions_for(route, data["provider"]),
            "unloading": unloading_of(*whose, active_fleet().sites),
            "held_reports": held_reports(*whose),
        }

    @endpoint("GET", "/current", takes=schemas.RouteRequestSchema, gives=schemas.RouteSchema)
    def current(self, data: Data) -> CurrentRoute:
        """The route as stored. It has no stops if there is none."""
        return current_route(*_whose_day(self.actor, data))


class DirectionsApi(Api):
    resource_name = "directions"
    route_base = "/api/pickups/directionsUrl"

    @endpoint("GET", takes=schemas.DirectionsRequestSchema, gives=schemas.DirectionsSchema)
    def read(self, data: Data) -> Data:
        """Links through the stops still open. Generates the route first if there is none."""
        return directions_for(
            _route_to_follow(self.actor, *_whose_day(self.actor, data)), data["provider"]
        )


def _route_to_follow(actor: Actor, driver_id: int, day: date) -> CurrentRoute:
    """The stored route, or else a new one.

    For a caller who may only read, the new one is not stored.
    """
    route = current_route(driver_id, day)
    if not route.is_stale or any(stop.pickups for stop in route.stops):
        return route
    if actor.is_read_only or not may("generate", "routes"):
        with unscoped():
            draft = next_route(Crew.of(driver_id, day))
        return current_route(driver_id, day, draft)
    generate_route(actor, driver_id, day)
    return current_route(driver_id, day)


def _whose_day(actor: Actor, asked: Data) -> tuple[int, date]:
    wanted = asked.get("driver_id") or (actor.id if actor.is_driver else None)
    if wanted is None:
        raise invalid("driverId", "required")
    if not db.session.scalar(select(User.id).where(User.id == wanted, User.role == Role.DRIVER)):
        raise invalid("driverId", "notFound") if actor.can(Permission.SEE_OFFICE) else not_found()
    return wanted, asked.get("date") or clock.today()
