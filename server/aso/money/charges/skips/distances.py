"""The kilometres that each job of a hire is charged for, whichever way the day's route goes."""

from decimal import Decimal

from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.geography import Point
from aso.foundation.core.ports import Port
from aso.records.places.models import Place
from aso.work.skips.models import SkipHire

# By road, from the nearest yard and back. None without a yard, or a road to there.
metres_from_yard: Port[[Point], int | None] = Port()


def usual_distance(customer_id: int, place_id: int) -> Decimal | None:
    """That of the customer's last hire at this place, or else by road, in whole kilometres."""
    earlier = select(SkipHire.distance_km).where(
        SkipHire.customer_id == customer_id,
        SkipHire.pickup_place_id == place_id,
        SkipHire.distance_km.is_not(None),
    )
    agreed = db.session.scalar(earlier.order_by(SkipHire.id.desc()).limit(1))
    if agreed is not None:
        return agreed
    place = db.session.get_one(Place, place_id)
    if place.lat is None or place.lon is None:
        return None
    return distance_to((place.lat, place.lon))


def distance_to(point: Point) -> Decimal | None:
    metres = metres_from_yard(point)
    return None if metres is None else Decimal(round(metres / 1000))
