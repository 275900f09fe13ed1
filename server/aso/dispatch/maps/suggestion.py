"""The address of the extract that a hauler most likely needs."""

from sqlalchemy import select

from aso.dispatch.roads.boxes import Box
from aso.foundation.company.models import the_company
from aso.foundation.core.database import db
from aso.foundation.core.settings import settings
from aso.records.fleet.models import Depot, DepotKind

_GEOFABRIK = "https://download.geofabrik.de"
# By the prefix of a VAT number: Geofabrik's name, and rough boxes as south, west, north and east.
# Where boxes overlap, the first country wins.
_COUNTRIES = {
    "CZ": (
        "czech-republic",
        [
            Box(48.95, 12.4, 50.55, 17.8),
            Box(49.9, 12.09, 50.35, 12.4),
            Box(48.58, 13.8, 48.95, 17.15),
            Box(50.55, 13.5, 50.9, 16.3),
            Box(49.3, 17.8, 50.05, 18.3),
            Box(49.5, 18.3, 49.95, 18.85),
        ],
    ),
    "SK": ("slovakia", [Box(47.73, 16.95, 49.6, 22.57)]),
    "AT": ("austria", [Box(46.4, 12.9, 49.0, 17.16), Box(46.7, 9.53, 47.6, 12.9)]),
    "PL": ("poland", [Box(49.0, 14.4, 54.84, 24.15)]),
    "HU": ("hungary", [Box(45.74, 16.11, 48.59, 22.9)]),
    "DE": ("germany", [Box(47.5, 7.8, 55.06, 15.04), Box(49.15, 5.87, 53.8, 7.8)]),
    "PT": ("portugal", [Box(36.96, -9.53, 42.15, -6.19)]),
    "FR": ("france", [Box(42.33, -4.8, 51.09, 8.23)]),
}
# A company's own country is believed this far beyond its rough boxes.
_BORDER_M = 40_000


def suggested_url() -> str:
    name, _ = _COUNTRIES[_country()]
    return f"{settings().map_mirror or _GEOFABRIK}/europe/{name}-latest.osm.pbf"


def _country() -> str:
    own = (the_company().dic or "")[:2].upper()
    yards = select(Depot).where(Depot.is_active, Depot.kind == DepotKind.YARD).order_by(Depot.id)
    yard = db.session.scalar(yards.limit(1))
    if yard:
        point = (yard.lat, yard.lon)
        if own in _COUNTRIES and any(b.widened(_BORDER_M).holds(point) for b in _COUNTRIES[own][1]):
            return own
        for country, (_, boxes) in _COUNTRIES.items():
            if any(box.holds(point) for box in boxes):
                return country
    return own if own in _COUNTRIES else "CZ"
