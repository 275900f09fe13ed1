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
        before, now = told.get(key), true.get(key)
        if before != now and (difference := _compare(before, now, today)):
            found.append(difference)
    found = _without_replacements(found)
    found = [each for each in found if not _has_only_come_into_sight(each, told_through)]
    return sorted(
        found, key=lambda each: (each.visit.date, each.visit.service_id, each.visit.order_id or 0)
    )


def _compare(told: Visit | None, true: Visit | None, today: date) -> Difference | None:
    earliest = today - STILL_NEWS
    if true is None or true.state == PickupState.CANCELLED:
        was_expected = (
            told is not None and told.state != PickupState.CANCELLED and told.date >= earliest
        )
        return Difference(Kind.CANCELLED, told) if told and was_expected else None
    kind = (
        _kind_of_change(told, true, today)
        if max(true.date, (told or true).date) >= earliest
        else None
    )
    return Difference(kind, true, told) if kind else None


def _kind_of_change(told: Visit | None, true: Visit, today: date) -> Kind | None:
    """For a visit that is not cancelled.

    That a planned one was done is what the customer expected.
    """
    if true.state == PickupState.FAILED:
        is_known = told is not None and (told.state, told.date, told.reason) == (
            PickupState.FAILED,
            true.date,
            true.reason,
        )
        return None if is_known else Kind.FAILED
    if (
        told
        and told.state in (PickupState.FAILED, PickupState.CANCELLED)
        and true.state == PickupState.DONE
    ):
        return Kind.COLLECTED
    if told and told.state == PickupState.FAILED:
        return Kind.RETRIED
    if told is None or told.state == PickupState.CANCELLED:
        # Work entered after its day is a record, and no promise.
        return (
            Kind.ADDED
            if true.date >= today or (told and true.state == PickupState.PLANNED)
            else None
        )
    if true.date != told.date:
        return Kind.MOVED if max(true.date, told.date) >= today else None
    has_other_terms = _terms(true) != _terms(told)
    return Kind.CHANGED if has_other_terms and true.date >= today else None


def _without_replacements(found: list[Difference]) -> list[Difference]:
    """When one plan takes over another's days, the same truck comes on the same day, and nothing
    has changed.
    """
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
    return visit.service_id, visit.date, visit.order_id, _terms(visit)
