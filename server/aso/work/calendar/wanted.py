"""The filters of `pickups`, as they apply to pickups that plans have yet to make."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from aso.work.pickups.models import PickupKind, PickupState

# The filters in which such pickups differ, and the field of `Wanted` that holds each.
_FIELDS = {
    "customerId": "customer_ids",
    "pickupPlaceId": "place_ids",
    "serviceId": "service_ids",
    "servicePlanId": "plan_ids",
    "driverId": "driver_ids",
    "date": "dates",
    "quantity": "quantities",
    "isUnassigned": "is_unassigned",
    "q": "words",
    "wasteCode": "waste_code",
}
# What is true of them all. Their other fields, such as the id, the reason and the note, are null.
_TRUE_OF_ALL = {
    "kind": PickupKind.PERIODIC,
    "state": PickupState.PLANNED,
    "isExpress": False,
    "needsReview": False,
    "isWithdrawn": False,
    "isOverdue": False,
    "isPinned": False,
    "isClosed": False,
    "isInvoiced": False,
}


@dataclass(frozen=True, kw_only=True)
class Wanted:
    """None lets any value pass."""

    customer_ids: Collection[int | None] | None = None
    place_ids: Collection[int | None] | None = None
    service_ids: Collection[int | None] | None = None
    plan_ids: Collection[int | None] | None = None
    driver_ids: Collection[int | None] | None = None
    dates: Collection[date | None] | None = None
    quantities: Collection[Decimal | None] | None = None
    is_unassigned: bool | None = None
    # In the name of the customer, the place or the driver.
    words: str | None = None
    waste_code: str | None = None


def wanted_by(filters: Mapping[str, Any]) -> Wanted | None:
    """From a list's parsed filters. None if no such pickup could pass them."""
    fields = {}
    for name, asked in filters.items():
        if name in _FIELDS:
            fields[_FIELDS[name]] = asked
            continue
        allowed = asked if isinstance(asked, list) else [asked]
        if _TRUE_OF_ALL.get(name) not in allowed:
            return None
    return Wanted(**fields)
