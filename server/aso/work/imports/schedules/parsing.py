"""From tokens to phrases, by `grammar.lark`."""

from collections.abc import Iterator
from datetime import date
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import lark

from aso.foundation.core.days import month_end
from aso.work.imports.schedules import phrases
from aso.work.imports.schedules.phrases import MONTH, WEEK, YEAR, Phrase
from aso.work.imports.schedules.pieces import Day
from aso.work.imports.schedules.vocabulary import Token
from aso.work.plans.recurrence import LAST

# Their names start with an underscore in the grammar, which keeps them out of the phrases.
_UNVALUED = {"COUNTED_FROM", "DASH", "EVERY", "EXCEPT", "FROM", "THE", "TO"}
_LEAP_YEAR = 2000


@lru_cache(maxsize=2048)
def phrases_of(tokens: tuple[Token, ...]) -> tuple[Phrase, ...] | None:
    """None if the tokens make no sense in this order."""
    try:
        parsed: Any = _parser().parse(tokens)
    except (lark.UnexpectedInput, ValueError):
        return None
    return tuple(phrase for phrase in parsed if phrase is not None)


@cache
def _parser() -> lark.Lark:
    grammar = files("aso.work.imports.schedules") / "grammar.lark"
    return lark.Lark(
        grammar.read_text(encoding="utf-8"), parser="lalr", lexer=_Tokens, transformer=_Phrases()
    )


class _Tokens(lark.lexer.Lexer):
    """Hands the parser the tokens that `tokens.py` has made."""

    def __init__(self, _: object) -> None:
        pass

    def lex(self, tokens: tuple[Token, ...]) -> Iterator[lark.Token]:  # type: ignore[override]
        for kind, value in tokens:
            yield lark.Token(f"_{kind}" if kind in _UNVALUED else kind, value)


@lark.v_args(inline=True)
class _Phrases(lark.Transformer[lark.Token, Any]):
    """A method for each rule of the grammar. It raises ValueError at nonsense."""

    def start(self, *found: Phrase | None) -> tuple[Phrase | None, ...]:
        return found

    def times(self, count: lark.Token) -> Phrase:
        return phrases.Rate(times=_positive(count))

    def times_in(self, count: lark.Token, number: lark.Token, unit: lark.Token | None) -> Phrase:
        return phrases.Rate(_positive(count), _days_in(number, unit))

    def times_per(self, count: lark.Token, unit: lark.Token) -> Phrase:
        return phrases.Rate(_positive(count), unit.value)

    def cycle(self, number: lark.Token, unit: lark.Token | None) -> Phrase:
        return phrases.Rate(cycle=_days_in(number, unit))

    def one_cycle(self, unit: lark.Token) -> Phrase:
        return phrases.Rate(cycle=unit.value)

    def bare_unit(self, unit: lark.Token) -> Phrase | None:
        # "den: středa" does not say daily.
        return None if unit.value == 1 else self.one_cycle(unit)

    def every_week(self) -> Phrase:
        return phrases.Rate(cycle=WEEK)

    def number(self, number: lark.Token) -> Phrase:
        return phrases.Number(number.value)

    def parity(self, parity: lark.Token, unit: lark.Token | None) -> Phrase:
        if unit is not None and unit.value != WEEK:
            raise ValueError("Only weeks are even or odd.")
        return phrases.Parity(parity.value, names_week=unit is not None)

    def parity_after(self, unit: lark.Token, parity: lark.Token) -> Phrase:
        return self.parity(parity, unit)

    def nth(self, ordinal: lark.Token, unit: lark.Token | None, is_every: bool = False) -> Phrase:
        if unit is not None and unit.value == 1:
            return self.month_day(ordinal)
        if unit is not None and unit.value != WEEK:
            raise ValueError("A plan cannot skip months.")
        return phrases.Nth((ordinal.value,), is_every, names_week=unit is not None)

    def every_nth(self, ordinal: lark.Token, unit: lark.Token | None) -> Phrase:
        return self.nth(ordinal, unit, is_every=True)

    def month_day(self, number: lark.Token) -> Phrase:
        return phrases.MonthDays((31 if number.value == LAST else number.value,))

    def numbered_unit(self, unit: lark.Token, number: lark.Token) -> Phrase:
        if unit.value == 1:
            return self.month_day(number)
        if unit.value != WEEK:
            raise ValueError("Only days and weeks are numbered.")
        return phrases.Nth((number.value,), names_week=True, is_plain=True)

    def weekdays(self, days: frozenset[int]) -> Phrase:
        return phrases.Weekdays(days)

    def every_weekday(self, days: frozenset[int]) -> Phrase:
        return phrases.Weekdays(days, is_every=True)

    def except_weekdays(self, days: frozenset[int]) -> Phrase:
        return phrases.Weekdays(frozenset(), excepted=days)

    def day_list(self, *days: lark.Token) -> frozenset[int]:
        # One dash makes a range, and more make a list.
        if len(days) == 2:
            return self.day_range(*days)
        return frozenset(day.value for day in days)

    def day_range(self, first: lark.Token, last: lark.Token) -> frozenset[int]:
        length = (last.value - first.value) % 7 + 1
        if length == 1:
            raise ValueError("A range has two ends.")
        return frozenset((first.value - 1 + step) % 7 + 1 for step in range(length))

    def named_season(self, name: lark.Token) -> Phrase:
        return phrases.Season(name=name.value)

    def season(self, first: Day, last: Day) -> Phrase:
        if first.year or last.year:
            raise ValueError("A season comes every year.")
        start = date(_LEAP_YEAR, first.month, first.day or 1)
        end = date(_LEAP_YEAR, last.month, last.day or 1)
        end = end if last.day else month_end(end)
        return phrases.Season(bounds=(f"{start:%m-%d}", f"{end:%m-%d}"))

    def date(self, day: Day) -> Phrase:
        day.in_year(day.year or _LEAP_YEAR)
        return phrases.Dates((day,))

    def anchor(self, day: Day) -> Phrase:
        day.in_year(day.year or _LEAP_YEAR)
        return phrases.Anchor(day)

    def counted_from(self, day: Day) -> Phrase:
        day.in_year(day.year or _LEAP_YEAR)
        return phrases.Anchor(day, counts_weeks=True)

    def day(self, token: lark.Token) -> Any:
        return token.value

    def named_day(self, day: lark.Token | None, month: lark.Token, year: lark.Token | None) -> Day:
        return Day(
            day=0 if day is None else day.value,
            month=month.value,
            year=None if year is None else year.value,
        )

    def other(self, token: lark.Token) -> Phrase:
        return phrases.Other(token.type)

    def joint(self, token: lark.Token) -> Phrase:
        return phrases.Joint(token.value or "and")


def _positive(number: lark.Token) -> int:
    if number.value < 1:
        raise ValueError("Nothing happens no times.")
    return int(number.value)


def _days_in(number: lark.Token, unit: lark.Token | None) -> int:
    if unit is not None and unit.value in (MONTH, YEAR) and number.value != 1:
        raise ValueError("A plan cannot skip months.")
    days = _positive(number) * (1 if unit is None else int(unit.value))
    return MONTH if days == 31 else days
