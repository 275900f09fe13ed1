"""Writes that other features share. Each takes the actor and a dataclass, and never commits."""

from dataclasses import dataclass
from datetime import date

from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.core.events import publish
from aso.foundation.core.models import set_fields
from aso.foundation.core.partial import UNSET, Maybe, given
from aso.foundation.core.problems import invalid
from aso.foundation.web.schemas import require_order
from aso.records.accounts.events import DriverAvailabilityChanged
from aso.records.accounts.models import User
from aso.records.fleet.models import Absence


@dataclass(frozen=True, kw_only=True)
class NewAbsence:
    driver_id: int
    from_date: date
    to_date: date
    stand_in_id: int | None = None
    note: str | None = None


@dataclass(frozen=True, kw_only=True)
class AbsenceChange:
    """A field that is left unset stays as it is, and None clears it."""

    from_date: Maybe[date] = UNSET
    to_date: Maybe[date] = UNSET
    stand_in_id: Maybe[int | None] = UNSET
    note: Maybe[str | None] = UNSET


def record_absence(actor: Actor, new: NewAbsence) -> Absence:
    absence = Absence(
        driver_id=new.driver_id,
        from_date=new.from_date,
        to_date=new.to_date,
        stand_in_id=new.stand_in_id,
        note=new.note,
    )
    _check(absence)
    db.session.add(absence)
    announce_absence(actor, absence)
    return absence


def change_absence(actor: Actor, absence: Absence, change: AbsenceChange) -> None:
    set_fields(absence, given(change))
    _check(absence)
    announce_absence(actor, absence)


def remove_absence(actor: Actor, absence: Absence) -> None:
    db.session.delete(absence)
    announce_absence(actor, absence)


def _check(absence: Absence) -> None:
    require_order(absence, "from_date", "to_date")
    if absence.stand_in_id == absence.driver_id:
        raise invalid("standInId", "absent")


def announce_absence(actor: Actor, absence: Absence) -> None:
    """Pickups are in a higher wing, so they hear of it by an event."""
    driver = db.session.get_one(User, absence.driver_id)
    publish(DriverAvailabilityChanged(actor, driver))
