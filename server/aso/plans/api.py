from collections.abc import Sequence
from datetime import date

from sqlalchemy import func, select

from aso.core import clock
from aso.core.database import db
from aso.core.days import DAY, each_day, monday_of
from aso.core.holidays import holidays_between
from aso.core.problems import invalid
from aso.customers.models import WORK_FIELDS
from aso.plans import actions, schemas
from aso.plans.models import Closure, Plan
from aso.plans.notation import in_czech
from aso.plans.recurrence import week_53_gaps
from aso.plans.schedule import Closures, due_dates, rule_dates
from aso.web.api import Own, endpoint
from aso.web.listing import flag, period_filters
from aso.web.resource import Resource
from aso.web.schemas import Data


class PlanApi(Resource[Plan]):
    resource_name = "servicePlans"
    model = Plan
    schema = schemas.ServicePlanSchema
    fixed_fields = WORK_FIELDS
    searched_relations = ("customer", "pickup_place", "service")
    filters = {"isEnded": flag(lambda: func.coalesce(Plan.valid_to, date.max) < clock.today())}
    export_columns = {"rules": lambda plan: in_czech(plan.latest.parsed_rules)}

    @endpoint("POST", "/preview", takes=schemas.PreviewRequestSchema, gives=schemas.PreviewSchema, slow=True)
    def preview(self, data: Data) -> Data:
        """The dates that these rules give, with the stored closures applied. Stores nothing."""
        first, last = data.pop("from_date"), data.pop("to_date")
        plan = actions.draft_plan({"valid_from": date.min} | {k: v for k, v in data.items() if v is not None})
        around = list(rule_dates(plan, first - 21 * DAY, last + 21 * DAY))
        gaps = week_53_gaps(plan.latest.parsed_rules, around)
        return {
            "dates": sorted(set(due_dates(plan, Closures.stored(), first, last).values())),
            "warnings": [{"code": "week53Gap", "first": a, "to": b} for a, b in gaps if a < last and first < b],
        }

    def add(self, values: Data) -> Plan:
        return actions.create_plan(self.actor, values)

    def change(self, record: Plan, values: Data) -> None:
        actions.change_plan(self.actor, record, values)

    def change_many(self, records: Sequence[Plan], values: Data) -> None:
        # Its successor may be running, and both would then be collected.
        if "valid_to" in values and any(plan.is_ended for plan in records):
            raise invalid("validTo", "endedPlan")
        super().change_many(records, values)

    def remove(self, record: Plan) -> None:
        actions.end_plan(self.actor, record)


class ClosureApi(Resource[Closure]):
    resource_name = "closures"
    model = Closure
    schema = schemas.ClosureSchema
    default_sort = ("date", "ASC")
    filters = period_filters(Closure.date)
    searched_notes = ("note",)

    @endpoint("POST", "/slide", takes=schemas.SlideSchema, gives=Own, many=True, status=201)
    def slide(self, data: Data) -> list[Closure]:
        """Moves this date and the rest of its working week to the next days that are not holidays."""
        first = data.pop("date")
        days = list(each_day(first, max(first, monday_of(first) + 4 * DAY)))
        holidays = holidays_between(first, first + 14 * DAY)
        targets = (day for day in each_day(first + DAY, first + 14 * DAY) if day not in holidays)
        for earlier in db.session.scalars(select(Closure).where(Closure.date.in_(days))):
            if not earlier.service_ids and not earlier.pickup_place_ids:
                db.session.delete(earlier)
        closures = [Closure(date=day, moved_to=target, **data) for day, target in zip(days, targets, strict=False)]
        db.session.add_all(closures)
        actions.reconcile_dates(self.actor, days)
        return closures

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
