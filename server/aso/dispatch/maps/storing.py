"""The cropped roads in the database."""

from functools import partial
from pathlib import Path

from sqlalchemy import delete, select

from aso.dispatch.maps.extracts import PART_BYTES
from aso.dispatch.roads.models import RoadMap, RoadMapPart
from aso.foundation.core.database import db
from aso.foundation.core.pacing import short_transaction


def store_parts(map_key: str, roads: Path) -> None:
    with roads.open("rb") as file:
        for position, content in enumerate(iter(partial(file.read, PART_BYTES), b"")):
            with short_transaction():
                db.session.add(RoadMapPart(map_key=map_key, position=position, content=content))


def write_roads(map_key: str, roads: Path) -> None:
    """Call it in the transaction that read the map, whose snapshot has all of its parts."""
    parts = select(RoadMapPart.content).filter_by(map_key=map_key).order_by(RoadMapPart.position)
    with roads.open("wb") as file:
        file.writelines(db.session.scalars(parts.execution_options(yield_per=4)))


def forget_unused_parts() -> None:
    """Only for whoever has the turn to build, since a new map's parts come before it."""
    unused = select(RoadMapPart.map_key, RoadMapPart.position).where(
        RoadMapPart.map_key.not_in(select(RoadMap.key))
    )
    for map_key, position in db.session.execute(unused).all():
        with short_transaction():
            db.session.execute(delete(RoadMapPart).filter_by(map_key=map_key, position=position))
