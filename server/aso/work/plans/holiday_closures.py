"""What is done about a holiday: collect as usual, drop it, move it, or slide its week."""

import datetime as dt
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import select

from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY, each_day, monday_of
from aso.foundation.core.holidays import holidays_between
from aso.work.plans.actions import reconcile_dates
from aso.work.plans.models import Closure

_LONGEST_SLIDE = 28 * DAY


class HolidayChoice(StrEnum):
    USUAL = "usual"
    DROP = "drop"
    MOVE = "move"
    SLIDE = "slide"


@dataclass(frozen=True, kw_only=True)
class Slide:
    date: dt.date
    note: str | None = None


@dataclass(frozen=True, kw_only=True)
class HolidayDecision:
    date: dt.date
    choice: HolidayChoice
    moved_to: dt.date | None = None
    note: str | None = None


def decide_holiday(actor: Actor, decision: HolidayDecision) -> list[Closure]:
    """Replaces what was decided for that day before.

    Closures of other days stay, unless its slide made them.
    """
    holiday = decision.date
    on_the_day = [
        closure for closure in _for_everyone(holiday, holiday) if closure.slide_of != holiday
    ]
    decided = _closures_for(decision)
    _replace(actor, old=on_the_day + _stored_slide(holiday), new=decided)
    return decided


def slide_week(actor: Actor, slide: Slide) -> list[Closure]:
    closures = _slide_from(slide.date, slide.note)
    _replace(actor, old=_stored_slide(slide.date), new=closures)
    return closures


def _closures_for(decision: HolidayDecision) -> list[Closure]:
    match decision.choice:
        case HolidayChoice.USUAL:
            return []
        case HolidayChoice.DROP:
            return [Closure(date=decision.date, moved_to=None, note=decision.note)]
        case HolidayChoice.MOVE:
            return [Closure(date=decision.date, moved_to=decision.moved_to, note=decision.note)]
        case HolidayChoice.SLIDE:
            return _slide_from(decision.date, decision.note)


def _slide_from(holiday: dt.date, note: str | None) -> list[Closure]:
    """A later day with a closure of its own keeps it, and takes no other day's work."""
    friday = monday_of(holiday) + 4 * DAY
    latest = holiday + _LONGEST_SLIDE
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


def _stored_slide(holiday: dt.date) -> list[Closure]:
    return list(db.session.scalars(select(Closure).where(Closure.slide_of == holiday)))


def _for_everyone(first: dt.date, last: dt.date) -> list[Closure]:
    closures = db.session.scalars(select(Closure).where(Closure.date.between(first, last)))
    return [
        closure for closure in closures if not closure.service_ids and not closure.pickup_place_ids
    ]


def _replace(actor: Actor, old: list[Closure], new: list[Closure]) -> None:
    for closure in old:
        db.session.delete(closure)
    db.session.add_all(new)
    reconcile_dates(actor, {closure.date for closure in [*old, *new]})
