from datetime import date

from sqlalchemy import select

from aso.accounts.models import User
from aso.core import clock
from aso.core.actor import DRIVER, Actor
from aso.core.database import db
from aso.core.problems import invalid, not_found
from aso.routing import schemas
from aso.routing.actions import generate_route
from aso.routing.directions import legs_of
from aso.routing.queries import current_route
from aso.web.api import Api, endpoint
from aso.web.schemas import Data


class RouteApi(Api):
    resource_name = "routes"

    @endpoint("POST", "/generate", takes=schemas.RouteRequestSchema, gives=schemas.RouteSchema, slow=True)
    def generate(self, data: Data) -> Data:
        """Orders the driver's stops of that day, and stores the route."""
        whose = _whose_day(self.actor, data)
        generate_route(self.actor, *whose)
        return current_route(*whose)

    @endpoint("GET", "/current", takes=schemas.RouteRequestSchema, gives=schemas.RouteSchema)
    def current(self, data: Data) -> Data:
        """The route as stored. It has no stops if there is none."""
        return current_route(*_whose_day(self.actor, data))


class DirectionsApi(Api):
    resource_name = "directions"
    route_base = "/api/pickups/directionsUrl"

    @endpoint("GET", takes=schemas.DirectionsRequestSchema, gives=schemas.DirectionsSchema)
    def read(self, data: Data) -> Data:
        """Links through the stops still open. Generates the route first if there is none."""
        whose = _whose_day(self.actor, data)
        route = current_route(*whose)
        if route["is_stale"] and not any(stop["pickups"] for stop in route["stops"]):
            generate_route(self.actor, *whose)
            route = current_route(*whose)
        legs = legs_of(route["stops"], data["provider"])
        return {"url": legs[0]["url"] if legs else None, "is_stale": route["is_stale"], "legs": legs}


def _whose_day(actor: Actor, asked: Data) -> tuple[int, date]:
    wanted = asked.get("driver_id") or (actor.id if actor.role == DRIVER else None)
    if wanted is None:
        raise invalid("driverId", "required")
    if not db.session.scalar(select(User.id).where(User.id == wanted, User.role == DRIVER)):
        raise invalid("driverId", "notFound") if actor.is_admin else not_found()
    return wanted, asked.get("date") or clock.today()
