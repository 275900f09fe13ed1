"""What one unit of a service fills, weighs and takes, with defaults where the service does not say."""

from decimal import Decimal

from aso.records.services.models import Service

USUAL_LITRES = 240
USUAL_KG_PER_LITRE = Decimal("0.1")
USUAL_MINUTES = Decimal(2)


def per_unit(service: Service) -> tuple[Decimal, Decimal, Decimal]:
    """Litres, kilograms and minutes."""
    litres = Decimal(service.container_litres or USUAL_LITRES)
    kg = litres * USUAL_KG_PER_LITRE if service.typical_kg is None else service.typical_kg
    return litres, kg, USUAL_MINUTES if service.minutes is None else service.minutes
