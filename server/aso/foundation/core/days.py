"""Arithmetic on calendar dates."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import date, timedelta

DAY = timedelta(days=1)


def each_day(first: date, last: date) -> Iterator[date]:
    return map(date.fromordinal, range(first.toordinal(), last.toordinal() + 1))


def monday_of(day: date) -> date:
    return day - DAY * day.weekday()


def month_end(day: date) -> date:
    return day.replace(day=monthrange(day.year, day.month)[1])


def is_within(day: date, first: date | None, last: date | None) -> bool:
    return (first is None or first <= day) and (last is None or day <= last)
