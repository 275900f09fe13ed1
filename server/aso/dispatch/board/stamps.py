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

# These are never deleted, so the sums of their versions only rise.
_MODELS = (Place, Customer, Service, Vehicle, Depot)
_NAMED = select(*(select(func.sum(model.version)).scalar_subquery() for model in _MODELS))
_VERSIONS = func.aggregate_strings(cast(Pickup.id, Text) + "v" + cast(Pickup.version, Text), " ")


def lane_stamps(day: date, facts: Mapping[int, object]) -> dict[int | None, str]:
    """By driver, None being nobody.

    Each changes with its pickups, with what they name, and with its `facts`.
    """
    versions = (
        select(Pickup.driver_id, _VERSIONS).where(Pickup.date == day).group_by(Pickup.driver_id)
    )
    pickups, named = dict(db.session.execute(versions).all()), db.session.execute(_NAMED).one()
    return {
        id: hashlib.sha256(repr([day, id, own, pickups.get(id), *named]).encode()).hexdigest()[
            :_LANE_LENGTH
        ]
        for id, own in [(None, None), *facts.items()]
    }


def joined(stamps: Iterable[str]) -> str:
    return "".join(stamps)[:MAX_LENGTH]


def parts_of(stamp: str) -> set[str]:
    return {stamp[start : start + _LANE_LENGTH] for start in range(0, len(stamp), _LANE_LENGTH)}
