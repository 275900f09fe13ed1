"""The days on which a plan is collected, and the others that would serve it as well.

Days are counted through a fortnight: 0 to 6 are an even week's, and 7 to 13 an odd week's.
"""

from collections.abc import Iterator
from datetime import date
from itertools import combinations

from aso.dispatch.week.rule_moves import Rules, cycle_in_weeks, in_other_weeks, weeks_of
from aso.work.plans.recurrence import Rule
from aso.work.rounds.lineups import Lineup
from aso.work.rounds.models import Weeks

FORTNIGHT = 14
Days = frozenset[int]
WORKING_DAYS = {1, 2, 3, 4, 5}


def weekday_of(day: int) -> int:
    return day % 7 + 1


def weeks_with(day: int) -> Weeks:
    return Weeks.EVEN if day < 7 else Weeks.ODD


def days_in(lineup: Lineup) -> Days:
    both = (lineup.weekday - 1, lineup.weekday + 6)
    return frozenset(day for day in both if lineup.weeks.overlaps(weeks_with(day)))


def days_of(rules: Rules, since: date) -> Days:
    """All on which they can fall, in any season. A monthly rule can fall in either week."""
    parsed = [Rule.from_json(rule) for rule in rules]
    days = set()
    for day in range(FORTNIGHT):
        weeks = weeks_of(parsed, weekday_of(day), since)
        if weeks and weeks.overlaps(weeks_with(day)):
            days.add(day)
    return frozenset(days)


def day_choices(rules: Rules, since: date) -> dict[Days, Rules]:
    """The present days come first. Each rule keeps its frequency and its season."""
    choices = {days_of(rules, since): rules}
    for candidate in _rearranged(rules):
        pairs = [(rules, candidate), *(([a], [b]) for a, b in zip(rules, candidate, strict=True))]
        if all(_is_spaced_as_well(days_of(new, since), days_of(old, since)) for old, new in pairs):
            choices.setdefault(days_of(candidate, since), candidate)
    return choices


def _rearranged(rules: Rules) -> Iterator[Rules]:
    """On other weekdays, and in the other weeks. Nobody is moved onto a weekend."""
    weekdays = sorted({day for rule in rules for day in rule.get("weekdays", ())})
    allowed = sorted(WORKING_DAYS | set(weekdays))
    has_parity = any(cycle_in_weeks(Rule.from_json(rule)) % 2 == 0 for rule in rules)
    for chosen in combinations(allowed, len(weekdays)):
        # With several rules it matters which old day becomes which new one.
        for turn in range(len(chosen) if len(rules) > 1 else 1):
            new_day = dict(zip(weekdays, chosen[turn:] + chosen[:turn], strict=True))
            moved = [
                rule | {"weekdays": sorted(new_day[day] for day in rule["weekdays"])}
                if rule.get("weekdays")
                else rule
                for rule in rules
            ]
            yield moved
            if has_parity:
                yield [in_other_weeks(rule) for rule in moved]


def _is_spaced_as_well(new: Days, old: Days) -> bool:
    """No wait is longer than the longest was, and none shorter than the shortest."""
    if len(new) != len(old):
        return False
    return not new or (
        max(_waits(new)) <= max(_waits(old)) and min(_waits(new)) >= min(_waits(old))
    )


def _waits(days: Days) -> list[int]:
    ordered = sorted(days)
    following = [*ordered[1:], ordered[0] + FORTNIGHT]
    return [later - day for day, later in zip(ordered, following, strict=True)]
