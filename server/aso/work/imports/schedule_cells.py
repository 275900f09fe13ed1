"""A row's schedule cells: as the grammar takes them, as a clerk sees them, and as remembered."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

from aso.work.imports.cells import date_of, is_yes, text_of
from aso.work.imports.drafts import Said
from aso.work.imports.mapping import Cells, Sheet
from aso.work.imports.problems import Held
from aso.work.imports.schedules.columns import unit_of
from aso.work.imports.schedules.languages import Style, languages_of
from aso.work.imports.schedules.reading import plain_season, plain_weekdays
from aso.work.imports.schedules.wording import FREQUENCY_FIELDS, Cell, Unit, Wording
from aso.work.plans.notation import WEEKDAYS, day_and_month, full_date

_OF_TEXT = (*FREQUENCY_FIELDS, "weekdays", "season")
FIELDS = (*_OF_TEXT, "anchor")
_BY_SEASON = {"summerFrequency": "léto", "winterFrequency": "zima"}
_IN_UNITS = {1: "den", 7: "týden", 30: "měsíc", 365: "rok"}


def wording_of(cells: Cells, sheet: Sheet) -> Wording:
    found = []
    for field in _OF_TEXT:
        cell = cells.get(field)
        if isinstance(cell, list):
            found += _cells_of_days(cell)
        elif text := _typed(cell):
            is_foreign = field not in sheet.mapping.columns
            if field in _BY_SEASON and _is_no(text):
                text, is_foreign = "nikdy", True
            unit = unit_of(sheet.column_of(field) or "") if field in FREQUENCY_FIELDS else None
            found.append(Cell(field, text, unit=unit, is_foreign=is_foreign))
    anchor = date_of("anchor", cells["anchor"]) if "anchor" in cells else None
    return Wording(tuple(found), anchor)


def _typed(cell: Any) -> str:
    if isinstance(cell, date):
        return full_date(cell.date() if isinstance(cell, datetime) else cell)
    return text_of(cell)


def _is_no(text: str) -> bool:
    try:
        return not is_yes("frequency", text)
    except Held:
        return False


def _cells_of_days(marks: Sequence[Any]) -> list[Cell]:
    """Under a weekday stands yes or no, or which weeks, such as S and L."""
    days_by_text = defaultdict(list)
    for day, mark in enumerate(marks, 1):
        try:
            if is_yes("weekdays", mark):
                days_by_text[""].append(day)
        except Held:
            if not languages_of(Wording((Cell("weekdays", text_of(mark)),))):
                raise
            days_by_text[text_of(mark)].append(day)
    return [Cell("weekdays", text, tuple(days)) for text, days in days_by_text.items()]


def as_typed(wording: Wording) -> str:
    """Such as "1x14 sudý, Po"."""
    texts = []
    for cell in wording.cells:
        days = ", ".join(WEEKDAYS[day - 1] for day in cell.days)
        texts.append(" ".join(filter(None, [_BY_SEASON.get(cell.field), days, cell.text])))
    if wording.anchor:
        texts.append(full_date(wording.anchor))
    return ", ".join(filter(None, [*texts, wording.note]))


def as_said(wording: Wording, style: Style) -> Said:
    """What is remembered for the next file. Plain weekdays and seasons are kept without words."""
    said: Said = {}
    for cell in wording.only(*FREQUENCY_FIELDS, "season").cells:
        said[cell.field] = _with_unit(cell.text, cell.unit)
    if weekdays := plain_weekdays(wording, style):
        said["weekdays"] = weekdays
    elif wording.has("weekdays"):
        said["weekdays"] = as_typed(wording.only("weekdays"))
    season = plain_season(wording, style)
    if season and season.bounds:
        said["season"] = {"from": season.bounds[0], "to": season.bounds[1]}
    elif season and season.name == "all":
        said["season"] = None
    if wording.anchor:
        said["anchor"] = wording.anchor.isoformat()
    return said


def _with_unit(text: str, unit: Unit | None) -> str:
    """The next file may not have the header that said what a plain number counts."""
    if unit is None or not text.isdecimal():
        return text
    return f"{text}{'x za' if unit.counts_pickups else ''} {_IN_UNITS[unit.days]}"


def remembered_wording(said: Said, fields: Sequence[str] = FIELDS) -> Wording:
    cells = []
    anchor = None
    for field in fields:
        value = said.get(field)
        if not value:
            continue
        if field == "anchor":
            anchor = date.fromisoformat(value)
        elif isinstance(value, list):
            cells.append(Cell(field, "", tuple(value)))
        elif isinstance(value, dict):
            cells.append(
                Cell(field, f"{day_and_month(value['from'])}-{day_and_month(value['to'])}")
            )
        else:
            cells.append(Cell(field, value, is_foreign=True))
    return Wording(tuple(cells), anchor)
