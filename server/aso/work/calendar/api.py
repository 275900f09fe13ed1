import datetime as dt
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from marshmallow import fields
from sqlalchemy import func, select

from aso.foundation.core.database import db
from aso.foundation.core.holidays import holidays_between
from aso.foundation.core.money import MAX_QUANTITY
from aso.foundation.web import listing
from aso.foundation.web.api import Api, Page, endpoint
from aso.foundation.web.fields import Amount, Choice, Day
from aso.foundation.web.schemas import (
    BoundedPeriodSchema,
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
from aso.work.calendar.wanted import wanted_by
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


@dataclass(frozen=True)
class Period:
    from_date: dt.date
    to_date: dt.date


@dataclass(frozen=True)
class CalendarDay:
    date: dt.date
    kind: PickupKind
    count: int


@dataclass(frozen=True)
class Holiday:
    date: dt.date
    name: str


class CalendarApi(Api):
    resource_name = "calendar"

    @endpoint("GET", "/holidays", takes=BoundedPeriodSchema, gives=HolidaySchema, many=True)
    def holidays(self, data: Period) -> list[Holiday]:
        names = holidays_between(data.from_date, data.to_date)
        return [Holiday(day, name) for day, name in names.items()]

    @endpoint("GET", gives=CalendarDaySchema, many=True)
    def read(self) -> list[CalendarDay]:
        """Pickups per day and kind, projected ones included.

        Takes fromDate, toDate and the filters of pickups.
        """
        filters = listing.requested_filter()
        period = _period_of(filters)
        stored = (
            select(Pickup.date, Pickup.kind, func.count(Pickup.id))
            .where(*PickupApi().conditions(filters))
            .group_by(Pickup.date, Pickup.kind)
        )
        counts: Counter[tuple[dt.date, PickupKind]] = Counter()
        for day, kind, count in db.session.execute(stored):
            counts[day, kind] = count
        for projected in self._project(filters, period):
            counts[projected.date, PickupKind.PERIODIC] += len(projected.plan_ids)
        return [CalendarDay(day, kind, count) for (day, kind), count in sorted(counts.items())]

    @endpoint("GET", "/projected", gives=ProjectedPickupSchema, many=True)
    def projected(self) -> Page:
        """The pickups that plans will make beyond the stored weeks.

        Takes the calendar's filters, and `range`.
        """
        filters = listing.requested_filter()
        days = self._project(filters, _period_of(filters))
        total = sum(len(day.plan_ids) for day in days)
        first, last = listing.requested_range()
        count = min(last + 1, total) - first
        if count > listing.MAX_ROWS:
            raise listing.too_many_rows(total)
        page = page_of_pickups(days, first, count) if count > 0 else []
        return Page(page, listing.content_range(self.resource_name, first, len(page), total))

    def _project(self, filters: Mapping[str, object], period: Period) -> list[ProjectedDay]:
        asked = listing.parse_filter(dict(filters), PickupApi().known_filters())
        del asked["fromDate"], asked["toDate"]
        tab_first, tab_last = dates_of_tab(asked.pop("tab", Tab.ALL))
        wanted = wanted_by(asked)
        if wanted is None:
            return []
        # A projected pickup has no row for the caller's scope to hide.
        if self.actor.is_customer:
            wanted = replace(
                wanted, customer_ids=_only(self.actor.customer_id, wanted.customer_ids)
            )
        if self.actor.is_driver:
            wanted = replace(wanted, driver_ids=_only(self.actor.id, wanted.driver_ids))
        first = max(period.from_date, tab_first)
        last = min(period.to_date, tab_last)
        return projected_days(wanted, first, last)


def _only(own_id: int | None, asked_ids: Collection[int | None] | None) -> list[int | None]:
    if asked_ids is None or own_id in asked_ids:
        return [own_id]
    return []


def _period_of(filters: Mapping[str, object]) -> Period:
    dates = {"fromDate": filters.get("fromDate"), "toDate": filters.get("toDate")}
    return Period(**load(instance_of(BoundedPeriodSchema), dates))
