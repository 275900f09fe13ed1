"""The plans that are collected, with where they are and whose, read by the thousand."""

import datetime as dt
import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.geography import Point
from aso.records.customers.models import Customer
from aso.records.customers.queries import is_served
from aso.records.places.models import Place
from aso.records.services.models import Service
from aso.work.plans.models import Plan
from aso.work.plans.snapshots import PlanSnapshot, plan_snapshots


class Contract(NamedTuple):
    id: int
    customer_id: int
    customer: str
    service_id: int
    service: str
    pickup_place_id: int
    # Of its place.
    name: str
    city: str | None
    lat: float | None
    lon: float | None
    window_from: dt.time | None
    window_to: dt.time | None

    @property
    def point(self) -> Point | None:
        if self.lat is None or self.lon is None:
            return None
        return self.lat, self.lon


@dataclass(frozen=True)
class Contracts:
    """By the ids of their plans, in the order of their places' names."""

    by_id: dict[int, Contract]

    @classmethod
    def running_since(cls, day: dt.date, ids: Collection[int] | None = None) -> "Contracts":
        query = (
            select(
                Plan.id,
                Plan.customer_id,
                Customer.name,
                Plan.service_id,
                Service.name,
                Plan.pickup_place_id,
                Place.name,
                Place.city,
                Place.lat,
                Place.lon,
                Place.window_from,
                Place.window_to,
            )
            .join(Plan.customer)
            .join(Plan.service)
            .join(Plan.pickup_place)
            .where(Service.needs_pickup, Plan.id.in_(select(Plan.id).where(is_served(Plan))))
            .where(Plan.valid_to.is_(None) | (Plan.valid_to >= day))
            .order_by(Place.name_key, Plan.id)
        )
        if ids is not None:
            query = query.where(Plan.id.in_(ids))
        return cls({row[0]: Contract._make(row) for row in db.session.execute(query)})

    @cached_property
    def plans(self) -> dict[int, PlanSnapshot]:
        return plan_snapshots(self.by_id)

    @cached_property
    def east_scale(self) -> float:
        """How long a degree of longitude is here, in degrees of latitude."""
        latitudes = (each.lat for each in self.by_id.values() if each.lat is not None)
        return math.cos(math.radians(next(latitudes, 0)))

    def point_of(self, plan_id: int) -> Point | None:
        contract = self.by_id.get(plan_id)
        return contract.point if contract else None
