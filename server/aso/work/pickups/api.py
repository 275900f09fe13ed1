from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.actor import Permission
from aso.foundation.core.database import batches
from aso.foundation.core.models import table
from aso.foundation.web.api import Own, endpoint
from aso.foundation.web.exporting import Wording, by_record, value_of
from aso.foundation.web.fields import Verbatim, Whole
from aso.foundation.web.listing import Condition, Filter, flag, period_filters
from aso.foundation.web.resource import IdsSchema, Resource
from aso.foundation.web.schemas import Data
from aso.foundation.web.spreadsheets import Cell
from aso.records.services.queries import bare, is_of_waste
from aso.work.pickups import reports, schemas, tabs
from aso.work.pickups.actions import assign_driver, edit_pickups
from aso.work.pickups.models import Pickup, PickupState, Report
from aso.work.pickups.snapshots import Snapshot, snapshot_of

_SHOWN_TO_CUSTOMERS = ("photo_ids", "id", "state", "at", "reason", "quantity", "weight_kg")


def _is_of_waste(code: str) -> Condition:
    # Few services ever had the code, which spares looking up the terms of every pickup.
    terms = table("service_terms").c
    ever = select(terms.service_id).where(terms.waste_code.startswith(bare(code), autoescape=True))
    return Pickup.service_id.in_(ever) & is_of_waste(code, Pickup.service_id, Pickup.date)


def _is_on_ticket(weighing_id: int) -> Condition:
    share = table("weighing_shares").c
    return Pickup.id.in_(select(share.pickup_id).where(share.weighing_id == weighing_id))


def _say_whether_overdue(pickup: object, wording: Wording) -> Cell:
    is_overdue = (
        value_of(pickup, "state") == PickupState.PLANNED
        and value_of(pickup, "date") < clock.today()
    )
    return wording.cell("isOverdue", is_overdue)


class PickupApi(Resource[Pickup]):
    resource_name = "pickups"
    model = Pickup
    schema = schemas.PickupSchema
    exclude_route_methods = {"create", "delete"}
    default_sort = ("date", "ASC")
    searched_relations = ("pickup_place", "customer", "driver")
    filters = {
        **period_filters(Pickup.date),
        "tab": Filter(
            Whole(tabs.ALL, tabs.PAST), lambda tab: Pickup.date.between(*tabs.dates_of_tab(tab))
        ),
        "wasteCode": Filter(Verbatim(), _is_of_waste),
        "isUnassigned": flag(lambda: Pickup.driver_id.is_(None)),
        "isOverdue": flag(
            lambda: (Pickup.state == PickupState.PLANNED) & (Pickup.date < clock.today())
        ),
    }
    export_columns = {"isOverdue": by_record("state", _say_whether_overdue)}
    office_filters = {"weighingId": Filter(Whole(), _is_on_ticket)}

    @endpoint("POST", "/assign", takes=schemas.AssignmentSchema, gives=schemas.AssignedSchema)
    def assign(self, data: Data) -> Data:
        """Gives planned pickups to a driver, or to nobody."""
        ids = self.selected_ids(data) if "filter" in data else data["pickup_ids"]
        return assign_driver(self.actor, data["driver_id"], ids)

    @endpoint(
        "POST",
        "/<int:id>/states",
        takes=schemas.ReportSchema,
        gives=schemas.PickupStateSchema,
        status=201,
    )
    def report(self, id: int, data: Data) -> Snapshot:
        return reports.report_state(self.actor, reports.reportable(self.actor, [id])[0], data)

    @endpoint(
        "POST", "/states", takes=schemas.ManyReportsSchema, gives=schemas.ReportedSchema, status=201
    )
    def report_many(self, data: Data) -> Data:
        """Reports a whole stop or route. Pickups that do not allow the state are skipped."""
        by_filter = data.pop("filter", None)
        ids = list(
            dict.fromkeys(
                data.pop("ids") if by_filter is None else self.selected_ids({"filter": by_filter})
            )
        )
        # A sweep leaves finished pickups alone unless it names their state, and never revives a
        # cancelled one.
        is_sweep = by_filter is not None and "state" not in by_filter
        spared = (
            {PickupState.DONE, PickupState.FAILED, PickupState.CANCELLED}
            if is_sweep
            else {PickupState.CANCELLED}
            if self.actor.can(Permission.SCHEDULE)
            else set()
        )
        reported: set[int] = set()
        for batch in batches(ids, 5000):
            pickups = [
                p
                for p in reports.reportable(self.actor, batch)
                if data["state"] == PickupState.PLANNED or p.state not in spared
            ]
            refusals = reports.report_states(self.actor, [(pickup, data) for pickup in pickups])
            reported.update(pickup.id for pickup in pickups if pickup.id not in refusals)
        return {
            "ids": [id for id in ids if id in reported],
            "skipped": [id for id in ids if id not in reported],
        }

    @endpoint("GET", "/<int:id>/states", gives=schemas.HistoryEntrySchema, many=True)
    def history(self, id: int) -> Sequence[Report | Data]:
        history = reports.visible_history(self.actor, id)
        if not self.actor.is_customer:
            return history
        return [{name: getattr(entry, name) for name in _SHOWN_TO_CUSTOMERS} for entry in history]

    @endpoint("POST", "/<int:id>/review", takes=schemas.ReviewSchema, gives=Own)
    def review(self, id: int, data: Data) -> Pickup:
        """Accepts or rejects the reports that wait for an admin."""
        pickup = self.find(id)
        reports.review(
            self.actor,
            snapshot_of(pickup),
            data["accept"],
            data.get("report_id"),
            data.get("last_seen_id"),
        )
        return pickup

    @endpoint("POST", "/followUp", takes=schemas.FollowUpSchema, gives=IdsSchema)
    def follow_up(self, data: Data) -> Data:
        """For failed pickups: `retry` today, `move` to a date, or `close`."""
        reports.follow_up(
            self.actor, reports.reportable(self.actor, data["ids"]), data["action"], data["date"]
        )
        return {"ids": data["ids"]}

    def change(self, record: Pickup, values: Data) -> None:
        self.change_many([record], values)

    def change_many(self, records: Sequence[Pickup], values: Data) -> None:
        edit_pickups(self.actor, [snapshot_of(record) for record in records], values)

    def default_conditions(self, asked: dict[str, Any]) -> Sequence[Condition]:
        # A report on a withdrawn pickup must still reach whoever reviews.
        wants_withdrawn = asked.get("needsReview") == [True] or "isWithdrawn" in asked
        return [] if wants_withdrawn else [~Pickup.is_withdrawn]
