"""Recording tickets, and keeping their pickups and shares up to date."""

import datetime as dt
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.bulk_rows import update_records
from aso.foundation.core.database import db
from aso.foundation.core.events import gathering, publish
from aso.foundation.core.models import set_fields, table
from aso.foundation.core.partial import UNSET, Maybe, given
from aso.foundation.core.problems import invalid
from aso.foundation.core.scope import unscoped
from aso.work.weighings import coverage
from aso.work.weighings.events import SharesChanged
from aso.work.weighings.loads import hauls_among, loaded_among
from aso.work.weighings.models import DriversDay, PartLoad, Share, Weighing
from aso.work.weighings.part_loads import loads_taken_of
from aso.work.weighings.shares import move_pickups, store_shares


@dataclass(frozen=True, kw_only=True)
class WeighingEdit:
    """What is entered on a ticket, new or stored."""

    date: Maybe[dt.date] = UNSET
    time: Maybe[dt.time | None] = UNSET
    depot_id: Maybe[int] = UNSET
    waste_code: Maybe[str | None] = UNSET
    net_kg: Maybe[Decimal | None] = UNSET
    number: Maybe[str | None] = UNSET
    driver_id: Maybe[int | None] = UNSET
    pickup_ids: Maybe[list[int]] = UNSET
    is_chosen: Maybe[bool] = UNSET


# Charges must not hear of a pickup that is on its ticket but has no share yet.
@unscoped()
@gathering()
def record_weighing(weighing: Weighing, edit: WeighingEdit) -> None:
    """A ticket finds its own pickups, until a person changes which it has."""
    old_day = weighing.drivers_day if weighing.id else None
    old_pickup_ids = weighing.pickup_ids
    with db.session.no_autoflush:
        _apply(weighing, edit)
    db.session.add(weighing)
    db.session.flush()
    if old_day and old_day != weighing.drivers_day:
        # The load that it had found stays behind, for the other tickets of that day.
        if not weighing.is_chosen:
            coverage.uncover(weighing, set(weighing.pickup_ids))
        settle_day(old_day)
    settle_day(weighing.drivers_day)
    _place_elsewhere(set(old_pickup_ids) - set(weighing.pickup_ids))
    publish(SharesChanged({*old_pickup_ids, *weighing.pickup_ids}))


@gathering()
def settle_after_removal(weighing: Weighing) -> None:
    publish(SharesChanged(weighing.pickup_ids))
    _place_elsewhere(weighing.pickup_ids)


def _place_elsewhere(pickup_ids: Collection[int]) -> None:
    """Pickups that have left a ticket go to any other that could have carried them."""
    if pickup_ids:
        store_shares(place_on_tickets(pickup_ids))


def place_on_tickets(pickup_ids: Collection[int]) -> set[int]:
    """Gives the tickets whose shares are left to be stored."""
    # Where these belong depends on the rest of their day.
    in_loads = loads_taken_of(pickup_ids).keys() | hauls_among(pickup_ids)
    if in_loads:
        _settle_loads_of(in_loads)
    return move_pickups(coverage.due_moves(set(pickup_ids) - in_loads))


def _settle_loads_of(pickup_ids: Collection[int]) -> None:
    holders = select(Weighing).join(Weighing.shares).where(Share.pickup_id.in_(pickup_ids))
    days = [ticket.drivers_day for ticket in db.session.scalars(holders)]
    days += [day for load in loaded_among(pickup_ids) for day in load.days]
    for day in dict.fromkeys(days):
        settle_day(day)


@unscoped()
@gathering()
def set_units_taken(pickup_id: int, driver_id: int, at: dt.datetime, units: int) -> None:
    """Adds the load that brings them to this sum, after dropping any that went beyond it."""
    own = select(PartLoad).filter_by(pickup_id=pickup_id).order_by(PartLoad.id)
    loads = list(db.session.scalars(own))
    while (taken := sum(load.units for load in loads)) > units:
        db.session.delete(loads.pop())
    if units > taken:
        db.session.add(
            PartLoad(pickup_id=pickup_id, driver_id=driver_id, at=at, units=units - taken)
        )
    # The board and a proposal know by its version that a pickup has changed.
    update_records(table("pickups"), {pickup_id: {}})
    db.session.flush()
    _settle_loads_of([pickup_id])
    publish(SharesChanged([pickup_id]))


def _apply(weighing: Weighing, edit: WeighingEdit) -> None:
    old_code = weighing.waste_code
    set_fields(weighing, given(replace(edit, pickup_ids=UNSET)))
    if weighing.date > clock.today():
        raise invalid("date", "inTheFuture")
    if weighing.number and _is_number_taken(weighing):
        raise invalid("number", "taken")
    # A form sends the same pickups back, which is no choice.
    if edit.pickup_ids is not UNSET and set(edit.pickup_ids) != set(weighing.pickup_ids):
        coverage.cover_chosen(weighing, edit.pickup_ids)
    elif not weighing.is_for(old_code):
        # Skips stay on a ticket whose waste is classed anew. Any other load is found again.
        weighing.is_chosen = coverage.has_only_skips(weighing)


def _is_number_taken(weighing: Weighing) -> bool:
    other = select(Weighing.id).where(
        Weighing.id != weighing.id,
        Weighing.date == weighing.date,
        Weighing.depot_id == weighing.depot_id,
        Weighing.waste_code == weighing.waste_code,
        Weighing.number == weighing.number,
    )
    return db.session.scalar(other) is not None


def settle_day(day: DriversDay) -> None:
    """Gives a driver's tickets their loads and shares. Those without a driver take what is left."""
    without_driver = DriversDay(day.date, driver_id=None)
    tickets = _tickets_of(day)
    driverless = _tickets_of(without_driver) if day.driver_id else []
    unchosen = [ticket for ticket in tickets if not ticket.is_chosen]
    if unchosen:
        yielding = [ticket for ticket in driverless if not ticket.is_chosen]
        before = _covered_by(unchosen)
        coverage.cover_loads(unchosen, yielding)
        moved = before ^ _covered_by(unchosen)
        publish(SharesChanged({pickup_id for pickup_id, _ in moved}))
    store_shares([ticket.id for ticket in tickets])
    if driverless:
        settle_day(without_driver)


def _tickets_of(day: DriversDay) -> Sequence[Weighing]:
    tickets = select(Weighing).filter_by(date=day.date, driver_id=day.driver_id)
    return db.session.scalars(tickets).all()


def _covered_by(tickets: Sequence[Weighing]) -> set[tuple[int, int]]:
    """Each pickup's id, with its ticket's."""
    return {(pickup_id, ticket.id) for ticket in tickets for pickup_id in ticket.pickup_ids}
