"""What plain numbers count, and the cycles of counts a year."""

from collections.abc import Sequence

from aso.work.imports.schedules.phrases import (
    FORTNIGHT,
    MONTH,
    WEEK,
    YEAR,
    Dates,
    Nth,
    Number,
    Phrase,
    Rate,
)
from aso.work.imports.schedules.wording import Cell, Unclear

PLAIN_CYCLES = {7, 14, 21, 28, 30, 31, 35, 42, 56}
_BY_YEAR = {
    12: (1, MONTH),
    13: (1, 28),
    24: (2, MONTH),
    26: (1, FORTNIGHT),
    53: (1, WEEK),
    78: (3, FORTNIGHT),
    365: (1, 1),
} | {52 * times: (times, WEEK) for times in range(1, 8)}


def with_units(phrases: Sequence[Phrase], cell: Cell) -> list[Phrase]:
    """Says what plain numbers count, and turns counts a year into cycles."""
    has_cycle = any(isinstance(each, Rate) and each.cycle == MONTH for each in phrases)
    has_dates = any(isinstance(each, Dates) for each in phrases)
    counts_weeks = has_cycle or cell.field in ("week", "weekdays")
    found: list[Phrase] = []
    for phrase in phrases:
        if isinstance(phrase, Number):
            nth = Nth((phrase.value,), is_plain=True)
            phrase = nth if counts_weeks else _rate_of_number(phrase.value, cell)
        if isinstance(phrase, Rate) and found and _is_completed_by(found[-1], phrase):
            phrase = phrase.joined(found.pop())  # type: ignore[arg-type]
        found.append(phrase)
    if has_dates:
        return found
    return [_in_cycles(each, cell) if isinstance(each, Rate) else each for each in found]


def _is_completed_by(count: Phrase, cycle: Rate) -> bool:
    return isinstance(count, Rate) and count.cycle is None and cycle.times is None


def _rate_of_number(number: int, cell: Cell) -> Rate:
    if cell.unit and number:
        days, counts_pickups = cell.unit
        if counts_pickups:
            return Rate(number, days)
        return Rate(cycle=MONTH if number * days == 31 else number * days)
    if number in PLAIN_CYCLES:
        return Rate(cycle=MONTH if number == 31 else number)
    if number in _BY_YEAR:
        return Rate(number, YEAR)
    raise Unclear("unknownFrequency")


def _in_cycles(rate: Rate, cell: Cell) -> Rate:
    if rate.cycle is None and cell.unit and cell.unit.counts_pickups:
        rate = Rate(rate.times, cell.unit.days)
    is_yearly = rate.cycle == YEAR or (rate.cycle is None and (rate.times or 0) >= 12)
    if not is_yearly:
        return rate
    if rate.times in _BY_YEAR:
        times, cycle = _BY_YEAR[rate.times]
        return Rate(times, cycle, is_yearly=True)
    # More than fortnightly and less than weekly is one of them in each season.
    raise Unclear("needsSeasons" if 26 < (rate.times or 0) < 52 else "unknownFrequency")
