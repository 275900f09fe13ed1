"""Which lanes of a day's board have changed, so that a dispatcher's poll reads only those."""

import hashlib
from collections.abc import Iterable, Mapping
from datetime import date

from sqlalchemy import ColumnElement, Text, cast, func, select

from aso.dispatch.routes.forecast import present_tick
from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.foundation.core.models import Entity
from aso.records.customers.models import Customer
from aso.records.fleet.models import Depot, Vehicle
from aso.records.places.models import Place
from aso.records.services.models import Service
from aso.work.pickups.models import Pickup
from aso.work.rounds.models import Round
from aso.work.weighings.models import Weighing, is_of_shift_on

_LANE_LENGTH = 8
# A stamp travels in an address. Lanes past these are sent every time.
MAX_LENGTH = 500 * _LANE_LENGTH

# The records that a lane names. They are never deleted, so the sums of their versions only rise.
_NAMED_MODELS = (Place, Customer, Service, Vehicle, Depot, Round)
_VERSION_SUMS = select(
    *(select(func.sum(model.version)).scalar_subquery() for model in _NAMED_MODELS)
)


def _versions_of(model: type[Entity]) -> ColumnElement[str]:
    """Such as "17v2 18v1"."""
    return func.aggregate_strings(cast(model.id, Text) + "v" + cast(model.version, Text), " ")


_PICKUP_VERSIONS = _versions_of(Pickup)
_TICKET_VERSIONS = _versions_of(Weighing)


def lane_stamps(day: date, heads: Mapping[int, object]) -> dict[int | None, str]:
    """By driver, and first under None for the pickups without one.

    A stamp changes with its lane's head, with its pickups and tickets, and with the records that
    they name. On a day that is being driven, a driver's also changes as time passes.
    """
    by_driver = select(Pickup.driver_id, _PICKUP_VERSIONS).group_by(Pickup.driver_id)
    pickup_versions = dict(db.session.execute(by_driver.where(Pickup.date == day)).all())
    version_sums = tuple(db.session.execute(_VERSION_SUMS).one())
    tickets = select(Weighing.driver_id, _TICKET_VERSIONS).group_by(Weighing.driver_id)
    ticket_versions = dict(db.session.execute(tickets.where(is_of_shift_on(day))).all())
    # Yesterday's night shift may still be out.
    tick = present_tick() if clock.today() - DAY <= day <= clock.today() else None

    stamps = {}
    for driver_id, head in [(None, None), *heads.items()]:
        progress = (ticket_versions.get(driver_id), tick) if driver_id else None
        facts = (day, driver_id, head, pickup_versions.get(driver_id), progress, version_sums)
        stamps[driver_id] = hashlib.sha256(repr(facts).encode()).hexdigest()[:_LANE_LENGTH]
    return stamps


def joined(stamps: Iterable[str]) -> str:
    return "".join(stamps)[:MAX_LENGTH]


def parts_of(stamp: str) -> set[str]:
    return {stamp[start : start + _LANE_LENGTH] for start in range(0, len(stamp), _LANE_LENGTH)}
