"""An invoice holds its charges, and with them the pickups and orders that they come from."""

from collections.abc import Sequence

from flask import g
from sqlalchemy import delete, select, update

from aso.foundation.core.actor import SYSTEM, Actor
from aso.foundation.core.database import batches, db
from aso.foundation.core.models import table
from aso.foundation.steps.kinds import all_at_once, stepped
from aso.foundation.steps.waiting import changes_underway
from aso.money.charges.deriving import derive_again
from aso.money.charges.fees import charge_monthly_fees, ids_with_fees
from aso.money.charges.models import DERIVED_KINDS, Charge
from aso.money.charges.queries import is_billable
from aso.money.charges.skips.deriving import charge_hires
from aso.work.plans.snapshots import plan_snapshots

CHARGES_IN_A_STEP = 500

# A charge's id, and the version of it that a draft was made from.
Seen = Sequence[int]


def unchanged_among(charges: Sequence[Seen]) -> list[int]:
    """The ids of those that can still be billed, and as they were seen."""
    seen = {charge[0]: charge[1] for charge in charges}
    if any(change.key != g.get("change_key") for change in changes_underway()):
        # Another change may have altered the facts, and left these charges to a later step.
        catch_up(list(seen))
    # As a condition, `is_billable` would lead SQLite through all that is unbilled.
    found = select(Charge.id, Charge.version, is_billable()).where(Charge.id.in_(seen))
    return [
        id
        for id, version, can_bill in db.session.execute(found)
        if can_bill and version == seen[id]
    ]


def lock_charges(ids: Sequence[int], invoice_id: int) -> None:
    _set_invoice(ids, invoice_id)


def release_charges(ids: Sequence[int]) -> None:
    """They catch up with whatever was corrected while they were held."""
    # All first, since a pickup's charges may fall into different batches.
    _set_invoice(ids, None)
    for batch in batches(ids, 10_000):
        # A waived refund has nothing left to correct.
        db.session.execute(delete(Charge).where(Charge.id.in_(_forgiven_refunds_of(batch))))
        catch_up(batch)
    db.session.expire_all()


@stepped(size=CHARGES_IN_A_STEP)
def release_from_draft(_: Actor, ids: Sequence[int], draft_id: int) -> None:
    release_charges(held_by([draft_id], ids))


def held_by(invoice_ids: Sequence[int], ids: Sequence[int]) -> list[int]:
    holders = select(Charge.id, Charge.invoice_id).where(Charge.id.in_(ids))
    return [id for id, invoice_id in db.session.execute(holders) if invoice_id in invoice_ids]


def refunds_of(ids: Sequence[int]) -> Sequence[Charge]:
    refunds = select(Charge).where(Charge.corrects_id.in_(ids))
    return db.session.scalars(refunds.execution_options(populate_existing=True)).all()


def _forgiven_refunds_of(ids: Sequence[int]) -> list[int]:
    return [refund.id for refund in refunds_of(ids) if refund.is_forgiven]


def _plan_ids_of(ids: Sequence[int]) -> list[int]:
    of_plans = select(Charge.service_plan_id).where(Charge.id.in_(ids)).distinct()
    return sorted(id for id in db.session.scalars(of_plans) if id)


def _hire_ids_of(ids: Sequence[int]) -> list[int]:
    of_hires = select(Charge.skip_hire_id).where(Charge.id.in_(ids)).distinct()
    return sorted(id for id in db.session.scalars(of_hires) if id)


def catch_up(ids: Sequence[int]) -> None:
    """Derives again all that these charges belong to."""
    plan_ids = _plan_ids_of(ids)
    hire_ids = _hire_ids_of(ids)
    with all_at_once():
        derive_again(Charge.id.in_(ids))
        charge_hires(SYSTEM, hire_ids)
        for batch in batches(plan_ids):
            plans = plan_snapshots(batch)
            charge_monthly_fees([plans[id] for id in ids_with_fees(plans.values())])
    db.session.flush()


def _set_invoice(ids: Sequence[int], invoice_id: int | None) -> None:
    charges = table("charges")
    db.session.flush()
    for batch in batches(ids, 10_000):
        these = (
            update(charges)
            .where(charges.c.id.in_(batch))
            .values(invoice_id=invoice_id, version=charges.c.version + 1)
            .returning(charges.c.kind, charges.c.pickup_id, charges.c.service_using_id)
        )
        derived = [row for row in db.session.execute(these) if row.kind in DERIVED_KINDS]
        for table_name, reference in (("pickups", "pickup_id"), ("usings", "service_using_id")):
            work_ids = {getattr(row, reference) for row in derived} - {None}
            if work_ids and invoice_id is None:
                work_ids -= _still_invoiced(reference, work_ids)
            if work_ids:
                _mark_invoiced(table_name, work_ids, is_invoiced=invoice_id is not None)


def _still_invoiced(reference: str, work_ids: set[int]) -> set[int]:
    """Work is invoiced while an invoice holds any charge derived from it."""
    charges = table("charges").c
    # Asked only for those with an invoice, PostgreSQL may read all that was ever invoiced.
    theirs = select(charges[reference], charges.kind, charges.invoice_id).where(
        charges[reference].in_(work_ids)
    )
    return {
        work_id
        for work_id, kind, invoice_id in db.session.execute(theirs)
        if invoice_id and kind in DERIVED_KINDS
    }


def _mark_invoiced(table_name: str, ids: set[int], is_invoiced: bool) -> None:
    work = table(table_name)
    these = update(work).where(work.c.id.in_(ids))
    db.session.execute(these.values(is_invoiced=is_invoiced, version=work.c.version + 1))
