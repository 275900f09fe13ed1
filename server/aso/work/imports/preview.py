"""What the mapping screen shows of a file."""

from dataclasses import dataclass
from itertools import islice

from aso.work.imports.assumptions import Assumption
from aso.work.imports.cells import text_of
from aso.work.imports.files import HEAD_ROWS
from aso.work.imports.mapping import MappingJson, Sheet
from aso.work.imports.suggestion import Question
from aso.work.imports.value_kinds import SCHEDULE_FIELDS

_SAMPLE_ROWS = 8
_LONGEST_CELL = 200


@dataclass(frozen=True)
class SheetPreview:
    sheets: list[str]
    sheet: str | None
    encoding: str | None
    header: list[str]
    header_rows: list[int]
    top: list[str]
    sample: list[list[str]]
    rows: int
    mapping: MappingJson
    assumptions: list[Assumption]
    questions: list[Question]


def preview_of(sheet: Sheet) -> SheetPreview:
    sample = []
    for _, row in islice(sheet.body(), _SAMPLE_ROWS):
        sample.append([text_of(cell)[:_LONGEST_CELL] for cell in row])
    top = []
    # A GeoJSON's header is not up for choice.
    for row in [] if sheet.grid.crs else sheet.grid.rows[:HEAD_ROWS]:
        top.append(" · ".join(filter(None, map(text_of, row)))[:_LONGEST_CELL])
    return SheetPreview(
        sheets=sheet.grid.sheets,
        sheet=sheet.grid.sheet,
        encoding=sheet.grid.encoding,
        header=sheet.header,
        header_rows=[index + 1 for index in sheet.layout.header],
        top=top,
        sample=sample,
        rows=sheet.row_count,
        mapping=sheet.mapping.as_json(),
        assumptions=sheet.assumptions,
        questions=_questions(sheet),
    )


def _questions(sheet: Sheet) -> list[Question]:
    questions = {question.field: question for question in sheet.questions}
    if not any(map(sheet.has, SCHEDULE_FIELDS)) and (doubtful := sheet.doubtful_columns()):
        questions["frequency"] = Question("frequency", doubtful)
    return list(questions.values())
