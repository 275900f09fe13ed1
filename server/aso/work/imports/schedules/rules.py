"""From whole clauses to a plan's rules. Every phrase must be used, and none may contradict."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction

from aso.foundation.core.days import DAY, each_day
from aso.foundation.web.fields import EARLIEST_YEAR, LATEST_YEAR
from aso.work.imports.schedules.clauses import Clause, Grouping
from aso.work.imports.schedules.combining import bounds_of_seasons
from aso.work.imports.schedules.phrases import FORTNIGHT, MONTH, WEEK, YEAR, Anchor, MonthDays, Rate
from aso.work.imports.schedules.pieces import Day
from aso.work.imports.schedules.wording import Assumed, Reading, Rules, Unclear
from aso.work.plans.recurrence import LAST, Rule, RuleJson

WEEKLY = Assumed("weekly")
_ALL_DAYS = frozenset(range(1, 8))
_LONGEST_CYCLE = 104 * WEEK
_MOST_DATES = 1000
# From then on, a calendar that starts in the past is next year's.
_MONTH_OF_NEW_CALENDARS = 11


def reading_of(grouping: Grouping, anchor: date | None, today: date) -> Reading:
    maker = _Maker(grouping, anchor, today)
    rules: Rules = []
    seasons = bounds_of_seasons(grouping.clauses, maker.assumed)
    for clause, bounds in zip(grouping.clauses, seasons, strict=True):
        if bounds and any(rate and rate.is_yearly for rate in (clause.rate, grouping.total)):
            raise Unclear("scheduleContradicts")
        season = {"season": {"from": bounds[0], "to": bounds[1]}} if bounds else {}
        rules += [rule | season for rule in maker.rules_of(clause)]
    if not rules and not any(
        each.other and each.other.kind == "ON_CALL" for each in grouping.clauses
    ):
        raise Unclear("unknownFrequency")
    if grouping.total:
        _check_rate(grouping.total, rules)
    if anchor:
        _check_anchor(anchor, rules)
    return Reading(_merged(rules), frozenset(maker.assumed))


class _Maker:
    def __init__(self, grouping: Grouping, anchor: date | None, today: date) -> None:
        self.grouping = grouping
        self.anchor = anchor
        self.today = today
        self.assumed: set[Assumed] = set()

    def rules_of(self, clause: Clause) -> Rules:
        if clause.other:
            return _without_pickups(clause)
        if clause.dates and _lists_dates(clause):
            return [self._listed_dates(clause)]
        clause = _with_nth_settled(self._with_date_as_anchor(clause), self.grouping.total)
        cycle = self._cycle_of(clause)
        times = _pickups_in_cycle(clause)
        if clause.month_days:
            rules = _days_of_month(clause, cycle)
        else:
            weekdays = self._weekdays_of(clause, cycle)
            # Before the weeks are asked for, since their answer would not mend it.
            if times and not _may_be_count(times, cycle, weekdays):
                raise Unclear("weekdaysContradict")
            rules = [weeks | {"weekdays": weekdays} for weeks in self._weeks_of(clause, cycle)]
        if times and cycle == MONTH:
            _check_rate(Rate(times, cycle), rules)
        if clause.anchor:
            self._check_own_anchor(clause.anchor, rules)
        return rules

    def _listed_dates(self, clause: Clause) -> RuleJson:
        assert clause.dates is not None
        days = set(self._dated(clause.dates.days))
        if len(days) > _MOST_DATES:
            raise Unclear("unknownFrequency")
        if clause.rate and clause.rate.times not in (None, len(days)):
            raise Unclear("scheduleContradicts")
        if clause.weekdays and not {day.isoweekday() for day in days} <= clause.weekdays.days:
            raise Unclear("weekdaysContradict")
        return {"every": "dates", "dates": sorted(day.isoformat() for day in days)}

    def _dated(self, days: Sequence[Day]) -> list[date]:
        """A date without a year has that of its neighbours, and the list may pass New Year."""
        new_years = [0]
        for before, day in itertools.pairwise(days):
            new_years.append(new_years[-1] + (before.month - day.month > 6))
        pairs = list(zip(days, new_years, strict=True))
        year = next((day.year - passed for day, passed in pairs if day.year), None)
        if year is None:
            is_past = (days[0].month, days[0].day) < (self.today.month, self.today.day)
            year = self.today.year + (is_past and self.today.month >= _MONTH_OF_NEW_CALENDARS)
            self.assumed.add(Assumed("year", str(year)))
        try:
            dated = [day.in_year(day.year or year + passed) for day, passed in pairs]
        except ValueError as error:
            raise Unclear("unknownFrequency") from error
        if not all(EARLIEST_YEAR <= day.year <= LATEST_YEAR for day in dated):
            raise Unclear("unknownFrequency")
        return dated

    def _with_date_as_anchor(self, clause: Clause) -> Clause:
        """One date beside a cycle is one of its pickups."""
        if clause.dates is None:
            return clause
        if len(clause.dates.days) > 1 or clause.anchor:
            raise Unclear("scheduleContradicts")
        [day] = self._dated(clause.dates.days)
        if clause.weekdays and day.isoweekday() not in clause.weekdays.days:
            raise Unclear("anchorContradicts")
        return replace(clause, dates=None, anchor=Anchor(clause.dates.days[0]))

    def _anchor_of(self, clause: Clause) -> date | None:
        return self._dated([clause.anchor.day])[0] if clause.anchor else self.anchor

    def _cycle_of(self, clause: Clause) -> int:
        cycles = {clause.rate.cycle} if clause.rate and clause.rate.cycle else set()
        if clause.parity:
            cycles.add(FORTNIGHT)
        if clause.nth:
            cycles.add(MONTH)
        if len(cycles) > 1:
            raise Unclear("scheduleContradicts")
        return cycles.pop() if cycles else self._unsaid_cycle(clause)

    def _unsaid_cycle(self, clause: Clause) -> int:
        total = self.grouping.total
        others = [each for each in self.grouping.clauses if each is not clause]
        has_parities = any(each.parity for each in others)
        if total and total.cycle and not (total.times and has_parities):
            return total.cycle
        if clause.rate or clause.month_days:
            raise Unclear("unknownFrequency")
        if clause.weekdays is None:
            raise Unclear("noFrequency")
        if clause.weekdays.is_every or (has_parities and not clause.season):
            return WEEK
        if any(each.nth and each.season == clause.season for each in others):
            # "pondělí, první čtvrtek v měsíci" may be of the first Monday too.
            raise Unclear("ambiguousSchedule")
        self.assumed.add(WEEKLY)
        return WEEK

    def _weekdays_of(self, clause: Clause, cycle: int) -> list[int]:
        said = clause.weekdays
        days = said.days if said else frozenset()
        if cycle == 1:
            if clause.rate and (clause.rate.times or 1) > 1:
                raise Unclear("unknownFrequency")
            # Daily on working days is daily enough.
            if 0 < len(days) < 5:
                raise Unclear("weekdaysContradict")
            days = days or _ALL_DAYS
        anchor = self._anchor_of(clause)
        if said is None and not days and anchor and cycle != MONTH:
            return [anchor.isoweekday()]
        days -= said.excepted if said else frozenset()
        if not days:
            raise Unclear("noWeekdays" if _is_possible(cycle) else "unknownFrequency")
        return sorted(days)

    def _weeks_of(self, clause: Clause, cycle: int) -> Rules:
        if not _is_possible(cycle):
            raise Unclear("unknownFrequency")
        if cycle in (1, WEEK):
            return [{"every": "week"}]
        if clause.parity:
            return [{"every": clause.parity.every}]
        if cycle == MONTH:
            return self._weeks_of_month(clause)
        anchor = self._anchor_of(clause)
        if anchor is None:
            raise Unclear("needsParity" if cycle == FORTNIGHT else "needsAnchor")
        return [{"every": "nWeeks", "interval": cycle // WEEK, "anchor": anchor.isoformat()}]

    def _weeks_of_month(self, clause: Clause) -> Rules:
        if clause.nth is None:
            raise Unclear("needsOrdinal")
        if not set(clause.nth.numbers) <= {1, 2, 3, 4, LAST}:
            raise Unclear("unknownFrequency")
        if clause.nth.names_week or clause.nth.is_plain:
            self.assumed.add(Assumed("weekOfMonth"))
        ordinals = sorted(set(clause.nth.numbers), key=lambda number: (number == LAST, number))
        return [{"every": "month", "ordinal": ordinal} for ordinal in ordinals]

    def _check_own_anchor(self, anchor: Anchor, rules: Rules) -> None:
        """It may be any day of its week, as in ASO's own rules."""
        [day] = self._dated([anchor.day])
        if rules[0]["every"] != "nWeeks":
            _check_anchor(day, rules)
            # These rules need no date to say which weeks, so it can only be their start.
            parsed = [Rule.from_json(rule) for rule in rules]
            before = each_day(self.today, min(day - DAY, self.today + YEAR * DAY))
            if any(rule.gives(earlier) for earlier in before for rule in parsed):
                raise Unclear("startsLater")
        if self.anchor and not any(Rule.from_json(rule).gives(self.anchor) for rule in rules):
            raise Unclear("anchorContradicts")
        if day > self.today and rules[0]["every"] == "nWeeks":
            self.assumed.add(Assumed("notAStart"))


def _without_pickups(clause: Clause) -> Rules:
    assert clause.other is not None
    if clause.other.kind == "COMBINED":
        raise Unclear("needsSeasons")
    if clause.weekdays:
        raise Unclear("weekdaysContradict")
    if replace(clause, other=None, season=None, is_addition=False) != Clause():
        raise Unclear("scheduleContradicts")
    return []


def _pickups_in_cycle(clause: Clause) -> int | None:
    times = clause.rate.times if clause.rate else None
    return None if times == 1 and clause.anchor and clause.anchor.counts_weeks else times


def _may_be_count(times: int, cycle: int, weekdays: Sequence[int]) -> bool:
    if cycle == MONTH:
        return times % len(weekdays) == 0
    return cycle == 1 or times == len(weekdays)


def _lists_dates(clause: Clause) -> bool:
    has_cycle = clause.rate is not None and clause.rate.cycle not in (None, YEAR)
    return not (has_cycle or clause.parity or clause.nth or clause.month_days or clause.anchor)


def _with_nth_settled(clause: Clause, total: Rate | None) -> Clause:
    """An ordinal is a week of the month, a day of the month, or the length of a cycle."""
    nth = clause.nth
    if nth is None:
        return clause
    rate = clause.rate or Rate()
    is_monthly = MONTH in (rate.cycle, total.cycle if total else None)
    if max(nth.numbers) > 4 and not clause.weekdays and not nth.names_week:
        if clause.month_days or not (is_monthly or nth.is_every):
            raise Unclear("unknownFrequency")
        monthly = rate.joined(Rate(cycle=MONTH))
        return replace(clause, rate=monthly, nth=None, month_days=MonthDays(nth.numbers))
    if nth.is_every and not is_monthly and nth.numbers[0] > 1:
        cycle = Rate(cycle=nth.numbers[0] * WEEK)
        if not rate.agrees_with(cycle):
            raise Unclear("scheduleContradicts")
        return replace(clause, rate=rate.joined(cycle), nth=None)
    if nth.is_plain and not is_monthly:
        raise Unclear("unknownFrequency")
    return clause


def _days_of_month(clause: Clause, cycle: int) -> Rules:
    assert clause.month_days is not None
    if clause.weekdays:
        raise Unclear("weekdaysContradict")
    days = sorted(set(clause.month_days.days))
    if cycle != MONTH or clause.nth or days[0] < 1 or days[-1] > 31:
        raise Unclear("unknownFrequency")
    return [{"every": "month", "dayOfMonth": day} for day in days]


def _is_possible(cycle: int) -> bool:
    return cycle in (1, MONTH) or (cycle % WEEK == 0 and cycle <= _LONGEST_CYCLE)


def _cycle_of_rule(rule: RuleJson) -> int:
    cycles = {"week": WEEK, "month": MONTH, "nWeeks": WEEK * rule.get("interval", 1)}
    return int(cycles.get(rule["every"], FORTNIGHT))


def _check_rate(rate: Rate, rules: Rules) -> None:
    if rate.cycle is None or any(rule["every"] == "dates" for rule in rules):
        raise Unclear("unknownFrequency")
    if rate.times is None:
        if any(_cycle_of_rule(rule) != rate.cycle for rule in rules):
            raise Unclear("scheduleContradicts")
        return
    a_day = sum(Fraction(len(rule.get("weekdays", [1])), _cycle_of_rule(rule)) for rule in rules)
    if a_day != Fraction(rate.times, rate.cycle):
        raise Unclear("weekdaysContradict")


def _check_anchor(anchor: date, rules: Rules) -> None:
    """Beside weekly rules it decides nothing."""
    if all(rule["every"] == "week" for rule in rules):
        return
    if not any(replace(Rule.from_json(rule), season=None).gives(anchor) for rule in rules):
        raise Unclear("anchorContradicts")


def _merged(rules: Rules) -> Rules:
    """Rules that differ only in their days become one, so that equal readings are equal."""
    by_shape: dict[str, RuleJson] = {}
    for rule in rules:
        listed = "dates" if "dates" in rule else "weekdays"
        earlier = by_shape.setdefault(repr(rule | {listed: None}), rule)
        if listed in rule:
            earlier[listed] = sorted({*earlier[listed], *rule[listed]})
    return list(by_shape.values())
