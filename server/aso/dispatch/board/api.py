from flask import Response

from aso.dispatch.board import paper, requests, schemas, timeline_schemas
from aso.dispatch.board.actions import move_pickups, pin_pickups
from aso.dispatch.board.checks import Obstacle, obstacle_to_retry, services_not_carried
from aso.dispatch.board.hand_order import HandOrder, order_by_hand
from aso.dispatch.board.hand_over import HandOver, hand_over
from aso.dispatch.board.kept_drivers import KeptDrivers, keep_drivers, kept_in_steps
from aso.dispatch.board.kept_rounds import KeptRound, LaneToKeep, keep_lane
from aso.dispatch.board.lanes import board
from aso.dispatch.board.suggestions import Suggestion, suggest_drivers
from aso.dispatch.board.undo import undo_step, undone_in_steps
from aso.dispatch.board.workload import DayWorkload, WorkloadRequest, workload
from aso.dispatch.routes.current import CurrentRoute, current_route
from aso.dispatch.routes.round_routes import follow_rounds
from aso.dispatch.routes.schemas import RouteSchema
from aso.foundation.core.database import db
from aso.foundation.steps.kinds import InSteps
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.plain_rows import large_response
from aso.foundation.web.resource import IdsSchema
from aso.work.pickups.actions import Assigned
from aso.work.pickups.api import PickupApi
from aso.work.pickups.models import Pickup
from aso.work.pickups.reports import Reported
from aso.work.pickups.schemas import AssignedSchema, ReportedSchema
from aso.work.plans.moves import Lapse


class BoardApi(Api):
    resource_name = "board"

    @endpoint("GET", takes=schemas.BoardRequestSchema, gives=schemas.BoardSchema)
    def read(self, data: requests.BoardRequest) -> Response:
        if not data.since:
            follow_rounds(self.actor, data.date)
        shown = board(data.date, data.since)
        # Only a lane that has changed can have fallen behind its rounds.
        changed_ids = [lane.driver_id for lane in shown.lanes]
        is_news = data.since and shown.stamp != data.since
        if is_news and follow_rounds(self.actor, data.date, changed_ids):
            shown = board(data.date, data.since)
        return large_response(self.serialise(schemas.BoardSchema, shown, many=False))

    @endpoint(
        "GET",
        "/days",
        takes=timeline_schemas.WorkloadRequestSchema,
        gives=timeline_schemas.DayWorkloadSchema,
        many=True,
    )
    def days(self, data: WorkloadRequest) -> list[DayWorkload]:
        """The trucks and their hours, for each day that has work."""
        return workload(data)

    @endpoint("POST", "/move", takes=schemas.MovesSchema, gives=AssignedSchema)
    def move(self, data: requests.MoveRequest) -> Assigned:
        """Assigns pickups, unless someone has meanwhile taken them from `fromDriverId`."""
        return move_pickups(self.actor, data.moves, data.undo_key)

    @endpoint("POST", "/pin", takes=schemas.PinsSchema, gives=IdsSchema)
    def pin(self, data: requests.PinRequest) -> dict[str, list[int]]:
        """Pins pickups to their drivers or frees them, unless they have since changed driver."""
        return {"ids": pin_pickups(self.actor, data.pins, data.is_pinned, data.undo_key)}

    @endpoint("POST", "/order", takes=schemas.HandOrderSchema, gives=RouteSchema, slow=True)
    def order(self, data: HandOrder) -> CurrentRoute:
        """Sets the order of a driver's stops, which regenerating then keeps."""
        follow_rounds(self.actor, data.date, [data.driver_id])
        order_by_hand(self.actor, data)
        return current_route(data.driver_id, data.date)

    @endpoint(
        "POST",
        "/undo",
        takes=schemas.UndoSchema,
        gives=schemas.UndoSchema,
        after_steps=undone_in_steps,
    )
    def undo(self, data: requests.UndoRequest) -> requests.UndoRequest | InSteps:
        """Puts back all that one of the caller's steps changed.

        If it cannot, it is a 409 whose code says why.
        """
        return undo_step(self.actor, data.undo_key)

    @endpoint("POST", "/handOver", takes=schemas.HandOverSchema, gives=AssignedSchema, slow=True)
    def hand_over(self, data: HandOver) -> Assigned:
        """Gives what a driver has left to one other, or splits it among several."""
        return hand_over(self.actor, data)

    @endpoint(
        "POST",
        "/keepDrivers",
        takes=schemas.KeepDriversSchema,
        gives=schemas.KeptDriversSchema,
        after_steps=kept_in_steps,
    )
    def keep_drivers(self, data: requests.KeepDriversRequest) -> KeptDrivers | InSteps:
        """Writes these pickups' drivers onto their plans for that weekday. Gives the plans' ids."""
        return keep_drivers(self.actor, data.pickup_ids, data.undo_key)

    @endpoint(
        "POST",
        "/keepRound",
        takes=schemas.KeepRoundSchema,
        gives=schemas.KeptRoundSchema,
        many=True,
        slow=True,
    )
    def keep_round(self, data: LaneToKeep) -> list[KeptRound]:
        """Saves a lane's plans, order, truck and driver as its round, from that day on."""
        return keep_lane(self.actor, data)

    @endpoint("POST", "/printed", takes=schemas.PrintedSchema, gives=schemas.PickupIdsSchema)
    def note_printed(self, data: paper.PrintedSheet) -> paper.PrintedSheet:
        """Notes which pickups a printed sheet holds."""
        paper.note_printed(data)
        return data

    @endpoint("POST", "/close", takes=schemas.PaperSchema, gives=ReportedSchema)
    def close(self, data: paper.ReturnedSheet) -> Reported:
        """Reports as done what a driver ticked off on paper.

        What is no longer theirs, or open, is skipped.
        """
        return paper.close_route(self.actor, data)

    @endpoint(
        "POST",
        "/checkRetry",
        takes=schemas.PickupIdsSchema,
        gives=schemas.RetryCheckSchema,
        slow=True,
    )
    def check_retry(self, data: requests.RetryCheckRequest) -> dict[str, Obstacle | Lapse | None]:
        """Why these failed pickups could not be tried again today, if they could not.

        It changes nothing.
        """
        return {"obstacle": obstacle_to_retry(data.pickup_ids)}

    @endpoint(
        "POST",
        "/checkLoad",
        takes=schemas.LoadCheckRequestSchema,
        gives=schemas.LoadCheckSchema,
        slow=True,
    )
    def check_load(self, data: requests.LoadCheckRequest) -> dict[str, list[str]]:
        """What a driver's vehicle may not carry of these pickups. It changes nothing."""
        if data.filter is not None:
            which_pickups = PickupApi().conditions(dict(data.filter))
        else:
            which_pickups = [Pickup.id.in_(data.pickup_ids)]
        return {"services": services_not_carried(data.driver_id, which_pickups, data.date)}

    @endpoint(
        "GET",
        "/suggestions",
        takes=schemas.SuggestionRequestSchema,
        gives=schemas.SuggestionSchema,
        many=True,
    )
    def suggest(self, data: requests.SuggestionRequest) -> list[Suggestion]:
        """The drivers for whom a pickup adds least, with the minutes."""
        return suggest_drivers(db.session.get_one(Pickup, data.pickup_id))
