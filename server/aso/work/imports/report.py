"""What an import did, or would do."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Any

from aso.foundation.web.schemas import camel_case
from aso.work.imports.assumptions import Assumption
from aso.work.imports.drafts import Draft
from aso.work.imports.mapping import Sheet
from aso.work.imports.matching import Index
from aso.work.imports.plan_differences import PlanChanges
from aso.work.imports.population_writing import new_populations
from aso.work.imports.resolution import Resolution
from aso.work.imports.rows import Row

# A report as jobs store it, and as the API and `aso import --json` give it.
ReportJson = dict[str, Any]


@dataclass(frozen=True)
class Counts:
    customers: int
    pickup_places: int
    services: int
    service_plans: int

    def as_json(self) -> dict[str, int]:
        return {camel_case(name): count for name, count in vars(self).items()}


@dataclass(frozen=True)
class HeldRow:
    # As a spreadsheet numbers it.
    row: int
    column: str | None
    code: str
    message: str
    value: str
    occurrence: int | None


@dataclass(frozen=True)
class ImportReport:
    rows: int
    created: Counts
    updated: Counts
    problems: list[HeldRow]
    # None for a workbook.
    encoding: str | None
    unused_columns: list[str]
    assumptions: list[Assumption]

    def as_json(self) -> ReportJson:
        return {
            "rows": self.rows,
            "created": self.created.as_json(),
            "updated": self.updated.as_json(),
            "problems": [vars(problem) for problem in self.problems],
            "encoding": self.encoding,
            "unusedColumns": self.unused_columns,
            "assumptions": [assumption.as_json() for assumption in self.assumptions],
        }


def report_of(
    sheet: Sheet,
    rows: Sequence[Row],
    found: Resolution,
    plan_changes: PlanChanges,
    moved_in_rounds: set[int],
) -> ImportReport:
    """Made before anything is written, while new records have no ids."""
    created = Counts(
        customers=_count_new(found.customers),
        pickup_places=_count_new(found.places),
        services=_count_new(found.services),
        service_plans=sum(entry.plan.id is None for entry in found.plans),
    )
    updated = Counts(
        customers=_count_changed(found.customers, also=new_populations(found.plans)),
        pickup_places=_count_changed(found.places),
        services=_count_changed(found.services),
        service_plans=len(moved_in_rounds | {entry.plan.id for entry in plan_changes}),
    )
    return ImportReport(
        rows=len(rows),
        created=created,
        updated=updated,
        problems=_held_rows(sheet, rows),
        encoding=sheet.grid.encoding,
        unused_columns=sheet.unused_columns,
        assumptions=sheet.assumptions,
    )


def _count_new(index: Index) -> int:
    return sum(draft.id is None for draft in index.drafts)


def _count_changed(index: Index, also: Container[Draft] = ()) -> int:
    return sum(
        1 for draft in index.drafts if draft.id and (draft in also or index.changes_of(draft))
    )


def _held_rows(sheet: Sheet, rows: Sequence[Row]) -> list[HeldRow]:
    return [
        HeldRow(
            row=row.number,
            column=sheet.column_of(row.held.field),
            code=row.held.code,
            message=str(row.held),
            value=row.held.value,
            occurrence=row.occurrence,
        )
        for row in rows
        if row.held
    ]
