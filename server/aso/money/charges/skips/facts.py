"""Reading what hires' charges are derived from."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import select

from aso.foundation.core.database import db
from aso.money.charges.skips.owed import DoneJob, HireFacts
from aso.money.charges.skips.rates import RateBook
from aso.records.customers.offers import OFFERED_RATES
from aso.work.pickups.models import Pickup, PickupState, SkipAction, is_among
from aso.work.skips.models import SkipHire
from aso.work.weighings.ticket_weights import ticket_weights


def facts_of(hire_ids: Sequence[int]) -> tuple[list[HireFacts], RateBook]:
    rows = db.session.execute(select(SkipHire.__table__).where(SkipHire.id.in_(hire_ids))).all()
    book = RateBook({row.customer_id for row in rows})
    jobs = _done_jobs(hire_ids)
    hires = []
    for row in rows:
        own_rates = {name: getattr(row, name) for name in OFFERED_RATES}
        hire = HireFacts(
            id=row.id,
            customer_id=row.customer_id,
            pickup_place_id=row.pickup_place_id,
            rates=book.rates(row.customer_id, row.service_id, own_rates),
            distance_km=row.distance_km,
            jobs=jobs[row.id],
        )
        hires.append(hire)
    return hires, book


def _done_jobs(hire_ids: Sequence[int]) -> dict[int | None, list[DoneJob]]:
    """By hire."""
    done = select(
        Pickup.id, Pickup.skip_hire_id, Pickup.skip_action, Pickup.date, Pickup.driver_id
    ).where(Pickup.skip_hire_id.in_(hire_ids), is_among(PickupState.DONE))
    pickups = db.session.execute(done.order_by(Pickup.date, Pickup.id)).all()
    weights = ticket_weights([pickup.id for pickup in pickups])
    found: dict[int | None, list[DoneJob]] = defaultdict(list)
    for pickup in pickups:
        weighed = weights[pickup.id]
        job = DoneJob(
            pickup_id=pickup.id,
            date=pickup.date,
            driver_id=pickup.driver_id,
            is_delivery=pickup.skip_action == SkipAction.DELIVER,
            is_removal=pickup.skip_action == SkipAction.REMOVE,
            weight_kg=weighed.kg,
            waste_code=weighed.waste_code,
            tickets=weighed.tickets,
        )
        found[pickup.skip_hire_id].append(job)
    return found
