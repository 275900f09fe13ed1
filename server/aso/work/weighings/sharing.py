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
    # What the office has set its share to.
    fixed_kg: Decimal | None = None


def share_out(net_kg: Decimal, load: Sequence[Collected]) -> list[Decimal]:
    """Fixed shares come off first. If they no longer fit the ticket, they count as measured."""
    rest = net_kg - sum(each.fixed_kg or 0 for each in load)
    others = [each for each in load if each.fixed_kg is None]
    if rest > 0 and others:
        parts = iter(_share_by_facts(rest, others))
        return [next(parts) if each.fixed_kg is None else each.fixed_kg for each in load]
    as_measured = [
        each if each.fixed_kg is None else each._replace(measured_kg=each.fixed_kg) for each in load
    ]
    return _share_by_facts(net_kg, as_measured)


def _share_by_facts(net_kg: Decimal, load: Sequence[Collected]) -> list[Decimal]:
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
