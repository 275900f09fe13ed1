"""Terms that change from a date on, as those of plans and services do.

A timeline gives the whole terms from each date on. Its first entry reaches back without limit.
Every later entry is a change: the fields in which it differs from the entry before. The other
fields follow whatever came before them.
"""

from collections.abc import Mapping
from datetime import date
from typing import Any

Values = dict[str, Any]
Timeline = dict[date, Values]


def change_from(
    timeline: Timeline, since: date, values: Mapping[str, Any], today: date
) -> Timeline:
    """Set these fields from a date on, up to their next scheduled change.

    A change that is dated back holds through today, since today's values are those that its author
    replaces.
    """
    changes = changes_of(timeline)
    start = max(since, min(changes))
    for day, change in changes.items():
        if start < day <= today:
            changes[day] = {name: value for name, value in change.items() if name not in values}
    changes[start] = changes.get(start, {}) | dict(values)
    return _timeline_of(changes)


def edit_change(
    timeline: Timeline, day: date, values: Mapping[str, Any], new_day: date
) -> Timeline:
    """Give the change of that day other values, another day, or both. No other change moves."""
    changes = changes_of(timeline)
    before = timeline[max(earlier for earlier in timeline if earlier < day)]
    # A form repeats the fields that this change leaves alone, and they must not travel with it.
    edited = _differences(before, timeline[day] | dict(values))
    del changes[day]
    start = max(new_day, min(changes))
    changes[start] = changes.get(start, {}) | edited
    return _timeline_of(changes)


def drop_change(timeline: Timeline, day: date) -> Timeline:
    changes = changes_of(timeline)
    del changes[day]
    return _timeline_of(changes)


def has_change_on(timeline: Timeline, day: date) -> bool:
    return day in timeline and day != min(timeline)


def changes_of(timeline: Timeline) -> dict[date, Values]:
    """What each entry changes. The first one sets every field."""
    changes = {}
    before: Values = {}
    for day in sorted(timeline):
        changes[day] = _differences(before, timeline[day])
        before = timeline[day]
    return changes


def first_difference(old: Timeline, new: Timeline, *names: str) -> date | None:
    """The first day on which two timelines disagree: in one of these fields, or else in any."""
    for day in sorted(old.keys() | new.keys()):
        before, after = values_on(old, day), values_on(new, day)
        if any(before[name] != after[name] for name in names or after):
            return day
    return None


def values_on(timeline: Timeline, day: date) -> Values:
    started = [start for start in timeline if start <= day]
    return timeline[max(started, default=min(timeline))]


def _differences(before: Values, after: Values) -> Values:
    return {
        name: value for name, value in after.items() if name not in before or before[name] != value
    }


def _timeline_of(changes: Mapping[date, Values]) -> Timeline:
    timeline = {}
    terms: Values = {}
    for day in sorted(changes):
        if _differences(terms, changes[day]):
            terms = terms | changes[day]
            timeline[day] = terms
    return timeline
