"""Which lanes of a day's board have changed, so that a dispatcher's poll reads only those."""

import hashlib
from collections.abc import Iterable, Mapping
from datetime import date

from sqlalchemy import Text, cast, func, select

from aso.foundation.core.database import db
from aso.records.customers.models import Customer
from aso.records.fleet.models import Depot, Vehicle
from aso.records.places.models import Place
from aso.records.services.models import Service
from aso.work.pickups.models import Pickup

_LANE_LENGTH = 8
# A stamp travels in an address. Lanes past these are sent every time.
MAX_LENGTH = 500 * _LANE_LENGTH

# The records that a lane names. They are never deleted, so the sums of their versions only rise.
_NAMED_MODELS = (Place, Customer, Service, Vehicle, Depot)
_VERSION_SUMS = select(
    *(select(func.sum(model.version)).scalar_subquery() for model in _NAMED_MODELS)
)
# Such as "17v2 18v1".
_PICKUP_VERSIONS = func.aggregate_strings(
    cast(Pickup.id, Text) + "v" + cast(Pickup.version, Text), " "
)


def lane_stamps(day: date, heads: Mapping[int, object]) -> dict[int | None, str]:
    """By driver, and first under None for the pickups without one.

    A stamp changes with its lane's head, with its pickups, and with the records that they name.
    """
    by_driver = select(Pickup.driver_id, _PICKUP_VERSIONS).group_by(Pickup.driver_id)
    pickup_versions = dict(db.session.execute(by_driver.where(Pickup.date == day)).all())
    version_sums = tuple(db.session.execute(_VERSION_SUMS).one())

    stamps = {}
    for driver_id, head in [(None, None), *heads.items()]:
        facts = (day, driver_id, head, pickup_versions.get(driver_id), version_sums)
        stamps[driver_id] = hashlib.sha256(repr(facts).encode()).hexdigest()[:_LANE_LENGTH]
    return stamps


def joined(stamps: Iterable[str]) -> str:
    return "".join(stamps)[:MAX_LENGTH]


def parts_of(stamp: str) -> set[str]:
    return {stamp[start : start + _LANE_LENGTH] for start in range(0, len(stamp), _LANE_LENGTH)}
