from datetime import date

from sqlalchemy import func

from aso.core import clock
from aso.core.database import db
from aso.core.days import DAY, each_day, monday_of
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
        """Moves this date and the rest of its working week one day later, as a closure for each day."""
        first = data.pop("date")
        days = list(each_day(first, max(first, monday_of(first) + 4 * DAY)))
        closures = [Closure(date=day, moved_to=day + DAY, **data) for day in days]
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
