"""An invoice holds its charges, and with them the pickups and orders that they come from."""

from collections.abc import Sequence

from sqlalchemy import delete, select, update

from aso.foundation.core.database import batches, db
from aso.foundation.core.models import table
from aso.money.charges.deriving import derive_again
from aso.money.charges.fees import charge_monthly_fees
from aso.money.charges.models import DERIVED_KINDS, Charge
from aso.work.plans.snapshots import plan_snapshots


def lock_charges(ids: Sequence[int], invoice_id: int) -> None:
    for batch in batches(ids, 10_000):
        _set_invoice(batch, invoice_id)


def release_charges(ids: Sequence[int]) -> None:
    """They catch up with whatever was corrected while they were held."""
    # All first, since a pickup's charges may fall into different batches.
    for batch in batches(ids, 10_000):
        _set_invoice(batch, None)
    plan_ids: set[int] = set()
    for batch in batches(ids, 10_000):
        # A waived refund has nothing left to correct.
        db.session.execute(delete(Charge).where(Charge.corrects_id.in_(batch), Charge.is_forgiven))
        of_plans = select(Charge.service_plan_id).where(Charge.id.in_(batch)).distinct()
        plan_ids.update(id for id in db.session.scalars(of_plans) if id)
        derive_again(Charge.id.in_(batch))
    for batch in batches(sorted(plan_ids)):
        charge_monthly_fees(list(plan_snapshots(batch).values()))
    db.session.flush()
    db.session.expire_all()


def _set_invoice(ids: Sequence[int], invoice_id: int | None) -> None:
    these = update(Charge).where(Charge.id.in_(ids))
    db.session.execute(these.values(invoice_id=invoice_id, version=Charge.version + 1))
    _mark_invoiced("pickups", "pickup_id", ids)
    _mark_invoiced("usings", "service_using_id", ids)


def _mark_invoiced(table_name: str, reference: str, charge_ids: Sequence[int]) -> None:
    """The work of these charges is invoiced while an invoice holds any charge derived from it."""
    work = table(table_name)
    charges = table("charges").c
    held = select(charges.id).where(
        charges[reference] == work.c.id,
        charges.invoice_id.is_not(None),
        charges.kind.in_(DERIVED_KINDS),
    )
    work_ids = select(charges[reference]).where(charges.id.in_(charge_ids))
    db.session.execute(
        update(work)
        .where(work.c.id.in_(work_ids))
        .values(is_invoiced=held.exists(), version=work.c.version + 1)
    )
