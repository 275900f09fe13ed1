"""Looking up how many people live in a village."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date

from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.models import table


@dataclass(frozen=True)
class Inhabitants:
    """One customer's, by the day from which each figure holds."""

    counts: dict[date, int] = field(default_factory=dict)

    def on(self, day: date) -> int | None:
        started = [start for start in self.counts if start <= day]
        return self.counts[max(started)] if started else None

    def for_quota_of(self, year: int) -> int | None:
        """Those of 1 January, or else the first that the year has."""
        first_known = min(self.counts, default=date.max)
        if first_known.year == year:
            return self.counts[first_known]
        return self.on(date(year, 1, 1))


def inhabitants_of(customer_ids: Collection[int]) -> dict[int, Inhabitants]:
    """It has an entry for any customer, also for one without figures."""
    found: dict[int, Inhabitants] = defaultdict(Inhabitants)
    if not customer_ids:
        return found
    db.session.flush()
    stored = table("populations").c
    rows = select(stored.customer_id, stored.valid_from, stored.inhabitants)
    for customer_id, day, count in db.session.execute(
        rows.where(stored.customer_id.in_(customer_ids))
    ):
        found[customer_id].counts[day] = count
    return found
