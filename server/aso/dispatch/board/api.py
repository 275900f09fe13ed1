from flask import Response

from aso.dispatch.board import actions as dispatching
from aso.dispatch.board import paper, schemas, undo
from aso.dispatch.board.checks import obstacle_to_retry, services_not_carried
from aso.dispatch.board.kept_drivers import keep_drivers
from aso.dispatch.board.lanes import board
from aso.dispatch.board.workload import suggest_drivers
from aso.dispatch.routes.actions import pickups_at
from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.current import CurrentRoute, current_route
from aso.dispatch.routes.schemas import RouteSchema
from aso.foundation.core.database import db
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.plain_rows import large_response
from aso.foundation.web.resource import IdsSchema
from aso.foundation.web.schemas import Data
from aso.work.pickups.api import PickupApi
from aso.work.pickups.models import Pickup
from aso.work.pickups.schemas import AssignedSchema, ReportedSchema


class BoardApi(Api):
    resource_name = "board"

    @endpoint("GET", takes=schemas.BoardRequestSchema, gives=schemas.BoardSchema)
    def read(self, data: Data) -> Response:
        return large_response(
            self.serialise(schemas.BoardSchema, board(data["date"], data["since"]), many=False)
        )

    @endpoint("POST", "/move", takes=schemas.MovesSchema, gives=AssignedSchema)
    def move(self, data: Data) -> Data:
        """Assigns pickups, unless someone has meanwhile taken them from `fromDriverId`."""
        return dispatching.move_pickups(self.actor, data["moves"], data["undo_key"])

    @endpoint("POST", "/pin", takes=schemas.PinsSchema, gives=IdsSchema)
    def pin(self, data: Data) -> Data:
        """Pins pickups to their drivers or frees them, unless someone has meanwhile given them to
        another.
        """
        return {
            "ids": dispatching.pin_pickups(
                self.actor, data["pins"], data["is_pinned"], data["undo_key"]
            )
        }

    @endpoint("POST", "/order", takes=schemas.HandOrderSchema, gives=RouteSchema, slow=True)
    def order(self, data: Data) -> CurrentRoute:
        """Sets the order of a driver's stops, which regenerating then keeps."""
        crew = Crew.of(data["driver_id"], data["date"])
        pickup_ids = (
            data["pickup_ids"] if "pickup_ids" in data else pickups_at(crew, data["place_ids"])
        )
        dispatching.order_by_hand(
            self.actor, crew, pickup_ids, data.get("revision"), data["undo_key"]
        )
        return current_route(crew.driver_id, crew.day)

    @endpoint("POST", "/undo", takes=schemas.UndoSchema, gives=schemas.UndoSchema)
    def undo(self, data: Data) -> Data:
        """Puts back all that one of the caller's steps changed.

        If it cannot, it is a 409 whose code says why.
        """
        undo.undo_step(self.actor, data["undo_key"])
        return data

    @endpoint("POST", "/handOver", takes=schemas.HandOverSchema, gives=AssignedSchema, slow=True)
    def hand_over(self, data: Data) -> Data:
        """Gives what a driver has left to one other, or splits it among several."""
        return dispatching.hand_over(
            self.actor,
            data["driver_id"],
            data["date"],
            data["to_driver_ids"],
            data["is_absent"],
            data["undo_key"],
        )

    @endpoint(
        "POST", "/keepDrivers", takes=schemas.KeepDriversSchema, gives=schemas.KeptDriversSchema
    )
    def keep_drivers(self, data: Data) -> Data:
        """Writes these pickups' drivers onto their plans for that weekday. Gives the plans' ids."""
        return keep_drivers(self.actor, data["pickup_ids"], data["undo_key"])

    @endpoint("POST", "/printed", takes=schemas.PrintedSchema, gives=schemas.PickupIdsSchema)
    def note_printed(self, data: Data) -> Data:
        """Notes which pickups a printed sheet holds."""
        paper.note_printed(data["driver_id"], data["date"], data["pickup_ids"])
        return data

    @endpoint("POST", "/close", takes=schemas.PaperSchema, gives=ReportedSchema)
    def close(self, data: Data) -> Data:
        """Reports as done what a driver ticked off on paper.

        What is no longer theirs, or open, is skipped.
        """
        return paper.close_route(self.actor, data["driver_id"], data["date"], data["done"])

    @endpoint(
        "POST",
        "/checkRetry",
        takes=schemas.PickupIdsSchema,
        gives=schemas.RetryCheckSchema,
        slow=True,
    )
    def check_retry(self, data: Data) -> Data:
        """Why these failed pickups could not be tried again today, if they could not.

        It changes nothing.
        """
        return {"obstacle": obstacle_to_retry(data["pickup_ids"])}

    @endpoint(
        "POST",
        "/checkLoad",
        takes=schemas.LoadCheckRequestSchema,
        gives=schemas.LoadCheckSchema,
        slow=True,
    )
    def check_load(self, data: Data) -> Data:
        """What a driver's vehicle may not carry of these pickups. It changes nothing."""
        which = (
            PickupApi().conditions(data["filter"])
            if "filter" in data
            else [Pickup.id.in_(data["pickup_ids"])]
        )
        return {"services": services_not_carried(data["driver_id"], which, data["date"])}

    @endpoint(
        "GET",
        "/suggestions",
        takes=schemas.SuggestionRequestSchema,
        gives=schemas.SuggestionSchema,
        many=True,
    )
    def suggest(self, data: Data) -> list[Data]:
        """The drivers for whom a pickup adds least, with the minutes."""
        return suggest_drivers(db.session.get_one(Pickup, data["pickup_id"]))
