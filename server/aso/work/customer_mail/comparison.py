"""The one comparison of what a customer was told with what is now true.

It knows no database, and no causes.
"""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from enum import Enum, auto

from aso.work.calendar.visits import Visit, Visits
from aso.work.pickups.models import PickupState

# What happens to older pickups is the office tidying its records.
STILL_NEWS = timedelta(days=7)


class Kind(Enum):
    """In the order in which a mail lists them."""

    FAILED = auto()
    RETRIED = auto()
    COLLECTED = auto()
    CANCELLED = auto()
    MOVED = auto()
    ADDED = auto()
    CHANGED = auto()


@dataclass(frozen=True)
class Difference:
    kind: Kind
    # As it is now. A cancelled one is as it was told.
    visit: Visit
    told: Visit | None = None


def differences(told: Visits, true: Visits, told_through: date, today: date) -> list[Difference]:
    found = []
    for key in told.keys() | true.keys():
        before = told.get(key)
        now = true.get(key)
        if before == now:
            continue
        difference = _compare(before, now, today)
        if difference:
            found.append(difference)
    found = _without_replacements(found)
    found = [each for each in found if not _has_only_come_into_sight(each, told_through)]
    found.sort(key=lambda each: (each.visit.date, each.visit.service_id, each.visit.order_id or 0))
    return found


def _compare(told: Visit | None, true: Visit | None, today: date) -> Difference | None:
    earliest = today - STILL_NEWS
    was_recent = told is not None and told.date >= earliest
    if true is None or true.state == PickupState.CANCELLED:
        if told and was_recent and told.state != PickupState.CANCELLED:
            return Difference(Kind.CANCELLED, visit=told)
        return None
    if true.date < earliest and not was_recent:
        return None
    kind = _kind_of_change(told, true, today)
    return Difference(kind, visit=true, told=told) if kind else None


def _kind_of_change(told: Visit | None, true: Visit, today: date) -> Kind | None:
    """For a visit that is not cancelled."""
    if true.state == PickupState.FAILED:
        return None if _is_known_failure(told, true) else Kind.FAILED
    if told is None:
        # Work entered after its day is a record, and no promise.
        return Kind.ADDED if true.date >= today else None
    if told.state == PickupState.FAILED:
        return Kind.COLLECTED if true.state == PickupState.DONE else Kind.RETRIED
    if told.state == PickupState.CANCELLED:
        return Kind.COLLECTED if true.state == PickupState.DONE else Kind.ADDED
    # That a planned one was done is what the customer expected, so only its day and terms count.
    if true.date != told.date and max(true.date, told.date) >= today:
        return Kind.MOVED
    if _terms(true) != _terms(told) and true.date >= today:
        return Kind.CHANGED
    return None


def _is_known_failure(told: Visit | None, failed: Visit) -> bool:
    if told is None or told.state != PickupState.FAILED:
        return False
    return told.date == failed.date and told.reason == failed.reason


def _without_replacements(found: list[Difference]) -> list[Difference]:
    """When one plan takes over another's days, the truck comes as before, which is no news."""
    gone = Counter(_promise(each.visit) for each in found if each.kind is Kind.CANCELLED)
    new = Counter(_promise(each.visit) for each in found if each.kind is Kind.ADDED)
    replaced = {Kind.CANCELLED: gone & new, Kind.ADDED: gone & new}
    left = []
    for each in found:
        if each.kind in replaced and replaced[each.kind][_promise(each.visit)] > 0:
            replaced[each.kind][_promise(each.visit)] -= 1
        else:
            left.append(each)
    return left


def _has_only_come_into_sight(difference: Difference, told_through: date) -> bool:
    rule_date = difference.visit.rule_date
    return difference.kind is Kind.ADDED and rule_date is not None and rule_date > told_through


def _terms(visit: Visit) -> tuple[object, ...]:
    return visit.quantity, visit.own_price, visit.is_express


def _promise(visit: Visit) -> tuple[object, ...]:
    return visit.service_id, visit.date, visit.order_id, visit.skip_action, _terms(visit)
