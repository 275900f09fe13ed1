"""What went onto a driver's truck on a day, and when."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.actor import Role
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.records.accounts.models import User
from aso.records.services.models import term_on
from aso.work.pickups.models import HAULS, Pickup, PickupState, Report, collects_waste, is_among
from aso.work.pickups.state_rules import IN_EFFECT, NIGHT
from aso.work.weighings.models import DriversDay, PartLoad
from aso.work.weighings.part_loads import loads_taken_of

# The waste code that a pickup's service had on the pickup's date.
PICKUP_CODE = term_on("waste_code", Pickup.service_id, Pickup.date)


@dataclass(frozen=True)
class Loaded:
    """A done pickup, or one load of a pickup that takes several."""

    id: int
    waste_code: str | None
    at: datetime
    # No driver reported it, so `at` is when the office entered it.
    is_from_paper: bool
    # Whose tickets may cover it. The last are those of its date that have no driver.
    days: Sequence[DriversDay]
    later_loads: int = 0
    is_haul: bool = False


@dataclass(frozen=True)
class _Sighting:
    """Someone's report on a pickup."""

    day: DriversDay
    at: datetime
    is_drivers_done: bool


def loaded_on(day: DriversDay) -> list[Loaded]:
    return [pickup for pickup in loaded_among(_scheduled_or_reported(day)) if day in pickup.days]


def loaded_among(pickup_ids: Collection[int]) -> list[Loaded]:
    """A driver's report says who carried a pickup and when, whatever its date and driver now."""
    sightings = _sightings_of(pickup_ids)
    done = select(
        Pickup.id,
        PICKUP_CODE,
        Pickup.date,
        Pickup.driver_id,
        Pickup.reported_at,
        Pickup.skip_action,
    ).where(Pickup.id.in_(pickup_ids), is_among(PickupState.DONE), collects_waste())
    loaded = []
    for id, code, day, driver_id, entered_at, skip_action in db.session.execute(done):
        from_the_road = [each for each in sightings[id] if each.is_drivers_done]
        if from_the_road:
            at = from_the_road[-1].at
            days = _with_next_morning(from_the_road[-1].day, at)
        else:
            at = entered_at or _start_of(day + DAY)
            days = [DriversDay(day, driver_id), *(each.day for each in sightings[id])]
        with_driver = [each for each in days if each.driver_id]
        pickup = Loaded(
            id=id,
            waste_code=code,
            at=at,
            is_from_paper=not from_the_road,
            days=[*with_driver, DriversDay(day, driver_id=None)],
            is_haul=skip_action is not None,
        )
        loaded.append(pickup)
    return [*_earlier_loads(pickup_ids, loaded), *loaded]


def hauls_among(pickup_ids: Collection[int]) -> set[int]:
    hauls = select(Pickup.id).where(Pickup.id.in_(pickup_ids), Pickup.skip_action.in_(HAULS))
    return set(db.session.scalars(hauls))


def _earlier_loads(pickup_ids: Collection[int], done: Sequence[Loaded]) -> list[Loaded]:
    taken = loads_taken_of(pickup_ids)
    if not taken:
        return []
    last_loads = {pickup.id: pickup for pickup in done}
    loaded = []
    for id, code in db.session.execute(select(Pickup.id, PICKUP_CODE).where(Pickup.id.in_(taken))):
        last = last_loads.get(id)
        for number, load in enumerate(taken[id]):
            if last and last.is_from_paper and last.at == load.at:
                loaded.append(replace(last, later_loads=len(taken[id]) - number))
                continue
            day = DriversDay(clock.day_of(load.at), load.driver_id)
            days = [*_with_next_morning(day, load.at), day._replace(driver_id=None)]
            loaded.append(Loaded(id, code, load.at, is_from_paper=False, days=days))
    return loaded


def _with_next_morning(day: DriversDay, at: datetime) -> list[DriversDay]:
    """A night shift unloads after midnight what it has collected before."""
    next_day = day._replace(date=day.date + DAY)
    return [day, next_day] if _start_of(next_day.date) - at < NIGHT else [day]


def _scheduled_or_reported(day: DriversDay) -> Sequence[int]:
    scheduled = select(Pickup.id).where(Pickup.date == day.date)
    if day.driver_id is None:
        return db.session.scalars(scheduled).all()
    scheduled = scheduled.where(Pickup.driver_id == day.driver_id)
    reported = select(Report.pickup_id).where(
        Report.author_id == day.driver_id,
        Report.at >= _start_of(day.date) - NIGHT,
        Report.at < _start_of(day.date + DAY),
    )
    begun = select(PartLoad.pickup_id).where(
        PartLoad.driver_id == day.driver_id,
        PartLoad.at.between(_start_of(day.date) - NIGHT, _start_of(day.date + DAY)),
    )
    return db.session.scalars(scheduled.union(reported, begun)).all()


def _sightings_of(pickup_ids: Collection[int]) -> dict[int, list[_Sighting]]:
    """By pickup, oldest first."""
    is_drivers_done = (
        (Report.state == PickupState.DONE)
        & Report.outcome.in_(IN_EFFECT)
        & (User.role == Role.DRIVER)
    )
    reports = (
        select(Report.pickup_id, Report.author_id, Report.at, Report.received_at, is_drivers_done)
        .join(Report.author)
        .where(Report.pickup_id.in_(pickup_ids))
        .order_by(Report.id)
    )
    sightings = defaultdict(list)
    for pickup_id, author_id, at, received_at, is_done in db.session.execute(reports):
        sighting = _Sighting(
            day=DriversDay(clock.day_of(at), author_id),
            at=min(at, received_at),
            is_drivers_done=is_done,
        )
        sightings[pickup_id].append(sighting)
    return sightings


def _start_of(day: date) -> datetime:
    return clock.instant_of(day, time.min)
