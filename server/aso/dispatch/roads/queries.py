from sqlalchemy import select

from aso.dispatch.roads.models import RoadMap
from aso.foundation.core.database import db
from aso.foundation.core.scope import unscoped
from aso.foundation.core.settings import settings


@unscoped()
def stored_map() -> RoadMap | None:
    return db.session.scalar(select(RoadMap))


def has_roads() -> bool:
    """Whether roads are set up, even if their server is down just now."""
    return bool(settings().osrm_url) or stored_map() is not None
