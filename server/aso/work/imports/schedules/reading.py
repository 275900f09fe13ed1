"""Reading a row's cells together: every word, in one language, in exactly one way."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from aso.work.imports.schedules.clauses import Clause, Grouping, groupings_of, joined
from aso.work.imports.schedules.combining import combined
from aso.work.imports.schedules.languages import Style, languages_of
from aso.work.imports.schedules.numbers import PLAIN_CYCLES
from aso.work.imports.schedules.parsing import phrases_of
from aso.work.imports.schedules.phrases import Season, Weekdays
from aso.work.imports.schedules.pieces import pieces_of
from aso.work.imports.schedules.rules import reading_of
from aso.work.imports.schedules.tokens import Habits, is_in_digits, sequences_of, words_of
from aso.work.imports.schedules.vocabulary import LANGUAGES
from aso.work.imports.schedules.wording import Assumed, Cell, Reading, Rules, Unclear, Wording

_MOST_COMBINATIONS = 64
_CODE_OF_FIELD = {"weekdays": "weekday", "season": "season"}
# Of the faults of several readings, that of the one which came nearest is told.
_NEAREST_FIRST = ("needsParity", "needsOrdinal", "needsAnchor", "needsSeasons", "noWeekdays")

Combination = tuple[Grouping, ...]


class _Parsed(NamedTuple):
    groupings: tuple[Grouping, ...]
    # Why there are none.
    code: str = "unknownFrequency"


def read(wording: Wording, style: Style, today: date) -> Reading:
    """Raises Unclear, with the readings as suggestions if there are several."""
    readings: dict[str, Reading] = {}
    faults = []
    for combination in _combinations(wording, style):
        try:
            grouping = combined(list(zip(wording.cells, combination, strict=True)))
            reading = reading_of(grouping, wording.anchor, today)
            readings.setdefault(fingerprint(reading.rules), reading)
        except Unclear as unclear:
            faults.append(unclear.code)
    if len(readings) > 1:
        raise Unclear("ambiguousSchedule", [reading.rules for reading in readings.values()])
    if not readings:
        raise Unclear(next((code for code in _NEAREST_FIRST if code in faults), faults[0]))
    [reading] = readings.values()
    return replace(reading, assumed=reading.assumed.union(_assumed_of_digits(wording, style)))


def _assumed_of_digits(wording: Wording, style: Style) -> Iterator[Assumed]:
    for cell in wording.cells:
        pieces = pieces_of(cell.text, cell.field == "season") or ()
        is_slashed = any(piece.token and piece.token.kind == "SLASHED" for piece in pieces)
        if is_slashed and style.habits.is_day_first is None:
            yield Assumed("dayFirst")
        is_plain = cell.field == "frequency" and cell.text.isdecimal() and cell.unit is None
        if is_plain and int(cell.text) not in PLAIN_CYCLES:
            yield Assumed("countAYear", cell.text)


def fingerprint(rules: Rules) -> str:
    """The same for the same rules in any order."""
    return repr(sorted(repr(sorted(_comparable(rule))) for rule in rules))


def _comparable(rule: dict[str, object]) -> Iterator[tuple[str, object]]:
    for name, value in rule.items():
        yield name, sorted(value.items()) if isinstance(value, dict) else value


def plain_weekdays(wording: Wording, style: Style) -> list[int] | None:
    """Those of its cells of weekdays, if they say nothing else and only one thing."""
    clause = _only_clause(wording.only("weekdays"), style.narrowed_to(wording))
    if clause is None or clause.weekdays is None or replace(clause, weekdays=None) != Clause():
        return None
    return sorted(clause.weekdays.days - clause.weekdays.excepted) or None


def plain_season(wording: Wording, style: Style) -> Season | None:
    clause = _only_clause(wording.only("season"), style.narrowed_to(wording))
    return clause.season if clause else None


def _only_clause(wording: Wording, style: Style) -> Clause | None:
    if len(wording.cells) != 1:
        return None
    try:
        [(grouping,), *others] = _combinations(wording, style)
    except Unclear:
        return None
    return grouping.clauses[0] if len(grouping.clauses) == 1 and not others else None


def _combinations(wording: Wording, style: Style) -> list[Combination]:
    """Each way to take one reading of each cell, all in the same language."""
    languages = style.likeliest(languages_of(wording))
    found: dict[Combination, None] = {}
    for language in languages:
        choices = [_parsed(cell, language, style.habits).groupings for cell in wording.cells]
        found |= dict.fromkeys(islice(product(*choices), _MOST_COMBINATIONS + 1))
    if len(found) > _MOST_COMBINATIONS:
        raise Unclear("ambiguousSchedule")
    if not found:
        raise _fault_of(wording.cells, languages, style.habits)
    return list(found)


def _fault_of(cells: Sequence[Cell], languages: Sequence[str], habits: Habits) -> Unclear:
    for cell in cells:
        attempts = [_parsed(cell, language, habits) for language in languages or LANGUAGES]
        if not any(attempt.groupings for attempt in attempts):
            codes = [attempt.code for attempt in attempts if attempt.code != "unknownFrequency"]
            unknown = _CODE_OF_FIELD.get(cell.field, "unknownFrequency")
            return Unclear(codes[0] if codes else unknown, field=cell.field)
    return Unclear("mixedLanguages")


@lru_cache(maxsize=4096)
def _parsed(cell: Cell, language: str, habits: Habits) -> _Parsed:
    if language != LANGUAGES[0] and is_in_digits(cell.text, cell.field):
        return _parsed(cell, LANGUAGES[0], habits)
    if cell.is_foreign and words_of(cell.text, cell.field, language) is None:
        return _parsed_in_any_language(cell._replace(is_foreign=False), habits)
    weekdays = Clause(weekdays=Weekdays(frozenset(cell.days))) if cell.days else None
    if weekdays and not cell.text:
        return _Parsed((Grouping((weekdays,)),))
    groupings: dict[Grouping, None] = {}
    code = "unknownFrequency"
    for tokens in sequences_of(cell.text, cell.field, language, habits):
        try:
            for grouping in groupings_of(phrases_of(tokens) or (), cell):
                if weekdays:
                    clauses = tuple(joined(clause, weekdays) for clause in grouping.clauses)
                    grouping = replace(grouping, clauses=clauses)
                if _suits(grouping, cell):
                    groupings[grouping] = None
        except Unclear as unclear:
            code = unclear.code
    return _Parsed(tuple(groupings), code)


def _parsed_in_any_language(cell: Cell, habits: Habits) -> _Parsed:
    attempts = [_parsed(cell, language, habits).groupings for language in LANGUAGES]
    return _Parsed(tuple(dict.fromkeys(each for attempt in attempts for each in attempt)))


def _suits(grouping: Grouping, cell: Cell) -> bool:
    clauses = grouping.clauses
    if cell.field == "season":
        return bool(clauses) and all(each == Clause(season=each.season) for each in clauses)
    if cell.field == "week":
        return bool(clauses) and not any(each.names_days for each in clauses)
    return bool(clauses)
