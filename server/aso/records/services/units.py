"""What one unit of a service fills, weighs and takes, with defaults where it does not say."""

from dataclasses import dataclass
from decimal import Decimal

from aso.records.services.models import Service

USUAL_LITRES = 240
USUAL_KG_PER_LITRE = Decimal("0.1")
USUAL_MINUTES = Decimal(2)
USUAL_MINUTES_FOR_A_SKIP = Decimal(10)


@dataclass(frozen=True)
class PerUnit:
    litres: Decimal
    kg: Decimal
    minutes: Decimal


def per_unit(service: Service) -> PerUnit:
    litres = Decimal(service.container_litres or USUAL_LITRES)
    minutes = USUAL_MINUTES_FOR_A_SKIP if service.is_skip else USUAL_MINUTES
    return PerUnit(
        litres=litres,
        kg=litres * USUAL_KG_PER_LITRE if service.typical_kg is None else service.typical_kg,
        minutes=minutes if service.minutes is None else service.minutes,
    )
