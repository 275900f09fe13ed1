"""Rules in the short notation of Czech haulers, for a program's export."""

from collections.abc import Sequence
from datetime import date

from aso.work.plans.recurrence import LAST, Every, Rule

WEEKDAYS = ("Po", "Út", "St", "Čt", "Pá", "So", "Ne")
_ORDINALS = {1: "první", 2: "druhý", 3: "třetí", 4: "čtvrtý", LAST: "poslední"}


def in_czech(rules: Sequence[Rule]) -> str:
    return " + ".join(_recurrence(rule) + _season(rule) for rule in rules) or "na výzvu"


def _recurrence(rule: Rule) -> str:
    if rule.every == Every.DATES:
        return ", ".join(full_date(day) for day in sorted(rule.dates))
    if rule.day_of_month:
        return f"měsíčně {rule.day_of_month}. den"
    cycles = {
        Every.WEEK: "7",
        Every.EVEN_WEEK: "14 sudý",
        Every.ODD_WEEK: "14 lichý",
        Every.N_WEEKS: f"{7 * rule.interval} od {full_date(rule.anchor)}",
        Every.MONTH: f"30 {_ORDINALS.get(rule.ordinal or 1)}",
    }
    days = ", ".join(WEEKDAYS[day - 1] for day in sorted(rule.weekdays))
    return f"{len(rule.weekdays)}x{cycles[rule.every]} {days}"


def _season(rule: Rule) -> str:
    if not rule.season:
        return ""
    first, last = rule.season
    return f" ({day_and_month(first)} - {day_and_month(last)})"


def day_and_month(month_day: str) -> str:
    month, day = month_day.split("-")
    return f"{int(day)}. {int(month)}."


def full_date(day: date) -> str:
    return f"{day.day}. {day.month}. {day.year}"
