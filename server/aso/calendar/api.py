from collections import Counter

from marshmallow import fields
from sqlalchemy import func, select

from aso.calendar.projection import projected_counts
from aso.core.actor import CUSTOMER, DRIVER
from aso.core.database import db
from aso.core.holidays import holidays_between
from aso.pickups.api import PickupApi
from aso.pickups.models import KINDS, PERIODIC, Pickup
from aso.pickups.tabs import ALL, dates_of_tab
from aso.services.queries import services_of_waste
from aso.web import listing
from aso.web.api import Api, endpoint
from aso.web.fields import Choice, Day
from aso.web.schemas import BoundedPeriodSchema, Data, Schema, instance_of, load


class CalendarDaySchema(Schema):
    date = Day()
    kind = Choice(KINDS)
    count = fields.Integer()


class HolidaySchema(Schema):
    date = Day()
    name = fields.String()


class CalendarApi(Api):
    resource_name = "calendar"

    @endpoint("GET", "/holidays", takes=BoundedPeriodSchema, gives=HolidaySchema, many=True)
    def holidays(self, data: Data) -> list[Data]:
        return [
            {"date": day, "name": name} for day, name in holidays_between(data["from_date"], data["to_date"]).items()
        ]

    @endpoint("GET", gives=CalendarDaySchema, many=True)
    def read(self) -> list[Data]:
        """Pickups per day and kind, projected ones included. Takes fromDate, toDate and the filters of pickups."""
        pickups, given = PickupApi(), listing.requested_filter()
        period = load(instance_of(BoundedPeriodSchema), {name: given.get(name) for name in ("fromDate", "toDate")})
        stored = select(Pickup.date, Pickup.kind, func.count(Pickup.id)).where(*pickups.conditions(given))
        counts = Counter(
            {(day, kind): n for day, kind, n in db.session.execute(stored.group_by(Pickup.date, Pickup.kind))}
        )

        asked = listing.parse_filter(given, pickups.known_filters())
        tab_first, tab_last = dates_of_tab(asked.pop("tab", ALL))
        del asked["fromDate"], asked["toDate"]
        if code := asked.pop("wasteCode", None):
            of_code = db.session.scalars(services_of_waste(code))
            asked["serviceId"] = [id for id in of_code if id in asked.get("serviceId", [id])]
        own = {CUSTOMER: ("customerId", self.actor.customer_id), DRIVER: ("driverId", self.actor.id)}
        if self.actor.role in own:
            name, id = own[self.actor.role]
            asked[name] = [id] if id in asked.get(name, [id]) else []
        projected = projected_counts(asked, max(period["from_date"], tab_first), min(period["to_date"], tab_last))
        counts.update({(day, PERIODIC): count for day, count in projected.items()})
        return [{"date": day, "kind": kind, "count": count} for (day, kind), count in sorted(counts.items())]
