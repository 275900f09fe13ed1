"""What is done about a holiday: collect as usual, drop it, move it, or slide the rest of its week."""

from datetime import date

from sqlalchemy import select

from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY, each_day, monday_of
from aso.foundation.core.holidays import holidays_between
from aso.work.plans.actions import reconcile_dates
from aso.work.plans.models import Closure

USUAL, DROP, MOVE, SLIDE = CHOICES = ("usual", "drop", "move", "slide")
_LONGEST_SLIDE = 28 * DAY


def decide_holiday(
    actor: Actor, holiday: date, choice: str, moved_to: date | None, note: str | None
) -> list[Closure]:
    """Replaces what was decided for that day before.

    Closures of other days stay, unless its slide made them.
    """
    on_the_day = [
        closure for closure in _for_everyone(holiday, holiday) if closure.slide_of != holiday
    ]
    decided = []
    if choice == SLIDE:
        decided = _slide_from(holiday, note)
    elif choice != USUAL:
        decided = [Closure(date=holiday, moved_to=moved_to if choice == MOVE else None, note=note)]
    _replace(actor, [*on_the_day, *_stored_slide(holiday)], decided)
    return decided


def slide_week(actor: Actor, holiday: date, note: str | None) -> list[Closure]:
    slide = _slide_from(holiday, note)
    _replace(actor, _stored_slide(holiday), slide)
    return slide


def _slide_from(holiday: date, note: str | None) -> list[Closure]:
    """A later day with a closure of its own keeps it, and takes no other day's work."""
    friday, latest = monday_of(holiday) + 4 * DAY, holiday + _LONGEST_SLIDE
    closed = {
        closure.date for closure in _for_everyone(holiday + DAY, latest) if closure.slide_of is None
    }
    days = [day for day in each_day(holiday, max(holiday, friday)) if day not in closed]
    days_off = closed | holidays_between(holiday, latest).keys()
    working_days = [day for day in each_day(holiday + DAY, latest) if day not in days_off]
    return [
        Closure(date=day, moved_to=target, slide_of=holiday, note=note)
        for day, target in zip(days, working_days, strict=False)
    ]


def _stored_slide(holiday: date) -> list[Closure]:
    return list(db.session.scalars(select(Closure).where(Closure.slide_of == holiday)))


def _for_everyone(first: date, last: date) -> list[Closure]:
    closures = db.session.scalars(select(Closure).where(Closure.date.between(first, last)))
    return [
        closure for closure in closures if not closure.service_ids and not closure.pickup_place_ids
    ]


def _replace(actor: Actor, old: list[Closure], new: list[Closure]) -> None:
    for closure in old:
        db.session.delete(closure)
    db.session.add_all(new)
    reconcile_dates(actor, {closure.date for closure in [*old, *new]})
