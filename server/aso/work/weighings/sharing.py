"""Sharing a load's net weight among its pickups."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from aso.foundation.core.apportioning import apportion

GRAM = Decimal("0.001")


class Collected(NamedTuple):
    measured_kg: Decimal | None
    litres: Decimal
    typical_kg: Decimal


def share_out(net_kg: Decimal, load: Sequence[Collected]) -> list[Decimal]:
    """Measured pickups keep their weight, and the others share the rest by volume.

    Where that leaves no rest, or nobody to take it, every pickup's measured or typical weight is
    scaled to the ticket.
    """
    rest = net_kg - sum(each.measured_kg or 0 for each in load)
    volumes = [each.litres for each in load if each.measured_kg is None]
    if rest > 0 and volumes:
        parts = iter(apportion(rest, volumes, GRAM))
        return [next(parts) if each.measured_kg is None else each.measured_kg for each in load]
    weights = [each.typical_kg if each.measured_kg is None else each.measured_kg for each in load]
    return apportion(net_kg, weights, GRAM)
