"""What a hire's charges need as time passes."""

from sqlalchemy import func, select

from aso.foundation.core import clock
from aso.foundation.core.actor import SYSTEM
from aso.foundation.core.database import batches, db
from aso.foundation.core.pacing import short_transaction
from aso.foundation.core.scope import unscoped
from aso.foundation.steps.waiting import finish_own_change
from aso.money.charges.models import Charge, ChargeKind, RunningRent
from aso.money.charges.skips.deriving import charge_hires
from aso.money.charges.skips.distances import usual_distance
from aso.work.skips.models import SkipHire


def charge_rent() -> None:
    """Up to today, for every skip that stands. If it is cut short, the next run takes the rest."""
    is_behind = RunningRent.charged_through < clock.today()
    behind = db.session.scalars(select(RunningRent.skip_hire_id).where(is_behind)).all()
    since = db.session.scalar(select(func.min(RunningRent.charged_through)))
    if since is None:
        return
    for batch in batches(behind, charge_hires.size):
        with short_transaction():
            charge_hires(SYSTEM, batch, since)
        finish_own_change()


@unscoped()
def measure_distances() -> None:
    """For hires that owe kilometres and have no distance, as after a customer's own order.

    The road server is asked here, so that no write waits for it.
    """
    waiting = select(Charge.skip_hire_id).where(
        Charge.skip_hire_id == SkipHire.id,
        Charge.amount.is_(None),
        Charge.kind == ChargeKind.SKIP_DISTANCE,
    )
    hires = select(SkipHire.id, SkipHire.customer_id, SkipHire.pickup_place_id).where(
        SkipHire.distance_km.is_(None), waiting.exists()
    )
    for hire_id, customer_id, place_id in db.session.execute(hires).all():
        distance_km = usual_distance(customer_id, place_id)
        if distance_km is None:
            continue
        with short_transaction():
            hire = db.session.get(SkipHire, hire_id)
            if hire and hire.distance_km is None:
                hire.distance_km = distance_km
                charge_hires(SYSTEM, [hire_id])
        finish_own_change()
