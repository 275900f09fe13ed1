"""What a round is from day to day, and how a change carries on. It knows no database."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import zip_longest
from typing import Any

from aso.foundation.core.days import DAY
from aso.work.rounds.models import Weeks


@dataclass(frozen=True, kw_only=True)
class Lineup:
    """All of a round that can change from a date."""

    weekday: int
    weeks: Weeks = Weeks.ALL
    vehicle_id: int | None = None
    driver_id: int | None = None
    # In the order of driving. One that is not due on a day is passed by.
    service_plan_ids: tuple[int, ...] = ()

    def falls_on(self, day: date) -> bool:
        return self.weekday == day.isoweekday() and self.weeks.overlaps(Weeks.of(day))

    def shares_days_with(self, other: "Lineup") -> bool:
        return self.weekday == other.weekday and self.weeks.overlaps(other.weeks)

    def without(self, plan_ids: Collection[int]) -> "Lineup":
        kept = tuple(id for id in self.service_plan_ids if id not in plan_ids)
        return replace(self, service_plan_ids=kept)


@dataclass(frozen=True)
class Period:
    """Both ends are included. One without an end lasts until `date.max`."""

    first_day: date
    last_day: date
    lineup: Lineup

    @classmethod
    def from_json(cls, stored: Any) -> "Period":
        lineup = stored["lineup"]
        plan_ids = tuple(lineup["service_plan_ids"])
        return cls(
            first_day=date.fromisoformat(stored["first_day"]),
            last_day=date.fromisoformat(stored["last_day"]),
            lineup=Lineup(
                **lineup | {"weeks": Weeks(lineup["weeks"]), "service_plan_ids": plan_ids}
            ),
        )


# The lineup from each date on. None ends the round.
Timeline = dict[date, Lineup | None]


def lineup_on(timeline: Timeline, day: date) -> Lineup | None:
    started = [start for start in timeline if start <= day]
    return timeline[max(started)] if started else None


def periods_of(timeline: Timeline) -> list[Period]:
    """Neighbours that are alike become one."""
    periods: list[Period] = []
    starts = sorted(timeline)
    for start, following in zip_longest(starts, starts[1:]):
        lineup = timeline[start]
        if lineup is None:
            continue
        last_day = following - DAY if following else date.max
        if periods and periods[-1].lineup == lineup and periods[-1].last_day == start - DAY:
            start = periods.pop().first_day
        periods.append(Period(start, last_day, lineup))
    return periods


def timeline_of(periods: Sequence[Period]) -> Timeline:
    """The periods must be in order."""
    timeline: Timeline = {}
    for period in periods:
        timeline[period.first_day] = period.lineup
        if period.last_day < date.max:
            timeline[period.last_day + DAY] = None
    return timeline


def replaced_from(timeline: Timeline, day: date, lineup: Lineup | None) -> Timeline:
    """Whatever was scheduled for later is dropped."""
    earlier = {start: each for start, each in timeline.items() if start < day}
    return earlier | {day: lineup}


def spliced(timeline: Timeline, day: date, other: Timeline) -> Timeline:
    """`timeline` before that day, and `other` from then on."""
    later = {start: each for start, each in other.items() if start > day}
    return replaced_from(timeline, day, lineup_on(other, day)) | later


def changed_from(timeline: Timeline, day: date, lineup: Lineup) -> Timeline:
    """Changes that are scheduled for later stay, and are made on top of this one."""
    old = lineup_on(timeline, day)
    if old is None:
        return replaced_from(timeline, day, lineup)
    changed = timeline | {day: lineup}
    for start, later in timeline.items():
        if start > day and later:
            changed[start] = _carried_on(old, lineup, later)
    return changed


def _carried_on(old: Lineup, new: Lineup, later: Lineup) -> Lineup:
    """`later` with the change from `old` to `new`, but for what it sets itself."""
    followed = {
        name: value for name, value in vars(new).items() if vars(later)[name] == vars(old)[name]
    }
    if "service_plan_ids" not in followed:
        followed["service_plan_ids"] = _plans_carried_on(
            old.service_plan_ids, new.service_plan_ids, later.service_plan_ids
        )
    return replace(later, **followed)


def _plans_carried_on(
    old: Sequence[int], new: Sequence[int], later: Sequence[int]
) -> tuple[int, ...]:
    members = (set(later) - set(old)) | (set(new) - set(old)) | (set(new) & set(later))
    in_both = set(old) & set(later)
    has_own_order = [id for id in old if id in in_both] != [id for id in later if id in in_both]
    leading, other = (later, new) if has_own_order else (new, later)
    return merged_order(
        [id for id in leading if id in members], [id for id in other if id in members]
    )


def merged_order(order: Sequence[int], other: Sequence[int]) -> tuple[int, ...]:
    """`order`, with each plan that only `other` has behind the one that it follows there."""
    known = set(order)
    followers: dict[int | None, list[int]] = {}
    previous = None
    for id in other:
        if id in known:
            previous = id
        else:
            followers.setdefault(previous, []).append(id)
    merged = list(followers.get(None, ()))
    for id in order:
        merged += [id, *followers.get(id, ())]
    return tuple(merged)


def giving_way(timeline: Timeline, claim: Period) -> Timeline:
    """Without the plans that another round has on the same dates."""
    taken = set(claim.lineup.service_plan_ids)

    def clashes(lineup: Lineup | None) -> bool:
        if lineup is None or not lineup.shares_days_with(claim.lineup):
            return False
        return not taken.isdisjoint(lineup.service_plan_ids)

    if not any(
        period.first_day <= claim.last_day
        and period.last_day >= claim.first_day
        and clashes(period.lineup)
        for period in periods_of(timeline)
    ):
        return timeline
    cut = timeline | {claim.first_day: lineup_on(timeline, claim.first_day)}
    if claim.last_day < date.max:
        cut[claim.last_day + DAY] = lineup_on(timeline, claim.last_day + DAY)
    for start, lineup in cut.items():
        if lineup and claim.first_day <= start <= claim.last_day and clashes(lineup):
            cut[start] = lineup.without(taken)
    return cut


def differences(
    old: Timeline, new: Timeline
) -> Iterator[tuple[date, Lineup | None, Lineup | None]]:
    """Each date from which they differ anew, with the old lineup and the new."""
    for day in sorted(old.keys() | new.keys()):
        before, after = lineup_on(old, day), lineup_on(new, day)
        if before != after:
            yield day, before, after


def plans_with_other_drivers(old: Timeline, new: Timeline) -> set[int]:
    """A new order or truck alone changes no pickup."""
    plan_ids: set[int] = set()
    for _, before, after in differences(old, new):
        plan_ids |= {plan_id for plan_id, *_ in _duties(before) ^ _duties(after)}
    return plan_ids


def _duties(lineup: Lineup | None) -> set[tuple[int, int, Weeks, int]]:
    if lineup is None or lineup.driver_id is None:
        return set()
    return {(id, lineup.weekday, lineup.weeks, lineup.driver_id) for id in lineup.service_plan_ids}
