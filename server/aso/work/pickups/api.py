from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import batches, db
from aso.foundation.core.models import table
from aso.foundation.steps.kinds import InSteps, stepped
from aso.foundation.steps.waiting import choose_items
from aso.foundation.web.api import Own, endpoint
from aso.foundation.web.exporting import Column, Wording, value_of
from aso.foundation.web.fields import Verbatim, Whole
from aso.foundation.web.listing import Condition, Filter, flag, period_filters
from aso.foundation.web.resource import BulkOrder, Ids, IdsSchema, Resource, Selection
from aso.foundation.web.schemas import Data
from aso.foundation.web.spreadsheets import Cell
from aso.records.services.queries import bare, is_of_waste
from aso.work.pickups import reports, schemas
from aso.work.pickups.actions import (
    PICKUPS_IN_A_STEP,
    Assigned,
    assign_driver,
    check_assignment,
    check_move,
    edit_pickups,
)
from aso.work.pickups.changes import PickupEdit
from aso.work.pickups.follow_up import FollowUp, day_of_next_try, follow_up
from aso.work.pickups.models import FailureReason, Pickup, PickupState, Report
from aso.work.pickups.overdue import ids_under_way, is_overdue
from aso.work.pickups.reports import NewReport, Reported
from aso.work.pickups.review import Verdict, review
from aso.work.pickups.snapshots import Snapshot, snapshot_of, snapshots
from aso.work.pickups.tabs import Tab, dates_of_tab


@dataclass(frozen=True)
class Assignment:
    """It has either `pickup_ids` or a list's `filter`."""

    driver_id: int | None
    pickup_ids: Sequence[int] = ()
    filter: dict[str, object] | None = None


@dataclass(frozen=True, kw_only=True)
class ManyReports(NewReport, Selection):
    """One report, and the pickups that it is for."""


@dataclass(frozen=True)
class CustomersReport:
    """As much of a report as a customer sees."""

    id: int
    state: PickupState
    at: datetime
    reason: FailureReason | None
    quantity: Decimal | None
    weight_kg: Decimal | None
    photo_ids: list[int]


def _as_customers_see(report: Report) -> CustomersReport:
    return CustomersReport(
        id=report.id,
        state=report.state,
        at=report.at,
        reason=report.reason,
        quantity=report.quantity,
        weight_kg=report.weight_kg,
        photo_ids=report.photo_ids,
    )


def _is_of_waste(code: str) -> Condition:
    # Few services ever had the code, which spares looking up the terms of every pickup.
    terms = table("service_terms").c
    ever = select(terms.service_id).where(terms.waste_code.startswith(bare(code), autoescape=True))
    return Pickup.service_id.in_(ever) & is_of_waste(code, Pickup.service_id, Pickup.date)


def _is_on_ticket(weighing_id: int) -> Condition:
    share = table("weighing_shares").c
    return Pickup.id.in_(select(share.pickup_id).where(share.weighing_id == weighing_id))


def _say_whether_overdue(pickups: Sequence[object], wording: Wording) -> list[Cell]:
    ids = [value_of(pickup, "id") for pickup in pickups]
    overdue_ids = set(db.session.scalars(select(Pickup.id).where(Pickup.id.in_(ids), is_overdue())))
    return [wording.cell("isOverdue", id in overdue_ids) for id in ids]


class PickupApi(Resource[Pickup]):
    resource_name = "pickups"
    model = Pickup
    schema = schemas.PickupSchema
    exclude_route_methods = {"create", "delete"}
    default_sort = ("date", "ASC")
    records_in_a_step = PICKUPS_IN_A_STEP
    searched_relations = ("pickup_place", "customer", "driver")
    filters = {
        **period_filters(Pickup.date),
        "tab": Filter(
            Whole(Tab.ALL.value, Tab.PAST.value),
            lambda tab: Pickup.date.between(*dates_of_tab(tab)),
        ),
        "wasteCode": Filter(Verbatim(), _is_of_waste),
        "isUnassigned": flag(lambda: Pickup.driver_id.is_(None)),
        "isOverdue": flag(is_overdue),
    }
    export_columns = {"isOverdue": Column("state", _say_whether_overdue)}
    office_filters = {"weighingId": Filter(Whole(), _is_on_ticket)}

    @endpoint(
        "POST", "/assign", takes=schemas.AssignmentSchema, gives=schemas.AssignedSchema, slow=True
    )
    def assign(self, data: Assignment) -> Assigned | InSteps:
        """Gives planned pickups to a driver, or to nobody."""
        ids: Sequence[int] = list(dict.fromkeys(data.pickup_ids))
        if data.filter is not None:
            ids = choose_items(
                assign_pickups, lambda: self.selected_ids(Selection(filter=data.filter))
            )
        if assign_pickups.is_large(ids):
            check_assignment(data.driver_id, ids)
        return assign_pickups.answer(self.actor, ids, data.driver_id, data.filter, clock.today())

    @endpoint(
        "POST",
        "/<int:id>/states",
        takes=schemas.ReportSchema,
        gives=schemas.PickupStateSchema,
        status=201,
    )
    def report(self, id: int, data: NewReport) -> Snapshot:
        [pickup] = reports.reportable(self.actor, [id])
        return reports.report_state(self.actor, pickup, data)

    @endpoint(
        "POST",
        "/states",
        takes=schemas.ManyReportsSchema,
        gives=schemas.ReportedSchema,
        status=201,
        slow=True,
    )
    def report_many(self, data: ManyReports) -> Reported | InSteps:
        """Reports a whole stop or route. Pickups that do not allow the state are skipped."""
        if data.filter is not None:
            ids = choose_items(report_pickups, lambda: self.selected_ids(data))
        else:
            ids = list(dict.fromkeys(data.ids or ()))
            if report_pickups.is_large(ids):
                for batch in batches(ids, 10_000):
                    reports.reportable(self.actor, batch)
        report = reports.as_of_now(data)
        return report_pickups.answer(self.actor, ids, report, data.filter, clock.today())

    @endpoint("GET", "/underWay", gives=IdsSchema)
    def under_way(self) -> Ids:
        """Yesterday's open pickups that are not overdue, since their night shift is still out."""
        return Ids(ids_under_way())

    @endpoint("GET", "/<int:id>/states", gives=schemas.HistoryEntrySchema, many=True)
    def history(self, id: int) -> Sequence[Report | CustomersReport]:
        history = reports.visible_history(self.actor, id)
        if not self.actor.is_customer:
            return history
        return [_as_customers_see(report) for report in history]

    @endpoint("POST", "/<int:id>/review", takes=schemas.ReviewSchema, gives=Own)
    def review(self, id: int, data: Verdict) -> Pickup:
        """Accepts or rejects the reports that wait for an admin."""
        pickup = self.find(id)
        review(self.actor, snapshot_of(pickup), data)
        return pickup

    @endpoint("POST", "/followUp", takes=schemas.FollowUpSchema, gives=IdsSchema, slow=True)
    def follow_up(self, data: FollowUp) -> Ids | InSteps:
        """For failed pickups: `retry` today, `move` to a date, or `close`."""
        ids = list(dict.fromkeys(data.ids))
        decision = replace(data, ids=[])
        if follow_up_pickups.is_large(ids):
            day = day_of_next_try(decision)
            if day:
                check_move(ids, day)
            follow_up_pickups.rehearse(self.actor, ids, decision)
        return follow_up_pickups.answer(self.actor, ids, decision)

    def check_whole(self, ids: Sequence[int], order: BulkOrder, values: Data) -> bool:
        if "date" in values:
            check_move(ids, values["date"])
        return False

    def change(self, record: Pickup, values: Data) -> None:
        edit_pickups(self.actor, [snapshot_of(record)], PickupEdit(**values))

    def change_selected(self, ids: Sequence[int], values: Data) -> None:
        edit_pickups(self.actor, snapshots(Pickup.id.in_(ids)), PickupEdit(**values))

    def default_conditions(self, asked: dict[str, Any]) -> Sequence[Condition]:
        # A report on a withdrawn pickup must still reach whoever reviews.
        wants_withdrawn = asked.get("needsReview") == [True] or "isWithdrawn" in asked
        return [] if wants_withdrawn else [~Pickup.is_withdrawn]


@stepped(size=PICKUPS_IN_A_STEP, queue="pickups")
def assign_pickups(
    actor: Actor, ids: Sequence[int], driver_id: int | None, filter: Data | None, today: date
) -> Assigned:
    return assign_driver(actor, driver_id, PickupApi().still_selected(ids, filter, today))


@stepped(size=PICKUPS_IN_A_STEP, queue="pickups")
def report_pickups(
    actor: Actor, ids: Sequence[int], report: NewReport, filter: Data | None, today: date
) -> Reported:
    is_sweep = filter is not None and "state" not in filter
    chosen = PickupApi().still_selected(ids, filter, today)
    return reports.report_many(actor, chosen, report, is_sweep=is_sweep)


@stepped(size=PICKUPS_IN_A_STEP // 5, queue="pickups")
def follow_up_pickups(actor: Actor, ids: Sequence[int], decision: FollowUp) -> Ids:
    follow_up(actor, replace(decision, ids=list(ids)))
    return Ids(ids)
