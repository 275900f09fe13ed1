"""What a feed lists.

A projected pickup has no row, so the feed remembers it, to mark it cancelled if it goes.
"""

import datetime as dt
import zlib
from typing import NamedTuple

import orjson

from aso.foundation.core.days import DAY
from aso.work.calendar.feed_subject import Subject, first_day
from aso.work.calendar.projection import ProjectedDay
from aso.work.calendar.visits import (
    KNOWN_AHEAD,
    Site,
    StoredVisit,
    Visit,
    orders_without_trip,
    sites_of_plans,
    stored_visits,
    visit_from,
    visits_on,
)
from aso.work.pickups.models import Pickup, PickupState
from aso.work.plans.models import Plan
from aso.work.usings.models import Using

# Calendar apps refuse large feeds. Projected days are listed while they fit, and a feed whose
# stored pickups alone are more lists days instead.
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


def list_entries(subject: Subject, earlier: dict[str, Entry]) -> Listing:
    customer_id = subject.customer_id
    # A login may have been moved to another customer.
    earlier = {
        key: entry for key, entry in earlier.items() if entry.site.customer_id == customer_id
    }
    entries = {}
    remembered = {}
    for stored in stored_visits(subject.rows_of(Pickup)):
        if stored.key in earlier:
            # It was listed while it was projected, and keeps that event.
            remembered[stored.key] = _revised(earlier[stored.key], stored.visit)
        else:
            entries[stored.key] = _of_stored(stored)
    for site, key, visit in orders_without_trip([customer_id], subject.rows_of(Using)):
        known = earlier.get(key)
        remembered[key] = _revised(known, visit) if known else _new(key, site, visit)
    entries |= remembered

    projected, last_day = _projected_that_fit(subject, room=MOST_ENTRIES - len(entries))
    for key, entry in projected.items():
        # A withdrawn pickup that is due again keeps its event.
        known = earlier.get(key) or entries.get(key)
        remembered[key] = _revised(known, entry.visit) if known else entry
    entries |= remembered

    since = first_day()
    for key, entry in earlier.items():
        if key not in entries and since <= entry.visit.date <= last_day:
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


def _projected_that_fit(subject: Subject, room: int) -> tuple[dict[str, Entry], dt.date]:
    """Also the last day of which none is left out."""
    if room <= 0:
        return {}, dt.date.min
    projection = subject.projection(KNOWN_AHEAD)
    last_day = min(projection.last, _last_day_that_fits(projection.days, room))
    fitting = [day for day in projection.days if day.date <= last_day]
    visits = visits_on(fitting, sites_of_plans(subject.rows_of(Plan)))
    return {key: _new(key, site, visit) for site, key, visit in visits}, last_day


def _last_day_that_fits(days: list[ProjectedDay], room: int) -> dt.date:
    for day in sorted(days, key=lambda day: day.date):
        room -= len(day.plan_ids)
        if room < 0:
            return day.date - DAY
    return dt.date.max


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
