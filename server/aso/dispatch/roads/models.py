from dataclasses import dataclass
from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from aso.dispatch.roads.boxes import Box
from aso.foundation.core.documents import JsonOf
from aso.foundation.core.models import Base


@dataclass(frozen=True)
class Coverage:
    # Of the roads that were kept, and of all roads in the extract.
    kept: Box
    whole: Box
    road_km: int
    addresses: int


class RoadMap(Base):
    """The roads of the hauler's area. There is one at most.

    Each machine builds its own graph from it, so it is in the database, and in backups.
    """

    __tablename__ = "road_maps"

    key: Mapped[str] = mapped_column(primary_key=True)
    # Of the extract: its file's name, or the address that it came from.
    source: Mapped[str]
    # Its name in the data folder of the server that has it.
    extract: Mapped[str]
    built_at: Mapped[datetime]
    coverage: Mapped[Coverage] = mapped_column(JsonOf(Coverage))


class RoadMapPart(Base):
    """A piece of the map's PBF file. Parts are written before their map, each briefly."""

    __tablename__ = "road_map_parts"

    map_key: Mapped[str] = mapped_column(primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    content: Mapped[bytes]
