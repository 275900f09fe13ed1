"""Rules in the words of the plan's screen, in any of its languages.

The translations are model-written.
"""

from datetime import date
from functools import lru_cache
from typing import Literal

from babel.dates import format_skeleton, get_day_names
from babel.lists import format_list
from babel.units import format_unit

from aso.foundation.core.phrases import Language, Phrase
from aso.work.plans.recurrence import LAST, Every, Rule

_ON_CALL = Phrase("On call")
_DAILY = Phrase("Every day")
_WEEKS = {
    Every.WEEK: Phrase("Every week"),
    Every.EVEN_WEEK: Phrase("Even weeks"),
    Every.ODD_WEEK: Phrase("Odd weeks"),
}
_EVERY_FEW_WEEKS = Phrase("Every {weeks}: {days}, counted from {anchor}")
_NTH_WEEKDAY = Phrase("Every month: the {ordinal} {days}")
_ORDINALS = {
    1: Phrase("1st"),
    2: Phrase("2nd"),
    3: Phrase("3rd"),
    4: Phrase("4th"),
    LAST: Phrase("last"),
}
_DAY_OF_MONTH = Phrase("Every month: day {day}")
_SEASON = Phrase("{rule}, from {first} to {last}")


# A city's thousands of plans have a few hundred schedules.
@lru_cache(2000)
def sentence_of(rules: tuple[Rule, ...], language: Language) -> str:
    return "; ".join(_in_season(rule, language) for rule in rules) or language.say(_ON_CALL)


def weekday_name(weekday: int, language: Language, is_short: bool = False) -> str:
    width: Literal["abbreviated", "wide"] = "abbreviated" if is_short else "wide"
    names = get_day_names(width, "stand-alone", language.region)
    return str(names[weekday - 1])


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
    if rule.every == Every.DATES:
        return ", ".join(map(language.day, sorted(rule.dates)))
    if rule.day_of_month:
        return language.say(_DAY_OF_MONTH, day=rule.day_of_month)
    if rule.every == Every.WEEK and len(rule.weekdays) == 7:
        return language.say(_DAILY)
    names = [
        weekday_name(day, language, is_short=len(rule.weekdays) > 2)
        for day in sorted(rule.weekdays)
    ]
    days = format_list(names, locale=language.region)
    if rule.every == Every.MONTH:
        return language.say(
            _NTH_WEEKDAY, ordinal=language.say(_ORDINALS[rule.ordinal or 1]), days=days
        )
    if rule.every == Every.N_WEEKS and rule.interval > 1:
        # The number with its noun, in the plural form that the language needs.
        weeks = format_unit(rule.interval, "duration-week", locale=language.region)
        anchor = language.day(rule.anchor)
        return language.say(_EVERY_FEW_WEEKS, weeks=weeks, days=days, anchor=anchor)
    # An interval of one week reads as every week.
    which_weeks = _WEEKS.get(rule.every, _WEEKS[Every.WEEK])
    return f"{language.say(which_weeks)}: {days}"
