"""A first name for a round that nobody has named."""

from collections import Counter
from collections.abc import Collection

from sqlalchemy import func, select

from aso.foundation.core.database import db
from aso.records.places.models import Place
from aso.work.plans.models import Plan

_LONGEST = 200


def name_for_round(plan_ids: Collection[int]) -> str:
    """After its two main villages, or streets of the hauler's own town. So it has no language."""
    by_size = select(Place.city).group_by(Place.city).order_by(func.count().desc(), Place.city)
    own_town = db.session.scalar(by_size.where(Place.city.is_not(None)).limit(1))
    query = select(Place.city, Place.street, Place.name).join(Plan).where(Plan.id.in_(plan_ids))
    places = db.session.execute(query.order_by(Plan.id)).all()
    areas: Counter[str] = Counter()
    for town, street, name in places:
        areas[town if town and town != own_town else _without_number(street or name)] += 1
    return " – ".join(area for area, _ in areas.most_common(2))[:_LONGEST]


def _without_number(street: str) -> str:
    name, _, last = street.rpartition(" ")
    return name if name and last[:1].isdigit() else street
