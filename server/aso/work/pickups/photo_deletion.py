"""Deleting photos: by an admin's hand, or at the age that the company has set."""

from sqlalchemy import delete, func, select

from aso.foundation.company.models import the_company
from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.foundation.core.pacing import short_transaction
from aso.foundation.core.scope import unscoped
from aso.records.audit.trail import note_changed
from aso.work.pickups.models import Photo, Report

# SQLite walks through every page of a photo that it deletes.
_PER_TRANSACTION = 20


@unscoped()
def delete_photo(id: int, pickup_id: int) -> None:
    """The pickup's history gets the number of its photos before and after."""
    before = count_photos(pickup_id)
    db.session.execute(delete(Photo).where(Photo.id == id))
    note_changed("pickups", {pickup_id: {"photos": (before, before - 1)}})


@unscoped()
def count_photos(pickup_id: int) -> int:
    count = select(func.count(Photo.id)).join(Report).where(Report.pickup_id == pickup_id)
    return db.session.scalars(count).one()


def expire_photos() -> None:
    while _some_expired():
        with short_transaction():
            # Found anew, since an admin may just have turned the expiry off.
            db.session.execute(delete(Photo).where(Photo.id.in_(_some_expired())))


@unscoped()
def _some_expired() -> list[int]:
    days = the_company().photo_days
    if days is None:
        return []
    # Reports are numbered as they arrive, so only the first photos need a look.
    oldest = (
        select(Photo.id, Report.received_at)
        .join(Report)
        .order_by(Photo.report_id)
        .limit(_PER_TRANSACTION)
    )
    cutoff = clock.now() - days * DAY
    return [id for id, received_at in db.session.execute(oldest) if received_at < cutoff]
