"""An import from start to finish."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace

from aso.foundation.core.actor import Actor, Permission
from aso.foundation.core.database import db, transaction
from aso.foundation.core.partial import UNSET, given
from aso.foundation.core.problems import Problem
from aso.foundation.core.process_locks import try_holding
from aso.foundation.steps.kinds import accept_prepared, own_change_key
from aso.foundation.steps.waiting import Progress, answer_of, finish_all_changes, finish_change
from aso.work.imports.mapping import Sheet
from aso.work.imports.models import ImportRun
from aso.work.imports.plan_differences import PlanChanges, check_plan_changes, plan_changes
from aso.work.imports.population_writing import new_populations
from aso.work.imports.problems import Held
from aso.work.imports.report import HeldRow, ImportReport, report_of
from aso.work.imports.resolution import Resolution
from aso.work.imports.round_rows import moved_plan_ids, rounds_of
from aso.work.imports.rows import Row, read_rows
from aso.work.imports.writing import prepare_steps
from aso.work.plans.billing import USUAL_BILLING
from aso.work.plans.models import MONEY_FIELDS, PRICE_FIELDS

_LOOK_EVERY_SECONDS = 0.2


def import_sheet(
    actor: Actor, sheet: Sheet, dry_run: bool = False, file_name: str = ""
) -> ImportReport:
    report = accept_rows(actor, sheet, read_rows(sheet), dry_run, file_name)
    if dry_run:
        return report
    return replace(report, problems=report.problems + finish_import(own_change_key()))


def accept_rows(
    actor: Actor,
    sheet: Sheet,
    rows: Sequence[Row],
    dry_run: bool,
    file_name: str,
    before_commit: Callable[[ImportReport], None] = lambda _: None,
) -> ImportReport:
    """Checks the rows whole, and has them all written in steps, or none."""
    with nullcontext() if dry_run else as_the_only_import():
        # Half of an earlier import would make this one create the other half again.
        finish_all_changes()
        found = Resolution(rows)
        changed_plans = plan_changes(found.plans)
        rounds = rounds_of(found.plans)
        report = report_of(sheet, rows, found, changed_plans, moved_plan_ids(rounds))
        _require_right_to_prices(actor, found, changed_plans, report)
        check_plan_changes(actor, changed_plans)
        if not dry_run:
            prepare_steps(actor, found, changed_plans, rounds)
            with transaction():
                accept_prepared()
                _note_run(actor, file_name, report)
                before_commit(report)
    return report


def finish_import(change_key: str, progress: Progress = lambda _: None) -> list[HeldRow]:
    """Waits for its steps, and gives the rows that a colleague's edit has kept out meanwhile."""
    finish_change(change_key, progress)
    held = Held(None, "changedMeanwhile")
    return [
        HeldRow(
            row=skipped["row"],
            column=None,
            code=held.code,
            message=str(held),
            value=held.value,
            occurrence=skipped["said"].get("occurrence"),
        )
        for skipped in answer_of(change_key).get("skipped", [])
        if "row" in skipped
    ]


def _note_run(actor: Actor, file_name: str, report: ImportReport) -> None:
    created, updated = report.created.as_json(), report.updated.as_json()
    if any(created.values()) or any(updated.values()):
        run = ImportRun(
            change_key=own_change_key(),
            file_name=file_name,
            author_id=actor.id,
            created=created,
            updated=updated,
        )
        db.session.add(run)


@contextmanager
def as_the_only_import() -> Iterator[None]:
    while True:
        with try_holding("import") as is_mine:
            if is_mine:
                yield
                return
        db.session.rollback()
        time.sleep(_LOOK_EVERY_SECONDS)


def _require_right_to_prices(
    actor: Actor, found: Resolution, changed_plans: PlanChanges, report: ImportReport
) -> None:
    """Prices that a file only repeats are no obstacle."""
    if actor.can(Permission.SET_PRICES):
        return
    new_plans = [entry.fields for entry in found.plans if entry.plan.id is None]
    sets_prices = (
        any(given(fields, *PRICE_FIELDS) for fields in new_plans)
        or any(fields.billing not in (UNSET, USUAL_BILLING) for fields in new_plans)
        or any(given(each.change, *MONEY_FIELDS) for each in changed_plans.values())
        or new_populations(found.plans)
    )
    if sets_prices or report.created.services or report.updated.services:
        message = "The file would set prices, or make or change services, and your access may not."
        raise Problem(403, "IMPORT_SETS_PRICES", message)
