"""What customers were told, and where something has happened since."""

import zlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date

import orjson
from sqlalchemy import ColumnElement, insert, select, update

from aso.foundation.core import clock
from aso.foundation.core.actor import SYSTEM, Actor
from aso.foundation.core.database import batches, db
from aso.foundation.steps.kinds import stepped
from aso.foundation.steps.models import Series, SeriesState
from aso.work.calendar.visits import (
    KNOWN_AHEAD,
    LOOKS_BACK,
    Site,
    Visit,
    Visits,
    visit_from,
    visits_at,
)
from aso.work.customer_mail.models import ToldCustomer, ToldSite
from aso.work.plans.models import Plan
from aso.work.skips.models import SkipHire
from aso.work.usings.models import Using

SITES_AT_ONCE = 250


@dataclass(frozen=True)
class Told:
    visits: Visits
    through: date


def known_through() -> date:
    return clock.today() + KNOWN_AHEAD


def start_remembering(customer_ids: Collection[int]) -> None:
    """Take what is true now as told, for those of whom nothing is kept yet."""
    new_ids = set(customer_ids) - _remembered_among(customer_ids)
    if not new_ids:
        return
    db.session.execute(insert(ToldCustomer), [{"customer_id": id} for id in new_ids])
    sites = {*sites_of(new_ids), *touched_sites(new_ids)}
    remember_as_told(SYSTEM, [list(site) for site in sorted(sites)])


@stepped(size=40)
def remember_as_told(_: Actor, pairs: Sequence[Sequence[int]]) -> None:
    """A site is stored as its customer's id and its place's."""
    sites = [Site(*pair) for pair in pairs]
    # An upgrade leaves here the changes that the release had yet to mail.
    carried_over = told_at(sites)
    _add_missing(sites)
    through = known_through()
    true = visits_at(sites, through)
    for site, told in carried_over.items():
        true[site] |= told.visits
    remember({site: pack(visits) for site, visits in true.items()}, through)
    touch(carried_over)


def is_half_remembered() -> bool:
    """Until it is whole, every pickup at the sites that are left would seem news."""
    unfinished = select(Series.id).filter_by(kind=remember_as_told.name, state=SeriesState.OPEN)
    return db.session.scalar(unfinished.limit(1)) is not None


def sites_of(customer_ids: Collection[int]) -> list[Site]:
    with_plans = select(Plan.customer_id, Plan.pickup_place_id).where(
        Plan.customer_id.in_(customer_ids)
    )
    with_orders = select(Using.customer_id, Using.pickup_place_id).where(
        Using.customer_id.in_(customer_ids), Using.date >= clock.today() - LOOKS_BACK
    )
    with_skips = select(SkipHire.customer_id, SkipHire.pickup_place_id).where(
        SkipHire.customer_id.in_(customer_ids)
    )
    sites = with_plans.union(with_orders, with_skips)
    return sorted(Site(*row) for row in db.session.execute(sites))


def touch(sites: Iterable[Site]) -> None:
    """Note that something happened at these sites.

    The comparison decides later whether it is news.
    """
    for batch in batches(sorted(set(sites))):
        customer_ids = _remembered_among({site.customer_id for site in batch})
        if not customer_ids:
            continue
        theirs = [site for site in batch if site.customer_id in customer_ids]
        _add_missing(theirs)
        _update({site: {"is_touched": True} for site in theirs})
        customers = update(ToldCustomer).where(ToldCustomer.customer_id.in_(customer_ids))
        db.session.execute(customers.values(last_change_at=clock.now()))
        not_waiting_yet = customers.where(ToldCustomer.first_change_at.is_(None))
        db.session.execute(not_waiting_yet.values(first_change_at=clock.now()))


def touched_sites(customer_ids: Collection[int]) -> list[Site]:
    touched = select(ToldSite.customer_id, ToldSite.pickup_place_id).where(
        ToldSite.customer_id.in_(customer_ids), ToldSite.is_touched
    )
    return sorted(Site(*row) for row in db.session.execute(touched))


def clear_touches(customer_ids: Collection[int]) -> None:
    db.session.execute(
        update(ToldSite)
        .where(ToldSite.customer_id.in_(customer_ids), ToldSite.is_touched)
        .values(is_touched=False)
    )
    db.session.execute(
        update(ToldCustomer)
        .where(ToldCustomer.customer_id.in_(customer_ids))
        .values(first_change_at=None, last_change_at=None)
    )


def told_at(sites: Sequence[Site]) -> dict[Site, Told]:
    rows = select(
        ToldSite.customer_id, ToldSite.pickup_place_id, ToldSite.visits, ToldSite.through
    ).where(*_around(sites))
    wanted = set(sites)
    told = {}
    for row in db.session.execute(rows):
        site = Site(row.customer_id, row.pickup_place_id)
        if site in wanted:
            told[site] = Told(visits=_unpack(row.visits), through=row.through or date.max)
    return told


def remember(packed_visits: dict[Site, bytes], through: date) -> None:
    _update(
        {site: {"visits": packed, "through": through} for site, packed in packed_visits.items()}
    )


def remember_confirmed(site: Site, key: str, visit: Visit) -> None:
    """A new order is confirmed at once, in a mail of its own."""
    touch([site])
    told = told_at([site]).get(site)
    if told:
        visits = told.visits | {key: visit}
        _update({site: {"visits": pack(visits)}})
        customer = update(ToldCustomer).filter_by(customer_id=site.customer_id)
        db.session.execute(customer.values(revision=ToldCustomer.revision + 1))


def _remembered_among(customer_ids: Collection[int]) -> set[int]:
    kept = select(ToldCustomer.customer_id).where(ToldCustomer.customer_id.in_(customer_ids))
    return set(db.session.scalars(kept))


def _around(sites: Sequence[Site]) -> list[ColumnElement[bool]]:
    """These sites, and perhaps others that pair the same customers and places."""
    return [
        ToldSite.customer_id.in_({site.customer_id for site in sites}),
        ToldSite.pickup_place_id.in_({site.place_id for site in sites}),
    ]


def _add_missing(sites: Sequence[Site]) -> None:
    for batch in batches(sites):
        stored = db.session.execute(
            select(ToldSite.customer_id, ToldSite.pickup_place_id).where(*_around(batch))
        )
        missing = set(batch) - {Site(*row) for row in stored}
        if missing:
            rows = [
                {"customer_id": site.customer_id, "pickup_place_id": site.place_id}
                for site in missing
            ]
            db.session.execute(insert(ToldSite), rows)


def _update(values: dict[Site, dict[str, object]]) -> None:
    rows = [
        {"customer_id": site.customer_id, "pickup_place_id": site.place_id, **own}
        for site, own in values.items()
    ]
    if rows:
        db.session.execute(update(ToldSite), rows)


def pack(visits: Visits) -> bytes:
    rows = {key: tuple(visit) for key, visit in visits.items()}
    return zlib.compress(orjson.dumps(rows, default=str), level=1)


def _unpack(packed: bytes | None) -> Visits:
    rows = orjson.loads(zlib.decompress(packed)) if packed else {}
    return {key: visit_from(*row) for key, row in rows.items()}
