"""Whose pickups a feed shows."""

import datetime as dt
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, func, select

from aso.foundation.company.models import Company
from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.records.customers.models import Customer, CustomerPlace
from aso.records.places.models import Place
from aso.records.services.models import Service
from aso.work.calendar.projection import Projection
from aso.work.calendar.visits import LOOKS_BACK, project_through
from aso.work.calendar.wanted import Wanted
from aso.work.pickups.models import Pickup
from aso.work.plans.models import Closure, Plan
from aso.work.usings.models import Using

# A year of 400 different schedules, which takes about half a second.
_SCHEDULE_DAYS = 200_000


@dataclass(frozen=True)
class Subject:
    customer_id: int
    # None for all of the customer's places.
    place_id: int | None = None

    def rows_of(self, model: Any) -> ColumnElement[bool]:
        """Of a model that names a customer and a place."""
        condition: ColumnElement[bool] = model.customer_id == self.customer_id
        if self.place_id is not None:
            # As a sum, or SQLite may choose the customer's index and read a whole city's rows.
            is_theirs = model.customer_id + 0 == self.customer_id
            condition = is_theirs & (model.pickup_place_id == self.place_id)
        return condition

    def count_stored(self, up_to: int) -> int:
        """Pickups, and orders that need no trip. A city's are not all counted."""
        count = 0
        pickups = select(Pickup.id).where(self.rows_of(Pickup), Pickup.date >= first_day())
        orders = select(Using.id).where(
            self.rows_of(Using), Using.state.is_(None), Using.date >= first_day()
        )
        for rows in (pickups, orders):
            some = rows.limit(up_to).subquery()
            count += db.session.scalars(select(func.count()).select_from(some)).one()
        return count

    def projection(self, ahead: dt.timedelta) -> Projection:
        wanted = Wanted(
            customer_ids=[self.customer_id],
            place_ids=None if self.place_id is None else [self.place_id],
        )
        return project_through(wanted, clock.today() + ahead, budget=_SCHEDULE_DAYS)

    def fingerprint(self) -> tuple[object, ...]:
        """It changes with any record that the feed is made from, whose version then rises."""
        sources: dict[Any, list[ColumnElement[bool]]] = {
            Pickup: [self.rows_of(Pickup), Pickup.date >= first_day()],
            Using: [self.rows_of(Using), Using.date >= first_day()],
            Plan: [self.rows_of(Plan)],
            CustomerPlace: [self.rows_of(CustomerPlace)],
            Customer: [Customer.id == self.customer_id],
            Place: [] if self.place_id is None else [Place.id == self.place_id],
            Service: [],
            Closure: [],
            Company: [],
        }
        sums = []
        for model, where in sources.items():
            query = select(func.count(), func.sum(model.version), func.max(model.id)).where(*where)
            sums.append(tuple(db.session.execute(query).one()))
        return self, clock.today(), *sums


def first_day() -> dt.date:
    return clock.today() - LOOKS_BACK
