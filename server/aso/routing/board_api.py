from flask import Response

from aso.core.database import db
from aso.pickups.models import Pickup
from aso.pickups.schemas import AssignedSchema
from aso.routing import board_schemas as schemas
from aso.routing import dispatching
from aso.routing.actions import order_by_hand
from aso.routing.board import board
from aso.routing.queries import current_route
from aso.routing.schemas import RouteSchema
from aso.routing.standing import suggest_drivers
from aso.web.api import Api, endpoint
from aso.web.plain_rows import large_response
from aso.web.resource import IdsSchema
from aso.web.schemas import Data


class BoardApi(Api):
    resource_name = "board"

    @endpoint("GET", takes=schemas.BoardRequestSchema, gives=schemas.BoardSchema)
    def read(self, data: Data) -> Response:
        return large_response(self.serialise(schemas.BoardSchema, board(data["date"], data["since"]), many=False))

    @endpoint("POST", "/move", takes=schemas.MovesSchema, gives=AssignedSchema)
    def move(self, data: Data) -> Data:
        """Assigns pickups, unless someone has meanwhile taken them from `fromDriverId`."""
        return dispatching.move_pickups(self.actor, data["moves"])

    @endpoint("POST", "/order", takes=schemas.HandOrderSchema, gives=RouteSchema, slow=True)
    def order(self, data: Data) -> Data:
        """Sets the order of a driver's stops, which regenerating then keeps."""
        order_by_hand(self.actor, data["driver_id"], data["date"], data["place_ids"], data.get("revision"))
        return current_route(data["driver_id"], data["date"])

    @endpoint("POST", "/handOver", takes=schemas.HandOverSchema, gives=AssignedSchema, slow=True)
    def hand_over(self, data: Data) -> Data:
        """Gives what a driver has left to one other, or splits it among several."""
        return dispatching.hand_over(
            self.actor, data["driver_id"], data["date"], data["to_driver_ids"], data["is_absent"]
        )

    @endpoint("POST", "/keepDrivers", takes=schemas.PickupIdsSchema, gives=IdsSchema)
    def keep_drivers(self, data: Data) -> Data:
        """Writes these pickups' drivers onto their plans for that weekday. Gives the plans' ids."""
        return {"ids": dispatching.keep_drivers(self.actor, data["pickup_ids"])}

    @endpoint("GET", "/suggestions", takes=schemas.SuggestionRequestSchema, gives=schemas.SuggestionSchema, many=True)
    def suggest(self, data: Data) -> list[Data]:
        """The drivers for whom a pickup adds least, with the minutes."""
        return suggest_drivers(db.session.get_one(Pickup, data["pickup_id"]))
