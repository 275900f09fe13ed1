"""What a pickup weighs, fills and takes."""

import math
from collections.abc import Iterable
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import load_only

from aso.foundation.core.database import db
from aso.records.services.models import Service
from aso.records.services.units import per_unit
from aso.work.pickups.models import Pickup

# For taking on empty skips, or setting them down.
RESTOCKING_S = 300


class Load(NamedTuple):
    kg: int
    litres: int
    seconds: int


def load_of(service: Service, quantity: Decimal, weight_kg: Decimal | None = None) -> Load:
    unit = per_unit(service)
    return Load(
        kg=math.ceil(weight_kg or quantity * unit.kg),
        litres=math.ceil(quantity * unit.litres),
        seconds=math.ceil(60 * quantity * unit.minutes),
    )


class LoadFinder:
    """A day's thousands of pickups have few different loads."""

    def __init__(self) -> None:
        # Without their dated terms, each of which is a subquery.
        shown = load_only(
            Service.name,
            Service.is_skip,
            Service.container_litres,
            Service.typical_kg,
            Service.minutes,
        )
        services = db.session.scalars(select(Service).options(shown))
        self._services = {service.id: service for service in services}
        self.service_names = {id: service.name for id, service in self._services.items()}
        self.of = cache(self._load_of)

    def _load_of(self, service_id: int, quantity: Decimal) -> Load:
        return load_of(self._services[service_id], quantity)


def planned_load(pickup: Pickup) -> Load:
    return load_of(pickup.service, pickup.quantity)


def collected_load(pickup: Pickup) -> Load:
    """By the driver's figures, as far as there are any."""
    return load_of(pickup.service, pickup.collected_quantity, pickup.weight_kg)


def size_of(skip_job: Pickup) -> int:
    return int(per_unit(skip_job.service).litres)


def seconds_to_return(job_seconds: int) -> int:
    """Setting an emptied skip down again takes less than fetching it did."""
    return job_seconds // 2


def part_of(load: Load, units: int, whole: int) -> Load:
    return Load(*(math.ceil(figure * units / whole) for figure in load))


def total(loads: Iterable[Load]) -> Load:
    kg = litres = seconds = 0
    for load in loads:
        kg += load.kg
        litres += load.litres
        seconds += load.seconds
    return Load(kg=kg, litres=litres, seconds=seconds)
