"""An import from start to finish."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext

from aso.foundation.core.actor import Actor, Permission
from aso.foundation.core.database import transaction
from aso.foundation.core.problems import Problem
from aso.foundation.web.schemas import Data
from aso.records.places.locating import locate_places
from aso.work.imports.mapping import Sheet
from aso.work.imports.resolution import Resolution
from aso.work.imports.rows import Row, read_rows
from aso.work.imports.writing import changes_of, plan_changes, write
from aso.work.plans.reconcile import top_up

Progress = Callable[[float], None]


def import_sheet(actor: Actor, sheet: Sheet, dry_run: bool = False) -> Data:
    report = import_rows(actor, sheet, read_rows(sheet), dry_run)
    if not dry_run:
        finish_import(actor)
    return report


def import_rows(
    actor: Actor,
    sheet: Sheet,
    rows: Sequence[Row],
    dry_run: bool,
    before_commit: Callable[[Data], None] = lambda _: None,
) -> Data:
    """The rows go in together, in one transaction."""
    with nullcontext() if dry_run else transaction():
        found = Resolution(rows)
        changed_plans = plan_changes(found.plans)
        report = _report(sheet, rows, found, len(changed_plans))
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
    actor: Actor, found: Resolution, changed_plans: dict[int, Data], report: Data
) -> None:
    """Prices that a file only repeats are no obstacle."""
    if actor.can(Permission.SET_PRICES):
        return
    new_plans = [entry.fields for entry in found.plans if entry.plan.id is None]
    sets_prices = any(
        fields.get("price") is not None or fields.get("monthly_fee") is not None
        for fields in (*new_plans, *changed_plans.values())
    )
    if sets_prices or report["created"]["services"] or report["updated"]["services"]:
        message = "The file would set prices, or make or change services, and your access may not."
        raise Problem(403, "IMPORT_SETS_PRICES", message)


def _report(sheet: Sheet, rows: Sequence[Row], found: Resolution, changed_plans: int) -> Data:
    indexes = {
        "customers": found.customers,
        "pickupPlaces": found.places,
        "services": found.services,
    }
    created = {
        name: sum(draft.id is None for draft in index.drafts) for name, index in indexes.items()
    }
    updated = {
        name: sum(bool(changes_of(index, d)) for d in index.drafts if d.id)
        for name, index in indexes.items()
    }
    problems = [
        {
            "row": row.number,
            "column": sheet.column_of(held.field),
            "code": held.code,
            "message": str(held),
        }
        | {"value": held.value, "occurrence": row.occurrence}
        for row in rows
        if (held := row.held)
    ]
    return {
        "rows": len(rows),
        "created": created | {"servicePlans": sum(entry.plan.id is None for entry in found.plans)},
        "updated": updated | {"servicePlans": changed_plans},
        "problems": problems,
    }
