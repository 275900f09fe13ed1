from sqlalchemy import select

from aso.dispatch.roads.on_roads import travel_between
from aso.dispatch.roads.travel import TravelMode
from aso.foundation.core.database import db
from aso.foundation.core.geography import Point, metres_between
from aso.foundation.core.scope import unscoped
from aso.records.fleet.models import Depot, DepotKind


@unscoped()
def metres_from_yard(place: Point) -> int | None:
    """From the nearest yard and back. It is billed, so a straight line will not do."""
    yards = select(Depot.lat, Depot.lon).where(Depot.kind == DepotKind.YARD, Depot.is_active)
    points = [(lat, lon) for lat, lon in db.session.execute(yards)]
    if not points:
        return None
    nearest = min(points, key=lambda yard: metres_between(yard, place))
    travel = travel_between([nearest, place])
    if travel.kind != TravelMode.ROAD or travel.faults:
        return None
    return sum(drive.metres for drive in travel.drives([0, 1, 0]))
