"""When two customers are merged, neither hears of the other's pickups as news."""

from collections.abc import Sequence

from sqlalchemy import delete, select, update

from aso.foundation.core.actor import SYSTEM
from aso.foundation.core.database import db
from aso.work.calendar.visits import Site
from aso.work.customer_mail import memory
from aso.work.customer_mail.models import ToldCustomer, ToldSite


def begin(emptied_id: int, kept_id: int) -> None:
    if _is_remembered(emptied_id):
        memory.start_remembering([kept_id])


def move_sites(emptied_id: int, kept_id: int, place_ids: Sequence[int]) -> None:
    """Call it once the work at these places has moved. News that waits to be told stays news."""
    if not _is_remembered(kept_id):
        return
    there = ToldSite.pickup_place_id.in_(place_ids)
    rows = select(ToldSite.customer_id, ToldSite.pickup_place_id, ToldSite.is_touched).where(there)
    touched = {Site(row[0], row[1]): row.is_touched for row in db.session.execute(rows)}
    only_theirs = [
        id
        for id in place_ids
        if Site(emptied_id, id) in touched and Site(kept_id, id) not in touched
    ]
    moved = update(ToldSite).where(
        ToldSite.customer_id == emptied_id, ToldSite.pickup_place_id.in_(only_theirs)
    )
    db.session.execute(moved.values(customer_id=kept_id))
    _forget(emptied_id, place_ids)
    memory.touch(Site(kept_id, id) for id in only_theirs if touched[Site(emptied_id, id)])
    others = [[kept_id, id] for id in place_ids if id not in only_theirs]
    if others:
        _forget(kept_id, [place_id for _, place_id in others])
        memory.remember_as_told(SYSTEM, others)


def end(emptied_id: int) -> None:
    db.session.execute(delete(ToldSite).filter_by(customer_id=emptied_id))
    db.session.execute(delete(ToldCustomer).filter_by(customer_id=emptied_id))


def _forget(customer_id: int, place_ids: Sequence[int]) -> None:
    db.session.execute(
        delete(ToldSite).where(
            ToldSite.customer_id == customer_id, ToldSite.pickup_place_id.in_(place_ids)
        )
    )


def _is_remembered(customer_id: int) -> bool:
    kept = select(ToldCustomer.customer_id).filter_by(customer_id=customer_id)
    return db.session.scalar(kept) is not None
