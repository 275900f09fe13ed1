"""A first name for a round that nobody has named."""

from collections import Counter
from collections.abc import Collection

from sqlalchemy import func, select

from aso.foundation.core.database import db
from aso.records.places.models import Place
from aso.work.plans.models import Plan

_LONGEST = 200


class RoundNamer:
    """For rounds made of these plans."""

    def __init__(self, plan_ids: Collection[int]) -> None:
        by_size = select(Place.city).group_by(Place.city).order_by(func.count().desc(), Place.city)
        own_town = db.session.scalar(by_size.where(Place.city.is_not(None)).limit(1))
        query = select(Plan.id, Place.city, Place.street, Place.name).select_from(Place).join(Plan)
        self._areas: dict[int, str] = {}
        for id, town, street, name in db.session.execute(query.where(Plan.id.in_(plan_ids))):
            self._areas[id] = town if town and town != own_town else _without_number(street or name)

    def name_for(self, plan_ids: Collection[int]) -> str:
        """After its two main villages, or streets of the hauler's own town, in no language."""
        areas = Counter(self._areas[id] for id in sorted(plan_ids) if id in self._areas)
        return " – ".join(area for area, _ in areas.most_common(2))[:_LONGEST]


def name_for_round(plan_ids: Collection[int]) -> str:
    return RoundNamer(plan_ids).name_for(plan_ids)


def _without_number(street: str) -> str:
    name, _, last = street.rpartition(" ")
    return name if name and last[:1].isdigit() else street
