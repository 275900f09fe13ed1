"""What a pickup weighs, fills and takes."""

import math
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from aso.foundation.web.schemas import Data
from aso.records.services.models import Service
from aso.records.services.units import per_unit


class Load(NamedTuple):
    kg: int = 0
    litres: int = 0
    seconds: int = 0


def load_of(service: Service, quantity: Decimal, weight_kg: Decimal | None = None) -> Load:
    litres, kg, minutes = per_unit(service)
    return Load(
        math.ceil(weight_kg or quantity * kg),
        math.ceil(quantity * litres),
        math.ceil(60 * quantity * minutes),
    )


def total(loads: Iterable[Load]) -> Load:
    return Load(*map(sum, zip(*loads, strict=True)))


def defaults_used(services: Iterable[Service]) -> list[Data]:
    found = []
    for service in sorted(set(services), key=lambda each: each.name_key):
        own = service.container_litres, service.typical_kg, service.minutes
        used = {
            name: float(value)
            for name, value, given in zip(
                ("litres", "kg", "minutes"), per_unit(service), own, strict=True
            )
            if given is None
        }
        if used:
            found.append({"service_id": service.id, "name": service.name} | used)
    return found
