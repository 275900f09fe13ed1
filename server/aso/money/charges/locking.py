"""An invoice holds its charges, and with them the pickups and orders that they were derived from."""

from collections.abc import Sequence

from sqlalchemy import delete, select, update

from aso.foundation.core.database import batches, db
from aso.foundation.core.models import table
from aso.money.charges.deriving import charge_pickups, charge_usings_without_trip
from aso.money.charges.fees import charge_monthly_fees
from aso.money.charges.models import DERIVED_KINDS, Charge
from aso.work.plans.models import Plan
from aso.work.usings.models import Using


def lock_charges(ids: Sequence[int], invoice_id: int | None) -> None:
    charges = table("charges")
    for batch in batches(ids, 10_000):
        db.session.execute(
            update(Charge)
            .where(Charge.id.in_(batch))
            .values(invoice_id=invoice_id, version=Charge.version + 1)
        )
        for name, source in (
            ("pickups", charges.c.pickup_id),
            ("usings", charges.c.service_using_id),
        ):
            work = table(name)
            is_held = (
                select(charges.c.id)
                .where(
                    source == work.c.id,
                    charges.c.invoice_id.is_not(None),
                    charges.c.kind.in_(DERIVED_KINDS),
                )
                .exists()
            )
            of_these = work.c.id.in_(select(source).where(charges.c.id.in_(batch)))
            db.session.execute(
                update(work).where(of_these).values(is_invoiced=is_held, version=work.c.version + 1)
            )


def release_charges(ids: Sequence[int]) -> None:
    """They catch up with whatever was corrected while they were held."""
    lock_charges(ids, None)
    plan_ids: set[int] = set()
    for batch in batches(ids, 10_000):
        # A waived refund has nothing left to correct.
        db.session.execute(delete(Charge).where(Charge.corrects_id.in_(batch), Charge.is_forgiven))
        sources = select(Charge.pickup_id, Charge.service_using_id, Charge.service_plan_id)
        rows = db.session.execute(sources.where(Charge.id.in_(batch))).all()
        usings = Using.id.in_(
            [row.service_using_id for row in rows if row.service_using_id and not row.pickup_id]
        )
        plan_ids.update(row.service_plan_id for row in rows if row.service_plan_id)
        charge_pickups(sorted({row.pickup_id for row in rows if row.pickup_id}))
        charge_usings_without_trip(
            db.session.scalars(
                select(Using).where(usings).execution_options(populate_existing=True)
            ).all()
        )
    for batch in batches(sorted(plan_ids)):
        charge_monthly_fees(db.session.scalars(select(Plan).where(Plan.id.in_(batch))).all())
    db.session.flush()
    db.session.expire_all()
