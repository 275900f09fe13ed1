"""A first name for a round that nobody has named."""

from collections import Counter
from collections.abc import Collection

from sqlalchemy import select

from aso.foundation.core.database import db
from aso.records.places.models import Place
from aso.work.plans.models import Plan

_LONGEST = 200


def name_for_round(plan_ids: Collection[int]) -> str:
    """After its two main towns, or within one town its two main streets. So it has no language."""
    query = select(Place.city, Place.street, Place.name).join(Plan).where(Plan.id.in_(plan_ids))
    places = db.session.execute(query.order_by(Plan.id)).all()
    towns = Counter(place.city for place in places if place.city)
    streets = Counter(_without_number(place.street or place.name) for place in places)
    main = (towns if len(towns) > 1 else streets).most_common(2)
    return " – ".join(name for name, _ in main)[:_LONGEST]


def _without_number(street: str) -> str:
    name, _, last = street.rpartition(" ")
    return name if name and last[:1].isdigit() else street
