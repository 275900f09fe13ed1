"""What a feed lists.

A projected pickup has no row, so the feed remembers it, to mark it cancelled if it goes.
"""

import datetime as dt
import zlib
from typing import NamedTuple

import orjson

from aso.foundation.core import clock
from aso.foundation.core.days import DAY
from aso.work.calendar.visits import (
    KNOWN_AHEAD,
    LOOKS_BACK,
    Site,
    StoredVisit,
    Visit,
    orders_without_trip,
    projected_visits,
    stored_visits,
    visit_from,
)
from aso.work.pickups.models import Pickup, PickupState

# Calendar apps refuse large feeds. Stored pickups are always listed, and projected days while they
# fit.
MOST_ENTRIES = 5000


class Entry(NamedTuple):
    uid: str
    # It rises with each change, or apps keep their older copy.
    sequence: int
    site: Site
    visit: Visit


class Listing(NamedTuple):
    entries: list[Entry]
    # By visit key, the entries that had no stored pickup when first listed.
    remembered: dict[str, Entry]


def list_entries(customer_id: int, earlier: dict[str, Entry]) -> Listing:
    # A login may have been moved to another customer.
    earlier = {
        key: entry for key, entry in earlier.items() if entry.site.customer_id == customer_id
    }
    entries = {}
    remembered = {}
    for stored in stored_visits(Pickup.customer_id == customer_id):
        if stored.key in earlier:
            # It was listed while it was projected, and keeps that event.
            remembered[stored.key] = _revised(earlier[stored.key], stored.visit)
        else:
            entries[stored.key] = _of_stored(stored)
    for site, key, visit in orders_without_trip([customer_id]):
        known = earlier.get(key)
        remembered[key] = _revised(known, visit) if known else _new(key, site, visit)
    entries |= remembered

    projected, last_day = _projected_that_fit(customer_id, room=MOST_ENTRIES - len(entries))
    for key, entry in projected.items():
        # A withdrawn pickup that is due again keeps its event.
        known = earlier.get(key) or entries.get(key)
        remembered[key] = _revised(known, entry.visit) if known else entry
    entries |= remembered

    first_day = clock.today() - LOOKS_BACK
    for key, entry in earlier.items():
        if key not in entries and first_day <= entry.visit.date <= last_day:
            remembered[key] = _revised(entry, entry.visit._replace(state=PickupState.CANCELLED))
    entries |= remembered

    in_order = sorted(entries.values(), key=lambda entry: (entry.visit.date, entry.uid))
    return Listing(entries=in_order, remembered=remembered)


def pack(remembered: dict[str, Entry]) -> bytes:
    rows = {
        key: (each.uid, each.sequence, tuple(each.site), tuple(each.visit))
        for key, each in remembered.items()
    }
    return zlib.compress(orjson.dumps(rows, default=str))


def unpack(packed: bytes | None) -> dict[str, Entry]:
    rows = orjson.loads(zlib.decompress(packed)) if packed else {}
    return {
        key: Entry(uid, sequence, Site(*site), visit_from(*visit))
        for key, (uid, sequence, site, visit) in rows.items()
    }


def _projected_that_fit(customer_id: int, room: int) -> tuple[dict[str, Entry], dt.date]:
    """Also the last day of which none is left out."""
    if room <= 0:
        return {}, dt.date.min
    projected = projected_visits([customer_id], clock.today() + KNOWN_AHEAD)
    entries = {key: _new(key, site, visit) for site, key, visit in projected}
    days = sorted(entry.visit.date for entry in entries.values())
    last_day = days[room] - DAY if len(days) > room else dt.date.max
    return {key: entry for key, entry in entries.items() if entry.visit.date <= last_day}, last_day


def _of_stored(stored: StoredVisit) -> Entry:
    return Entry(
        uid=f"pickup-{stored.pickup_id}",
        sequence=stored.version,
        site=stored.site,
        visit=stored.visit,
    )


def _new(key: str, site: Site, visit: Visit) -> Entry:
    return Entry(uid=key.replace(":", "-"), sequence=0, site=site, visit=visit)


def _revised(entry: Entry, visit: Visit) -> Entry:
    if entry.visit == visit:
        return entry
    return entry._replace(sequence=entry.sequence + 1, visit=visit)
