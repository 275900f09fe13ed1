"""Where a list of days, weeks or dates ends, and the other places where it might."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from aso.work.imports.schedules.phrases import (
    WEEK,
    Dates,
    Joint,
    MonthDays,
    Nth,
    Parity,
    Phrase,
    Rate,
    Season,
    Weekdays,
)

_BREAK = Joint("break")
# How firmly each sign parts what is on its two sides.
STRENGTH = {"break": 5, ";": 4, "+": 4, ",": 3, "and": 2, ")": 1, ":": 0}
_MOST_VARIANTS = 4


def variants(phrases: list[Phrase]) -> Iterator[list[Phrase]]:
    """In "Po, Čt lichý" and "lichý Čt, Po", Monday may be odd too, or weekly."""
    phrases = [
        _BREAK if _opens_exception(phrases, index) else phrase
        for index, phrase in enumerate(phrases)
    ]
    yield phrases
    breaks = [index for index in range(len(phrases)) if _may_end_parity(phrases, index)]
    for index in breaks[:_MOST_VARIANTS]:
        yield [*phrases[:index], _BREAK, *phrases[index + 1 :]]
    # In "Po lichý Čt", either may be the odd one.
    starts = [index for index in range(len(phrases)) if _may_start_clause(phrases, index)]
    if starts:
        yield [
            each
            for index, phrase in enumerate(phrases)
            for each in ([_BREAK, phrase] if index in starts else [phrase])
        ]


def _opens_exception(phrases: Sequence[Phrase], index: int) -> bool:
    """In "Po (v létě Po+Čt)", the season is of what stands in the bracket with it."""
    opening = phrases[index : index + 3]
    if not index or len(opening) < 3 or opening[0] != Joint(":"):
        return False
    is_said_again = any(isinstance(each, type(opening[2])) for each in phrases[:index])
    return _is_only_season(phrases, index + 1) and is_said_again and type(opening[2]) is not Joint


def _is_only_season(phrases: Sequence[Phrase], index: int) -> bool:
    return isinstance(phrases[index], Season) and (
        sum(isinstance(phrase, Season) for phrase in phrases) == 1
    )


def _may_start_clause(phrases: Sequence[Phrase], index: int) -> bool:
    if isinstance(phrases[index], Season) and 0 < index < len(phrases) - 1:
        # In "týdně v létě 1x14 sudý", either may be the summer's.
        sides = (phrases[index - 1], phrases[index + 1])
        is_between_rules = all(isinstance(each, Rate | Parity | Weekdays) for each in sides)
        return is_between_rules and _is_only_season(phrases, index)
    if not isinstance(phrases[index], Parity | Nth | Rate):
        return False
    before = [phrase for phrase in phrases[max(0, index - 2) : index] if phrase != Joint(":")]
    around = [*before[-1:], *phrases[index + 1 : index + 2]]
    return sum(isinstance(phrase, Weekdays) for phrase in around) == 2


def _may_end_parity(phrases: Sequence[Phrase], index: int) -> bool:
    def at(offset: int) -> Phrase | None:
        return phrases[index + offset] if 0 <= index + offset < len(phrases) else None

    joint = at(0)
    if not isinstance(joint, Joint) or joint.sign not in (",", "+", ";"):
        return False
    if not isinstance(at(-1), Weekdays) or not isinstance(at(1), Weekdays):
        return False
    for side in (-1, 1):
        parity = at(2 * side)
        is_between_days = isinstance(at(3 * side), Weekdays)
        if isinstance(parity, Parity) and not parity.names_week and not is_between_days:
            return True
    return False


def with_lists_joined(phrases: Sequence[Phrase]) -> list[Phrase]:
    """A list such as "Po, Čt" or "1. a 3." becomes one phrase."""
    found: list[Phrase] = []
    has_seasons = any(isinstance(phrase, Season) for phrase in phrases)
    for index, phrase in enumerate(phrases):
        start = len(found)
        while start and isinstance(found[start - 1], Joint):
            start -= 1
        signs = {joint.sign for joint in found[start:] if isinstance(joint, Joint)}
        if isinstance(phrase, Joint):
            # Of several signs in a row the strongest counts.
            found[start:] = [Joint(max({*signs, phrase.sign}, key=STRENGTH.__getitem__))]
            continue
        around = [*found[max(0, start - 2) : start][:-1], *phrases[index + 1 : index + 2]]
        is_between_days = sum(isinstance(each, Weekdays) for each in around) == 2
        # An export's season is of the dates since the last semicolon.
        is_first = not start or (has_seasons and isinstance(phrase, Dates) and signs & {";", "+"})
        both = None if is_first else _listed(found[start - 1], phrase, signs, is_between_days)
        if both:
            found[start - 1 :] = [both]
        else:
            found.append(phrase)
    return found


def _listed(first: Phrase, second: Phrase, signs: set[str], is_between_days: bool) -> Phrase | None:
    ends_rule = bool(signs & {";", "+"})
    match first, second:
        case _ if "break" in signs:
            return None
        case Weekdays(), Weekdays() if first.excepted:
            return replace(first, excepted=first.excepted | second.days | second.excepted)
        case Weekdays(), Weekdays():
            return Weekdays(first.days | second.days, second.excepted, first.is_every)
        case Dates(), Dates():
            return Dates(first.days + second.days)
        case Nth(is_every=False, names_week=False), Dates() if signs and not ends_rule:
            # "6., 13. a 20. 1. 2027"
            earlier = tuple(second.days[0]._replace(day=day) for day in first.numbers)
            is_in_order = all(0 < day.day < second.days[0].day for day in earlier)
            return Dates(earlier + second.days) if is_in_order else None
        case _ if is_between_days:
            return None
        case Parity(), Parity() if first.every != second.every and signs & {"and", "+"}:
            return Rate(cycle=WEEK)
        case Nth(), Nth() if not ends_rule:
            return replace(second, numbers=first.numbers + second.numbers, is_every=False)
        case Nth(names_week=False), MonthDays() if not ends_rule:
            return MonthDays(first.numbers + second.days)
        case MonthDays(), Nth(names_week=False) if not ends_rule:
            return MonthDays(first.days + second.numbers)
        case MonthDays(), MonthDays():
            return MonthDays(first.days + second.days)
        case Season(bounds=None), Season(name=None) if not signs - {":"}:
            return Season(first.name, second.bounds)
    return None
