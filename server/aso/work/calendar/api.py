from collections import Counter
from datetime import date

from marshmallow import fields
from sqlalchemy import func, select

from aso.foundation.core.actor import Profile
from aso.foundation.core.database import db
from aso.foundation.core.holidays import holidays_between
from aso.foundation.core.money import MAX_QUANTITY
from aso.foundation.web import listing
from aso.foundation.web.api import Api, Page, endpoint
from aso.foundation.web.fields import Amount, Choice, Day
from aso.foundation.web.schemas import (
    BoundedPeriodSchema,
    Data,
    NameSchema,
    Schema,
    instance_of,
    load,
    shown,
)
from aso.records.accounts.schemas import UserNameSchema
from aso.records.customers.schemas import CustomerNameSchema
from aso.work.calendar.projected_pickups import page_of_pickups
from aso.work.calendar.projection import ProjectedDay, projected_days
from aso.work.pickups.api import PickupApi
from aso.work.pickups.models import Pickup, PickupKind
from aso.work.pickups.tabs import Tab, dates_of_tab


class CalendarDaySchema(Schema):
    date = Day()
    kind = Choice(PickupKind)
    count = fields.Integer()


class ProjectedPickupSchema(Schema):
    service_plan_id = fields.Integer()
    date = Day()
    quantity = Amount(MAX_QUANTITY)
    customer = shown(CustomerNameSchema)
    pickup_place = shown(NameSchema)
    service = shown(NameSchema)
    driver = shown(UserNameSchema, allow_none=True)


class HolidaySchema(Schema):
    date = Day()
    name = fields.String()


class CalendarApi(Api):
    resource_name = "calendar"

    @endpoint("GET", "/holidays", takes=BoundedPeriodSchema, gives=HolidaySchema, many=True)
    def holidays(self, data: Data) -> list[Data]:
        return [
            {"date": day, "name": name}
            for day, name in holidays_between(data["from_date"], data["to_date"]).items()
        ]

    @endpoint("GET", gives=CalendarDaySchema, many=True)
    def read(self) -> list[Data]:
        """Pickups per day and kind, projected ones included.

        Takes fromDate, toDate and the filters of pickups.
        """
        given = listing.requested_filter()
        first, last = _period_of(given)
        stored = select(Pickup.date, Pickup.kind, func.count(Pickup.id)).where(
            *PickupApi().conditions(given)
        )
        counts = Counter(
            {
                (day, kind): n
                for day, kind, n in db.session.execute(stored.group_by(Pickup.date, Pickup.kind))
            }
        )
        for day in self._project(given, first, last):
            counts[day.date, PickupKind.PERIODIC] += len(day.plan_ids)
        return [
            {"date": day, "kind": kind, "count": count}
            for (day, kind), count in sorted(counts.items())
        ]

    @endpoint("GET", "/projected", gives=ProjectedPickupSchema, many=True)
    def projected(self) -> Page:
        """The pickups that plans will make beyond the stored weeks.

        Takes the calendar's filters, and `range`.
        """
        given = listing.requested_filter()
        days = self._project(given, *_period_of(given))
        total = sum(len(day.plan_ids) for day in days)
        first, last = listing.requested_range()
        count = min(last + 1, total) - first
        if count > listing.MAX_ROWS:
            raise listing.too_many_rows(total)
        page = page_of_pickups(days, first, count) if count > 0 else []
        return Page(page, listing.content_range(self.resource_name, first, len(page), total))

    def _project(self, given: Data, first: date, last: date) -> list[ProjectedDay]:
        asked = listing.parse_filter(given, PickupApi().known_filters())
        tab_first, tab_last = dates_of_tab(asked.pop("tab", Tab.ALL))
        del asked["fromDate"], asked["toDate"]
        own = {
            Profile.CUSTOMER: ("customerId", self.actor.customer_id),
            Profile.DRIVER: ("driverId", self.actor.id),
        }
        if self.actor.profile in own:
            name, id = own[self.actor.profile]
            asked[name] = [id] if id in asked.get(name, [id]) else []
        return projected_days(asked, max(first, tab_first), min(last, tab_last))


def _period_of(given: Data) -> tuple[date, date]:
    period = load(
        instance_of(BoundedPeriodSchema), {name: given.get(name) for name in ("fromDate", "toDate")}
    )
    return period["from_date"], period["to_date"]
