"""What a dry run shows beside its report, for the clerk to check and to put right."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from aso.foundation.core import clock
from aso.foundation.core.days import DAY, each_day
from aso.foundation.core.problems import invalid
from aso.foundation.core.text import fold
from aso.work.imports.cells import text_of
from aso.work.imports.mapping import Sheet
from aso.work.imports.place_matching import place_name
from aso.work.imports.rows import Row
from aso.work.plans.recurrence import Rule, RuleJson

_MOST_POINTS = 20_000
_MOST_GROUPS = 500
_MOST_TO_CORRECT = 500
_DATES_SHOWN = 3


@dataclass(frozen=True)
class Correction:
    """A cell as the clerk has retyped it. The uploaded file stays as it is."""

    row: int
    column: str
    value: str


def correct(sheet: Sheet, corrections: Sequence[Correction]) -> None:
    rows = dict(sheet.body()) if corrections else {}
    for correction in corrections:
        if correction.row not in rows or correction.column not in sheet.header:
            raise invalid("corrections", "notFound")
        cells = rows[correction.row]
        position = sheet.header.index(correction.column)
        cells.extend([None] * (position + 1 - len(cells)))
        cells[position] = correction.value


def details_of(sheet: Sheet, rows: Sequence[Row]) -> dict[str, Any]:
    return {
        "points": _points_of(rows),
        "schedules": _schedules_of(rows),
        "questions": _questions_of(rows),
        "heldCells": _cells_of_held(sheet, rows),
    }


def _points_of(rows: Sequence[Row]) -> list[tuple[float, float, str]]:
    names = {row.position: place_name(row.place) for row in rows if row.position and not row.held}
    return [(lat, lon, name) for (lat, lon), name in islice(names.items(), _MOST_POINTS)]


def _schedules_of(rows: Sequence[Row]) -> list[dict[str, Any]]:
    """The rows that are understood, grouped by what they say, the most usual first."""
    counts: Counter[tuple[str, str]] = Counter()
    rules = {}
    for row in rows:
        if row.wording and row.rules is not None and not row.held:
            key = row.wording, repr(row.rules)
            counts[key] += 1
            rules[key] = row.rules
    return [
        {"wording": key[0], "rows": count, "rules": rules[key], "dates": _next_dates(rules[key])}
        for key, count in counts.most_common(_MOST_GROUPS)
    ]


def _next_dates(rules: list[RuleJson]) -> list[str]:
    parsed = [Rule.from_json(rule) for rule in rules]
    today = clock.today()
    days = each_day(today, today + 2 * 366 * DAY) if parsed else ()
    given = (day for day in days if any(rule.gives(day) for rule in parsed))
    return [day.isoformat() for day in islice(given, _DATES_SHOWN)]


def _questions_of(rows: Sequence[Row]) -> list[dict[str, Any]]:
    """Each wording that the clerk must explain, once."""
    asking: dict[str, list[Row]] = {}
    for row in rows:
        if row.held and row.question:
            asking.setdefault(fold(row.question), []).append(row)
    questions = []
    for alike in sorted(asking.values(), key=len, reverse=True)[:_MOST_GROUPS]:
        first = alike[0]
        assert first.held
        question = {
            "wording": first.question,
            "rows": [row.number for row in alike],
            "code": first.held.code,
            "value": first.held.value,
            # If each row has its own, the answer leaves them out.
            "weekdays": first.weekdays if all(row.weekdays for row in alike) else [],
            "suggested": first.suggested,
        }
        questions.append(question)
    return questions


def _cells_of_held(sheet: Sheet, rows: Sequence[Row]) -> dict[str, dict[str, str]]:
    """By the row's number, its cells in the columns that are used."""
    numbers = set(islice((row.number for row in rows if row.held), _MOST_TO_CORRECT))
    used = {
        name: sheet.header.index(name) for name in sheet.header if name not in sheet.unused_columns
    }
    return {
        str(number): {
            name: text_of(cells[position])[:2000] if position < len(cells) else ""
            for name, position in used.items()
        }
        for number, cells in sheet.body()
        if number in numbers
    }
