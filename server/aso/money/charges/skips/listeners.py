"""Which hires each change reaches."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import select

from aso.foundation.core.actor import SYSTEM
from aso.foundation.core.database import batches, db
from aso.money.charges.models import Charge, ChargeKind
from aso.money.charges.skips.deriving import charge_hires
from aso.records.services.events import PriceChanged, ServiceActivationChanged, WasteCodeChanged
from aso.records.services.models import Service
from aso.work.pickups.models import Pickup
from aso.work.skips.events import SkipHireChanged
from aso.work.skips.models import SkipHire
from aso.work.weighings.events import SharesChanged


def follow_hires(events: Sequence[SkipHireChanged]) -> None:
    # A job that has only been ordered costs nothing yet.
    charge_hires(SYSTEM, sorted({event.hire.id for event in events if not event.new_job_id}))


def follow_tickets(events: Sequence[SharesChanged]) -> None:
    hire_ids: set[int] = set()
    for batch in batches(list({id for event in events for id in event.pickup_ids}), 10_000):
        theirs = select(Pickup.skip_hire_id).where(Pickup.id.in_(batch)).distinct()
        hire_ids.update(id for id in db.session.scalars(theirs) if id)
    charge_hires(SYSTEM, sorted(hire_ids))


def follow_rates(events: Sequence[PriceChanged]) -> None:
    _follow_services(
        service_ids={event.service_id for event in events},
        customer_ids={event.customer_id for event in events},
        since=min(event.since or date.min for event in events),
    )


def follow_waste_codes(events: Sequence[WasteCodeChanged]) -> None:
    _follow_services(
        service_ids={event.service_id for event in events},
        customer_ids={None},
        since=min(event.since for event in events),
    )


def follow_active_services(events: Sequence[ServiceActivationChanged]) -> None:
    if any(event.record.is_skip for event in events):
        charge_hires(SYSTEM, sorted(_hires_with_other_waste()))


def _follow_services(service_ids: set[int], customer_ids: set[int | None], since: date) -> None:
    """None among the customers stands for all."""
    skips = select(Service.id).where(Service.id.in_(service_ids), Service.is_skip)
    skip_ids = db.session.scalars(skips).all()
    if not skip_ids:
        return
    reached = select(SkipHire.id).where(
        SkipHire.service_id.in_(skip_ids),
        SkipHire.delivered_on.is_not(None),
        SkipHire.removed_on.is_(None) | (SkipHire.removed_on >= since),
    )
    if None not in customer_ids:
        reached = reached.where(SkipHire.customer_id.in_(customer_ids))
    charge_hires(SYSTEM, sorted({*db.session.scalars(reached), *_hires_with_other_waste()}))


def _hires_with_other_waste() -> set[int]:
    """These have an open charge that may take its price from any skip service."""
    theirs = select(Charge.skip_hire_id).where(
        Charge.invoice_id.is_(None), Charge.kind == ChargeKind.SKIP_RECLASSED
    )
    return {id for id in db.session.scalars(theirs) if id}
