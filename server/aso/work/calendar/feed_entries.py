"""What a feed lists. A projected pickup has no row, so the feed remembers it, to mark it cancelled
if it goes.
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
    entries, remembered = {}, {}
    for stored in stored_visits(Pickup.customer_id == customer_id):
        entry = Entry(f"pickup-{stored.pickup_id}", stored.version, stored.site, stored.visit)
        if stored.key in earlier:
            entry = remembered[stored.key] = _revised(earlier[stored.key], stored.visit)
        entries[stored.key] = entry

    for site, key, visit in orders_without_trip([customer_id]):
        entries[key] = remembered[key] = (
            _revised(earlier[key], visit) if key in earlier else _new(key, site, visit)
        )

    projected, last_day = _projected_that_fit(customer_id, MOST_ENTRIES - len(entries))
    for key, entry in projected.items():
        # A withdrawn pickup that is due again keeps its event.
        known = earlier.get(key) or entries.get(key)
        entries[key] = remembered[key] = _revised(known, entry.visit) if known else entry
    for key, entry in earlier.items():
        if key not in entries and clock.today() - LOOKS_BACK <= entry.visit.date <= last_day:
            entries[key] = remembered[key] = _revised(
                entry, entry.visit._replace(state=PickupState.CANCELLED)
            )
    return Listing(
        sorted(entries.values(), key=lambda entry: (entry.visit.date, entry.uid)), remembered
    )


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


def _new(key: str, site: Site, visit: Visit) -> Entry:
    return Entry(key.replace(":", "-"), 0, site, visit)


def _revised(entry: Entry, visit: Visit) -> Entry:
    return (
        entry if entry.visit == visit else entry._replace(sequence=entry.sequence + 1, visit=visit)
    )
