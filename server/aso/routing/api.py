from contextlib import suppress
from datetime import date

from sqlalchemy import select

from aso.accounts.models import User
from aso.core import clock
from aso.core.actor import DRIVER, Actor
from aso.core.database import db
from aso.core.problems import invalid, not_found
from aso.jobs.models import Job
from aso.pickups.schemas import AssignedSchema
from aso.routing import schemas
from aso.routing.actions import generate_route
from aso.routing.directions import directions_for
from aso.routing.proposals import apply_proposal, start_planning
from aso.routing.queries import current_route, disposal_sites, weighings_of
from aso.routing.roads import RoadsUnavailable, roads
from aso.routing.travel import ROAD, STRAIGHT
from aso.web.api import Api, endpoint
from aso.web.schemas import Data


class RouteApi(Api):
    resource_name = "routes"

    @endpoint("POST", "/generate", takes=schemas.GenerationRequestSchema, gives=schemas.RouteSchema, slow=True)
    def generate(self, data: Data) -> Data:
        """Orders the driver's stops of that day, and stores the route."""
        whose = _whose_day(self.actor, data)
        generate_route(self.actor, *whose, keep_order=data["keep_order"] or not self.actor.is_admin)
        return current_route(*whose)

    @endpoint("POST", "/plan", takes=schemas.PlanRequestSchema, gives=schemas.PlanJobSchema, status=202)
    def plan(self, data: Data) -> Job:
        """Proposes who goes where, and in what order. It changes nothing."""
        return start_planning(self.actor, data)

    @endpoint("POST", "/apply", takes=schemas.ApplyRequestSchema, gives=AssignedSchema)
    def apply(self, data: Data) -> Data:
        return apply_proposal(self.actor, db.session.get_one(Job, data["job_id"]).result or {})

    @endpoint("GET", "/line", takes=schemas.RouteRequestSchema, gives=schemas.LineSchema)
    def line(self, data: Data) -> Data:
        """The stored route as a line for a map, in pairs of latitude and longitude."""
        stops = current_route(*_whose_day(self.actor, data))["stops"]
        points = [(stop["lat"], stop["lon"]) for stop in stops if stop["eta"] and stop["lat"] is not None]
        if len(points) > 1 and (source := roads()):
            with suppress(RoadsUnavailable):
                return {"travel": ROAD, "points": source.line(points)}
        return {"travel": STRAIGHT, "points": points}

    @endpoint("GET", "/day", takes=schemas.DirectionsRequestSchema, gives=schemas.DriversDaySchema)
    def day(self, data: Data) -> Data:
        """All that the driver's page shows. Generates the route first if there is none."""
        whose = _whose_day(self.actor, data)
        route = _route_to_follow(self.actor, *whose)
        weighed = [id for weighing in weighings_of(*whose) for id in weighing.pickup_ids]
        unloading = {"sites": disposal_sites(), "weighed_ids": weighed}
        return {"route": route, "directions": directions_for(route, data["provider"]), "unloading": unloading}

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
        return directions_for(_route_to_follow(self.actor, *_whose_day(self.actor, data)), data["provider"])


def _route_to_follow(actor: Actor, driver_id: int, day: date) -> Data:
    route = current_route(driver_id, day)
    if route["is_stale"] and not any(stop["pickups"] for stop in route["stops"]):
        generate_route(actor, driver_id, day)
        return current_route(driver_id, day)
    return route


def _whose_day(actor: Actor, asked: Data) -> tuple[int, date]:
    wanted = asked.get("driver_id") or (actor.id if actor.role == DRIVER else None)
    if wanted is None:
        raise invalid("driverId", "required")
    if not db.session.scalar(select(User.id).where(User.id == wanted, User.role == DRIVER)):
        raise invalid("driverId", "notFound") if actor.is_admin else not_found()
    return wanted, asked.get("date") or clock.today()
