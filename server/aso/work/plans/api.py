from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import func

from aso.foundation.core import clock
from aso.foundation.core.database import batches, db
from aso.foundation.core.problems import invalid
from aso.foundation.web.api import Own, endpoint
from aso.foundation.web.fields import Verbatim, Whole
from aso.foundation.web.listing import Condition, Filter, flag, period_filters
from aso.foundation.web.resource import BulkOrder, Resource, require_version
from aso.foundation.web.schemas import Data
from aso.records.customers.models import WORK_FIELDS
from aso.records.customers.queries import is_served
from aso.work.plans import actions, schemas
from aso.work.plans.actions import NewPlan, PlanChange
from aso.work.plans.changes import PlanEdit, store_edits
from aso.work.plans.export import PLAN_COLUMNS
from aso.work.plans.holiday_closures import HolidayDecision, Slide, decide_holiday, slide_week
from aso.work.plans.models import Closure, Plan
from aso.work.plans.preview import (
    EditPreview,
    EditPreviewRequest,
    Preview,
    PreviewRequest,
    preview_of_edit,
    preview_of_new,
)
from aso.work.plans.queries import falls_on_weekday, is_in_town
from aso.work.plans.snapshots import plan_snapshot, plan_snapshots
from aso.work.plans.terms import TermsChange
from aso.work.rounds.models import Round


@dataclass(frozen=True, kw_only=True)
class VersionedTermsChange(TermsChange):
    version: int | None = None


def _is_in_round(round_id: int) -> Condition:
    """In its latest lineup."""
    found = db.session.get(Round, round_id)
    return Plan.id.in_(found.service_plan_ids if found else [])


class PlanApi(Resource[Plan]):
    resource_name = "servicePlans"
    model = Plan
    schema = schemas.ServicePlanSchema
    fixed_fields = WORK_FIELDS
    searched_relations = ("customer", "pickup_place", "service")
    filters = {"isEnded": flag(lambda: func.coalesce(Plan.valid_to, date.max) < clock.today())}
    office_filters = {
        "isStopped": flag(lambda: ~is_served(Plan)),
        "roundId": Filter(Whole(), _is_in_round),
        "weekday": Filter(Whole(1, 7), falls_on_weekday),
        "city": Filter(Verbatim(), is_in_town),
    }
    export_columns = PLAN_COLUMNS
    records_in_a_step = 400

    @endpoint(
        "POST",
        "/preview",
        takes=schemas.PreviewRequestSchema,
        gives=schemas.PreviewSchema,
        slow=True,
    )
    def preview(self, data: PreviewRequest) -> Preview:
        """The dates that these rules give, with the stored closures applied. Stores nothing."""
        return preview_of_new(data)

    @endpoint(
        "POST",
        "/<int:id>/preview",
        takes=schemas.EditPreviewRequestSchema,
        gives=schemas.EditPreviewSchema,
        slow=True,
    )
    def preview_edit(self, id: int, data: EditPreviewRequest) -> EditPreview:
        """The plan's dates after this edit, and the moved pickups that it would withdraw.

        Stores nothing.
        """
        return preview_of_edit(plan_snapshot(self.find(id).id), data)

    @endpoint("PUT", "/<int:id>/terms/<day>", takes=schemas.TermsChangeSchema, gives=Own)
    def edit_change(self, id: int, day: date, data: VersionedTermsChange) -> Plan:
        """Edits the change of terms that starts on that day. `effectiveFrom` moves it."""
        plan = self.find(id)
        require_version(plan, data.version)
        actions.edit_change(self.actor, plan_snapshot(plan.id), day, data)
        return self._settled(plan)

    @endpoint("DELETE", "/<int:id>/terms/<day>", gives=Own)
    def drop_change(self, id: int, day: date) -> Plan:
        """Drops the change of terms that starts on that day."""
        plan = self.find(id)
        actions.drop_change(self.actor, plan_snapshot(plan.id), day)
        return self._settled(plan)

    def add(self, values: Data) -> Plan:
        # These say how terms change, and a new plan has no earlier ones.
        values.pop("effective_from", None)
        values.pop("is_whole_record", None)
        return actions.create_plan(self.actor, NewPlan(**values))

    def change(self, record: Plan, values: Data) -> None:
        actions.change_plans(self.actor, [plan_snapshot(record.id)], PlanChange(**values))

    def remove(self, record: Plan) -> None:
        actions.end_plans(self.actor, [plan_snapshot(record.id)])

    def check_whole(self, ids: Sequence[int], order: BulkOrder, values: Data) -> bool:
        if not order.is_delete:
            for batch in batches(ids, 5000):
                self._edits_of(batch, values)
        return True

    def change_selected(self, ids: Sequence[int], values: Data) -> None:
        store_edits(self.actor, self._edits_of(ids, values))

    def remove_selected(self, ids: Sequence[int]) -> None:
        actions.end_plans(self.actor, plan_snapshots(ids).values())

    def _edits_of(self, ids: Sequence[int], values: Data) -> list[PlanEdit]:
        plans = plan_snapshots(ids).values()
        # Its successor may be running, and both would then be collected.
        if "valid_to" in values and any(plan.is_ended for plan in plans):
            raise invalid("validTo", "endedPlan")
        change = PlanChange(**self.without_fixed_fields(plans, values))
        return actions.edits_of(self.actor, plans, change)


class ClosureApi(Resource[Closure]):
    resource_name = "closures"
    model = Closure
    schema = schemas.ClosureSchema
    default_sort = ("date", "ASC")
    filters = period_filters(Closure.date)
    searched_columns = ("note",)

    @endpoint("POST", "/slide", takes=schemas.SlideSchema, gives=Own, many=True, status=201)
    def slide(self, data: Slide) -> list[Closure]:
        """Moves this date and the rest of its working week to the next days that are neither
        holidays nor closed.
        """
        return slide_week(self.actor, data)

    @endpoint("POST", "/holiday", takes=schemas.HolidayDecisionSchema, gives=Own, many=True)
    def decide_holiday(self, data: HolidayDecision) -> list[Closure]:
        """Sets how one day is collected, in place of its earlier closure or its whole slide."""
        return decide_holiday(self.actor, data)

    def add(self, values: Data) -> Closure:
        closure = super().add(values)
        actions.reconcile_dates(self.actor, [closure.date])
        return closure

    def change(self, record: Closure, values: Data) -> None:
        old_date = record.date
        super().change(record, values)
        if values.keys() - {"note"}:
            actions.reconcile_dates(self.actor, {old_date, record.date})

    def remove(self, record: Closure) -> None:
        super().remove(record)
        actions.reconcile_dates(self.actor, [record.date])

    def check(self, record: Closure) -> None:
        if record.moved_to == record.date:
            raise invalid("movedTo", "sameDate")
