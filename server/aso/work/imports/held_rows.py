"""The rows that an import held, as a spreadsheet to fix and load again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from aso.foundation.web.spreadsheets import Cell
from aso.work.imports.cells import text_of
from aso.work.imports.mapping import Sheet
from aso.work.imports.report import HeldRow

# Which of several alike bins a row is, so that once fixed it does not take the place of another.
_OCCURRENCE_HEADER = "Pořadí nádoby"


@dataclass(frozen=True)
class HeldSheet:
    header: list[str]
    rows: list[list[Cell]]


def held_sheet(sheet: Sheet, problems: Sequence[HeldRow], labels: Mapping[str, str]) -> HeldSheet:
    """`labels` has the header `reason` and a message for each code, in the reader's language."""
    added = [labels.get("reason", "reason"), _OCCURRENCE_HEADER]
    # The file may itself be one of held rows, with these columns already.
    own = [name for name in sheet.header if name not in added]
    problem_of = {problem.row: problem for problem in problems}
    rows = []
    for number, row in sheet.body():
        problem = problem_of.get(number)
        if problem is None:
            continue
        cells = [_as_cell(cell) for cell in row]
        by_header = dict(zip(sheet.header, cells, strict=False))
        own_cells = [by_header.get(name) for name in own]
        beyond_header = cells[len(sheet.header) :]
        rows.append([_reason(problem, labels), problem.occurrence, *own_cells, *beyond_header])
    return HeldSheet(header=added + own, rows=rows)


def _reason(problem: HeldRow, labels: Mapping[str, str]) -> str:
    message = labels.get(problem.code, problem.message).replace("{value}", problem.value)
    return ": ".join(filter(None, [problem.column, message]))


def _as_cell(cell: object) -> Cell:
    if isinstance(cell, float | date):
        return cell
    return text_of(cell) or None
