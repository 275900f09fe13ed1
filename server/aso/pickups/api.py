from collections.abc import Sequence
from typing import Any

from aso.core import clock
from aso.core.actor import DRIVER
from aso.pickups import reports, schemas, tabs
from aso.pickups.actions import assign_driver, edit_pickup
from aso.pickups.changes import Snapshot, snapshot_of
from aso.pickups.models import PLANNED, Pickup, Report
from aso.pickups.state_rules import IN_EFFECT
from aso.web.api import Own, endpoint
from aso.web.fields import Whole
from aso.web.listing import Condition, Filter, flag, period_filters
from aso.web.resource import Resource
from aso.web.schemas import Data

_SHOWN_TO_CUSTOMERS = ("id", "state", "at", "reason", "quantity", "weight_kg")


class PickupApi(Resource[Pickup]):
    resource_name = "pickups"
    model = Pickup
    schema = schemas.PickupSchema
    exclude_route_methods = {"create", "delete"}
    default_sort = ("date", "ASC")
    searched_relations = ("pickup_place", "customer", "driver")
    filters = {
        **period_filters(Pickup.date),
        "tab": Filter(Whole(tabs.ALL, tabs.PAST), lambda tab: Pickup.date.between(*tabs.dates_of_tab(tab))),
        "isUnassigned": flag(lambda: Pickup.driver_id.is_(None)),
        "isOverdue": flag(lambda: (Pickup.state == PLANNED) & (Pickup.date < clock.today())),
    }

    @endpoint("POST", "/assign", takes=schemas.AssignmentSchema, gives=schemas.AssignedSchema)
    def assign(self, data: Data) -> Data:
        """Gives planned pickups to a driver, or to nobody."""
        ids = self.selected_ids(data) if "filter" in data else data["pickup_ids"]
        return assign_driver(self.actor, data["driver_id"], ids)

    @endpoint("POST", "/<int:id>/states", takes=schemas.ReportSchema, gives=schemas.PickupStateSchema, status=201)
    def report(self, id: int, data: Data) -> Snapshot:
        return reports.report_state(self.actor, reports.reportable(self.actor, [id])[0], data)

    @endpoint("POST", "/states", takes=schemas.ManyReportsSchema, gives=schemas.ReportedSchema, status=201)
    def report_many(self, data: Data) -> Data:
        """Reports a whole stop or route. Pickups that do not allow the state are skipped."""
        ids = data.pop("ids") if "ids" in data else self.selected_ids({"filter": data.pop("filter")})
        pickups = reports.reportable(self.actor, ids)
        refusals = reports.report_states(self.actor, [(pickup, data) for pickup in pickups])
        return {"ids": [id for id in dict.fromkeys(ids) if id not in refusals], "skipped": sorted(refusals)}

    @endpoint("GET", "/<int:id>/states", gives=schemas.HistoryEntrySchema, many=True)
    def history(self, id: int) -> Sequence[Report | Data]:
        reports.reportable(self.actor, [id])
        history = reports.histories([id])[id]
        if self.actor.is_admin:
            return history
        if self.actor.role == DRIVER:
            return [entry for entry in history if entry.author_id == self.actor.id]
        in_effect = [entry for entry in history if entry.outcome in IN_EFFECT]
        return [{name: getattr(entry, name) for name in _SHOWN_TO_CUSTOMERS} for entry in in_effect]

    @endpoint("POST", "/<int:id>/review", takes=schemas.ReviewSchema, gives=Own)
    def review(self, id: int, data: Data) -> Pickup:
        """Accepts or rejects the reports that wait for an admin."""
        pickup = self.find(id)
        reports.review(self.actor, snapshot_of(pickup), data["accept"])
        return pickup

    def change(self, record: Pickup, values: Data) -> None:
        edit_pickup(self.actor, snapshot_of(record), values)

    def default_conditions(self, asked: dict[str, Any]) -> Sequence[Condition]:
        # A report on a withdrawn pickup must still reach whoever reviews.
        wants_withdrawn = asked.get("needsReview") == [True] or "isWithdrawn" in asked
        return [] if wants_withdrawn else [~Pickup.is_withdrawn]
