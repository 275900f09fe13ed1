"""An import from start to finish."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from decimal import Decimal

from aso.foundation.core.actor import Actor, Permission
from aso.foundation.core.database import transaction
from aso.foundation.core.problems import Problem
from aso.records.places.locating import locate_places
from aso.work.imports.mapping import Sheet
from aso.work.imports.plan_writing import PlanChanges, plan_changes
from aso.work.imports.report import ImportReport, report_of
from aso.work.imports.resolution import Resolution
from aso.work.imports.rows import Row, read_rows
from aso.work.imports.writing import write
from aso.work.plans.reconcile import top_up

Progress = Callable[[float], None]


def import_sheet(actor: Actor, sheet: Sheet, dry_run: bool = False) -> ImportReport:
    report = import_rows(actor, sheet, read_rows(sheet), dry_run)
    if not dry_run:
        finish_import(actor)
    return report


def import_rows(
    actor: Actor,
    sheet: Sheet,
    rows: Sequence[Row],
    dry_run: bool,
    before_commit: Callable[[ImportReport], None] = lambda _: None,
) -> ImportReport:
    """The rows go in together, in one transaction."""
    with nullcontext() if dry_run else transaction():
        found = Resolution(rows)
        changed_plans = plan_changes(found.plans)
        report = report_of(sheet, rows, found, changed_plans)
        _require_right_to_prices(actor, found, changed_plans, report)
        if not dry_run:
            write(actor, found, changed_plans)
            before_commit(report)
    return report


def finish_import(actor: Actor, progress: Progress = lambda _: None) -> None:
    """Pickups follow in batches, which the background top-up would finish after a crash."""
    locate_places(actor, lambda share: progress(0.1 * share))
    top_up(lambda share: progress(0.1 + 0.9 * share))


def _require_right_to_prices(
    actor: Actor, found: Resolution, changed_plans: PlanChanges, report: ImportReport
) -> None:
    """Prices that a file only repeats are no obstacle."""
    if actor.can(Permission.SET_PRICES):
        return
    new_plans = [entry.fields for entry in found.plans if entry.plan.id is None]
    sets_prices = any(
        isinstance(fields.price, Decimal) or isinstance(fields.monthly_fee, Decimal)
        for fields in [*new_plans, *changed_plans.values()]
    )
    if sets_prices or report.created.services or report.updated.services:
        message = "The file would set prices, or make or change services, and your access may not."
        raise Problem(403, "IMPORT_SETS_PRICES", message)
