"""Rules in the short notation of Czech haulers, for a program's export."""

from collections.abc import Sequence

from aso.work.plans.recurrence import LAST, Rule

_WEEKDAYS = ("Po", "Út", "St", "Čt", "Pá", "So", "Ne")
_ORDINALS = {1: "první", 2: "druhý", 3: "třetí", 4: "čtvrtý", LAST: "poslední"}


def in_czech(rules: Sequence[Rule]) -> str:
    return " + ".join(_recurrence(rule) + _season(rule) for rule in rules) or "na výzvu"


def _recurrence(rule: Rule) -> str:
    if rule.every == "dates":
        return ", ".join(f"{day.day}. {day.month}. {day.year}" for day in sorted(rule.dates))
    if rule.day_of_month:
        return f"měsíčně {rule.day_of_month}. den"
    cycles = {
        "week": "7",
        "evenWeek": "14 sudý",
        "oddWeek": "14 lichý",
        "nWeeks": f"{7 * rule.interval} od {rule.anchor.day}. {rule.anchor.month}. {rule.anchor.year}",
        "month": f"30 {_ORDINALS.get(rule.ordinal or 1)}",
    }
    days = ", ".join(_WEEKDAYS[day - 1] for day in sorted(rule.weekdays))
    return f"{len(rule.weekdays)}x{cycles[rule.every]} {days}"


def _season(rule: Rule) -> str:
    return (
        f" ({' - '.join(f'{int(day[3:])}. {int(day[:2])}.' for day in rule.season)})"
        if rule.season
        else ""
    )
