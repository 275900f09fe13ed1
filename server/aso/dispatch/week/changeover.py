"""How one plan gets from its old days to its new ones, with no pickup lost and none added.

A plan's *cycle* is the time after which its rules repeat: a week, a fortnight or a month. The new
rules start on the first day from which the cycle under way keeps its number of pickups. That is
the day that was asked for, unless the truck has been already, or the new day has passed.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import chain, islice, pairwise

from aso.dispatch.week.rule_moves import WEEK, Rules, cycle_in_weeks, differ_only_in_days
from aso.foundation.core import dated
from aso.foundation.core.days import DAY, monday_of, month_end
from aso.work.pickups.models import PickupState
from aso.work.pickups.snapshots import Snapshot
from aso.work.plans.recurrence import Every, Rule
from aso.work.plans.schedule import Closures, is_rule_date, rule_dates
from aso.work.plans.snapshots import PlanSnapshot
from aso.work.plans.terms import first_day_with_terms, terms_from

# More weeks than are stored, so a weekly plan always gets past the pickups that people have moved.
_MOST_CYCLES_TO_WAIT = 11


@dataclass(frozen=True)
class RuleSwap:
    old: Rules
    new: Rules


@dataclass(frozen=True)
class DayChange:
    """New days for a plan. It has a swap for each of its rules to come, scheduled ones too."""

    plan_id: int
    swaps: list[RuleSwap]


@dataclass(frozen=True)
class Cycle:
    first: date
    last: date


@dataclass(frozen=True, kw_only=True)
class Changeover:
    before: PlanSnapshot
    after: PlanSnapshot
    starts_on: date
    # Pickups about which a person has decided something, each with the new date that it stands for.
    carried: list[tuple[Snapshot, date]]
    # Its first whole cycle on the new days.
    cycle: Cycle
    is_monthly: bool


@dataclass(frozen=True)
class Circumstances:
    today: date
    from_date: date
    closures: Closures


def plan_changeover(
    plan: PlanSnapshot, change: DayChange, unusual: Sequence[Snapshot], now: Circumstances
) -> Changeover:
    """`unusual` are its coming pickups that are finished, edited, or off their rule's date."""
    wanted = _with_new_days(plan, change, now.from_date)
    steady = _without_overruled_moves(plan, wanted, change, now.from_date)
    choice = _Choice(plan, wanted, unusual, now)
    starts_on = choice.first_safe_start(steady)
    return Changeover(
        before=plan,
        after=wanted if starts_on == now.from_date else _with_new_days(steady, change, starts_on),
        starts_on=starts_on,
        carried=choice.carried_from(starts_on),
        cycle=next(choice.whole_cycles(starts_on)),
        is_monthly=choice.is_monthly,
    )


def _without_overruled_moves(
    plan: PlanSnapshot, wanted: PlanSnapshot, change: DayChange, since: date
) -> PlanSnapshot:
    """A move that gives way before it has begun never happens, and so needs no changeover."""
    present, new = plan.terms_on(since).rules, wanted.terms_on(since).rules
    overruled = [
        RuleSwap(swap.old, present)
        for swap in change.swaps
        if swap.old != present and swap.new == new and differ_only_in_days(swap.old, present)
    ]
    return _with_new_days(plan, DayChange(plan.id, overruled), since) if overruled else plan


def _with_new_days(plan: PlanSnapshot, change: DayChange, since: date) -> PlanSnapshot:
    timeline = plan.timeline
    timeline[since] = dated.values_on(timeline, since)
    for day, values in timeline.items():
        for swap in change.swaps:
            if day >= since and values["rules"] == swap.old:
                timeline[day] = values | {"rules": swap.new}
    return plan.replacing(terms=terms_from(first_day_with_terms(plan), timeline))


class _Choice:
    def __init__(
        self, old: PlanSnapshot, new: PlanSnapshot, unusual: Sequence[Snapshot], now: Circumstances
    ) -> None:
        self.old = old
        self.new = new
        self.unusual = unusual
        self.now = now
        rules: list[Rule] = []
        for plan in (old, new):
            rules += plan.terms_on(now.from_date).parsed_rules
        self.is_monthly = any(rule.every == Every.MONTH for rule in rules)
        self.cycle_length = WEEK * math.lcm(*map(cycle_in_weeks, rules))

    def first_safe_start(self, steady: PlanSnapshot) -> date:
        """`steady` gives the pickups that are owed."""
        later = islice(self.whole_cycles(self.now.from_date), _MOST_CYCLES_TO_WAIT)
        starts = (cycle.first for cycle in later)
        for start in chain([self.now.from_date], starts):
            if self._keeps_count(steady, start) and self._keeps_decisions(start):
                return start
        # The new rules give another number of pickups whenever they start.
        return next(self.whole_cycles(self.now.from_date)).first

    def whole_cycles(self, since: date) -> Iterator[Cycle]:
        first = self._rest_of_period(since).last + DAY
        while True:
            last = month_end(first) if self.is_monthly else first + self.cycle_length - DAY
            yield Cycle(first, last)
            first = last + DAY

    def _rest_of_period(self, since: date) -> Cycle:
        """Of its week or month. It is empty on their first day."""
        yesterday = since - DAY
        last = month_end(yesterday) if self.is_monthly else monday_of(yesterday) + WEEK - DAY
        return Cycle(since, last)

    def _keeps_count(self, steady: PlanSnapshot, start: date) -> bool:
        for cycle in (self._rest_of_period(start), next(self.whole_cycles(start))):
            if len(self._days_in(steady, cycle)) != len(self._days_in(self.new, cycle)):
                return False
        return True

    def _days_in(self, plan: PlanSnapshot, cycle: Cycle) -> set[date]:
        """Those that are still ahead, after closures."""
        days = set()
        for rule_date in rule_dates(plan, cycle.first, cycle.last):
            day = self.now.closures.apply(plan, rule_date)
            if day and day >= self.now.today:
                days.add(day)
        return days

    def _keeps_decisions(self, start: date) -> bool:
        """Whether every finished or moved pickup would still count as one of the plan's."""
        stands_for = {pickup.id: day for pickup, day in self.carried_from(start)}
        for pickup in self.unusual:
            assert pickup.rule_date
            is_replaced = pickup.rule_date >= start and not is_rule_date(self.new, pickup.rule_date)
            is_visited = pickup.state in (PickupState.DONE, PickupState.FAILED)
            if is_replaced and not pickup.is_moved:
                if is_visited:
                    return False
                continue
            own_date = stands_for.get(pickup.id)
            if is_replaced and own_date is None:
                return False
            if self._takes_anothers_day(pickup, own_date, start):
                return False
        return True

    def _takes_anothers_day(self, pickup: Snapshot, own_date: date | None, start: date) -> bool:
        """A plan has one pickup a day, so the two would become one."""
        if pickup.date in (pickup.rule_date, own_date) or pickup.date < start:
            return False
        return is_rule_date(self.new, pickup.date) and not is_rule_date(self.old, pickup.date)

    def carried_from(self, start: date) -> list[tuple[Snapshot, date]]:
        decided = {
            pickup.rule_date: pickup
            for pickup in self.unusual
            if pickup.rule_date and pickup.rule_date >= start and _is_decided(pickup)
        }
        if not decided:
            return []
        carried = []
        for cycle in chain([self._rest_of_period(start)], self.whole_cycles(start)):
            if cycle.first > max(decided):
                break
            for old_date, new_date in self._replacements_in(cycle):
                if old_date in decided:
                    carried.append((decided[old_date], new_date))
        return carried

    def _replacements_in(self, cycle: Cycle) -> Iterator[tuple[date, date]]:
        old = set(rule_dates(self.old, cycle.first, cycle.last))
        new = set(rule_dates(self.new, cycle.first, cycle.last))
        # At the edge of a season or a pause, one of them may have a date more.
        return zip(sorted(old - new), sorted(new - old), strict=False)


def _is_decided(pickup: Snapshot) -> bool:
    is_edited = pickup.is_moved or pickup.is_resized or bool(pickup.note)
    return is_edited or pickup.state != PickupState.PLANNED


@dataclass(frozen=True, kw_only=True)
class Gap:
    """A wait between two pickups that is longer than it would have been."""

    from_date: date
    to_date: date
    days: int
    usual_days: int
    # It comes in every cycle, and not only in the changeover.
    is_lasting: bool = False


def longest_new_gap(old_days: Sequence[date], new_days: Sequence[date]) -> Gap | None:
    """Each new wait is compared with the old ones that it overlaps. Both lists are in order."""
    old_gaps = list(pairwise(old_days))
    longer = []
    for first, last in pairwise(new_days):
        usual = [(end - start).days for start, end in old_gaps if start < last and first < end]
        days = (last - first).days
        if usual and days > max(usual):
            longer.append(Gap(from_date=first, to_date=last, days=days, usual_days=max(usual)))
    return max(longer, key=lambda gap: gap.days - gap.usual_days, default=None)
