"""An import from start to finish."""

from collections.abc import Sequence
from contextlib import nullcontext

from aso.core.actor import Actor
from aso.core.database import transaction
from aso.imports.mapping import Sheet
from aso.imports.resolution import Resolution
from aso.imports.rows import Row, read_rows
from aso.imports.writing import changes_of, plan_changes, write
from aso.plans.reconcile import top_up
from aso.web.schemas import Data


def import_sheet(actor: Actor, sheet: Sheet, dry_run: bool = False) -> Data:
    """The rows go in together. Their pickups follow in batches, which the daily top-up would finish after a crash."""
    report = _import_rows(actor, sheet, read_rows(sheet), dry_run)
    if not dry_run:
        top_up()
    return report


def _import_rows(actor: Actor, sheet: Sheet, rows: Sequence[Row], dry_run: bool) -> Data:
    with nullcontext() if dry_run else transaction():
        found = Resolution(rows)
        changed_plans = plan_changes(found.plans)
        indexes = {"customers": found.customers, "pickupPlaces": found.places, "services": found.services}
        created = {name: sum(draft.id is None for draft in index.drafts) for name, index in indexes.items()}
        updated = {
            name: sum(bool(changes_of(index, d)) for d in index.drafts if d.id) for name, index in indexes.items()
        }
        report = {
            "rows": len(rows),
            "created": created | {"servicePlans": sum(entry.plan.id is None for entry in found.plans)},
            "updated": updated | {"servicePlans": len(changed_plans)},
            "problems": [
                {
                    "row": row.number,
                    "column": sheet.column_of(held.field),
                    "code": held.code,
                    "message": str(held),
                    "value": held.value,
                }
                for row in rows
                if (held := row.held)
            ],
        }
        if not dry_run:
            write(actor, found, changed_plans)
    return report
