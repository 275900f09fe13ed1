"""Rules in the words of the plan's screen, in any of its languages.

The translations are model-written.
"""

from datetime import date
from functools import lru_cache

from babel.dates import format_skeleton, get_day_names
from babel.lists import format_list

from aso.foundation.core.phrases import Language, Phrase
from aso.work.plans.recurrence import LAST, Rule

_ON_CALL = Phrase("Na výzvu", "On call", "Auf Abruf", "Sur appel", "A pedido")
_DAILY = Phrase("Každý den", "Every day", "Jeden Tag", "Tous les jours", "Todos os dias")
_WEEKS = {
    "week": Phrase("Každý týden", "Every week", "Jede Woche", "Chaque semaine", "Todas as semanas"),
    "evenWeek": Phrase(
        "Sudé týdny", "Even weeks", "Gerade Wochen", "Semaines paires", "Semanas pares"
    ),
    "oddWeek": Phrase(
        "Liché týdny", "Odd weeks", "Ungerade Wochen", "Semaines impaires", "Semanas ímpares"
    ),
}
_EVERY_FEW_WEEKS = Phrase(
    "Jednou za {interval} {weeks}: {days}, počítáno od {anchor}",
    "Every {interval} weeks: {days}, counted from {anchor}",
    "Alle {interval} Wochen: {days}, gezählt ab {anchor}",
    "Toutes les {interval} semaines : {days}, à compter du {anchor}",
    "A cada {interval} semanas: {days}, a contar de {anchor}",
)
_NTH_WEEKDAY = Phrase(
    "Každý měsíc: {ordinal} {days}",
    "Every month: the {ordinal} {days}",
    "Jeden Monat: {ordinal} {days}",
    "Chaque mois : le {ordinal} {days}",
    "Todos os meses: {days} ({ordinal})",
)
_ORDINALS = {
    1: Phrase("1.", "1st", "1.", "1er", "1.º"),
    2: Phrase("2.", "2nd", "2.", "2e", "2.º"),
    3: Phrase("3.", "3rd", "3.", "3e", "3.º"),
    4: Phrase("4.", "4th", "4.", "4e", "4.º"),
    LAST: Phrase("poslední", "last", "letzter", "dernier", "último"),
}
_DAY_OF_MONTH = Phrase(
    "Každý měsíc: {day}. den",
    "Every month: day {day}",
    "Jeden Monat: am {day}.",
    "Chaque mois : le {day}",
    "Todos os meses: dia {day}",
)
_SEASON = Phrase(
    "{rule}, od {first} do {last}",
    "{rule}, from {first} to {last}",
    "{rule}, vom {first} bis {last}",
    "{rule}, du {first} au {last}",
    "{rule}, de {first} a {last}",
)


# A city's thousands of plans have a few hundred schedules.
@lru_cache(2000)
def sentence_of(rules: tuple[Rule, ...], language: Language) -> str:
    return "; ".join(_in_season(rule, language) for rule in rules) or language.say(_ON_CALL)


def weekday_name(weekday: int, language: Language, is_short: bool = False) -> str:
    return str(
        get_day_names("abbreviated" if is_short else "wide", "stand-alone", language.region)[
            weekday - 1
        ]
    )


def _in_season(rule: Rule, language: Language) -> str:
    if not rule.season:
        return _recurrence(rule, language)
    # In a leap year, so that 29 February exists.
    first, last = (
        format_skeleton("Md", date.fromisoformat(f"2000-{day}"), locale=language.region)
        for day in rule.season
    )
    return language.say(_SEASON, rule=_recurrence(rule, language), first=first, last=last)


def _recurrence(rule: Rule, language: Language) -> str:
    if rule.every == "dates":
        return ", ".join(map(language.day, sorted(rule.dates)))
    if rule.day_of_month:
        return language.say(_DAY_OF_MONTH, day=rule.day_of_month)
    if rule.every == "week" and len(rule.weekdays) == 7:
        return language.say(_DAILY)
    names = [
        weekday_name(day, language, is_short=len(rule.weekdays) > 2)
        for day in sorted(rule.weekdays)
    ]
    days = format_list(names, locale=language.region)
    if rule.every == "month":
        return language.say(
            _NTH_WEEKDAY, ordinal=language.say(_ORDINALS[rule.ordinal or 1]), days=days
        )
    if rule.every == "nWeeks" and rule.interval > 1:
        czech_weeks = "týdny" if rule.interval < 5 else "týdnů"
        anchor = language.day(rule.anchor)
        return language.say(
            _EVERY_FEW_WEEKS, interval=rule.interval, weeks=czech_weeks, days=days, anchor=anchor
        )
    return f"{language.say(_WEEKS.get(rule.every, _WEEKS['week']))}: {days}"
