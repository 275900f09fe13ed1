"""A plan's rules on another weekday, or in the other weeks. It knows no database."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta

from aso.foundation.core.days import monday_of
from aso.work.plans.recurrence import Every, Rule, RuleJson
from aso.work.rounds.models import Weeks

WEEK = timedelta(weeks=1)
Rules = list[RuleJson]


def cycle_in_weeks(rule: Rule) -> int:
    return 2 if rule.every in (Every.EVEN_WEEK, Every.ODD_WEEK) else rule.interval


def weeks_of(rules: Sequence[Rule], weekday: int, since: date) -> Weeks | None:
    """In which weeks they can fall on that weekday. None if they never name it."""
    found = {_weeks_of_rule(rule, since) for rule in rules if weekday in rule.weekdays}
    if len(found) > 1:
        return Weeks.ALL
    return found.pop() if found else None


def _weeks_of_rule(rule: Rule, since: date) -> Weeks:
    if rule.every == Every.EVEN_WEEK:
        return Weeks.EVEN
    if rule.every == Every.ODD_WEEK:
        return Weeks.ODD
    if rule.every != Every.N_WEEKS or rule.interval % 2:
        return Weeks.ALL
    # "Every 14 days" changes its parity after a year with 53 weeks, so its next week decides.
    weeks_to_go = (monday_of(rule.anchor) - monday_of(since)) // WEEK % rule.interval
    return Weeks.of(since + weeks_to_go * WEEK)


def moved_rules(rules: Rules, weekday: int, to_weekday: int, *, changes_parity: bool) -> Rules:
    """Each rule keeps its frequency and its season."""
    moved = []
    for rule in rules:
        if weekday not in rule.get("weekdays", ()):
            moved.append(rule)
            continue
        others = [day for day in rule["weekdays"] if day != weekday]
        if not changes_parity:
            moved.append(rule | {"weekdays": sorted({*others, to_weekday})})
            continue
        if others:
            moved.append(rule | {"weekdays": others})
        moved.append(in_other_weeks(rule) | {"weekdays": [to_weekday]})
    return moved


def in_other_weeks(rule: RuleJson) -> RuleJson:
    if rule["every"] == Every.EVEN_WEEK:
        return rule | {"every": Every.ODD_WEEK.value}
    if rule["every"] == Every.ODD_WEEK:
        return rule | {"every": Every.EVEN_WEEK.value}
    if rule["every"] == Every.N_WEEKS:
        return rule | {"anchor": (date.fromisoformat(rule["anchor"]) + WEEK).isoformat()}
    return rule


def differ_only_in_days(one: Rules, other: Rules) -> bool:
    return _frequency_of(one) == _frequency_of(other)


def _frequency_of(rules: Rules) -> Counter[object]:
    """How many weekdays each cycle has in each season."""
    counts: Counter[object] = Counter()
    for rule in map(Rule.from_json, rules):
        cycle = (cycle_in_weeks(rule), rule.ordinal, rule.day_of_month, rule.dates)
        counts[cycle, rule.season] += len(rule.weekdays) or 1
    return counts
