"""The villages' populations that a file gives beside their plans."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.core.events import gathering, publish
from aso.foundation.steps.kinds import stepped
from aso.records.villages.events import PopulationChanged
from aso.records.villages.models import Population
from aso.records.villages.populations import inhabitants_of
from aso.work.imports.drafts import Draft
from aso.work.imports.resolution import PlanDraft
from aso.work.imports.traces import Reference, Touched, ids_of, leave_traces


@dataclass(frozen=True)
class PopulationRow:
    customer: Reference
    inhabitants: int


def new_populations(entries: Sequence[PlanDraft]) -> dict[Draft, int]:
    """By customer, the figures that are newly said and differ from today's."""
    said = {
        entry.customer: entry.plan.said["inhabitants"]
        for entry in entries
        if "inhabitants" in entry.plan.said and "inhabitants" in entry.plan.newly_said()
    }
    stored = inhabitants_of([customer.id for customer in said if customer.id])
    return {
        customer: count
        for customer, count in said.items()
        if customer.id is None or stored[customer.id].on(clock.today()) != count
    }


@stepped(size=3, queue="populations")
def write_populations(_: Actor, rows: Sequence[PopulationRow], today: date) -> None:
    """A village's first figure holds from New Year, and a later one from today."""
    customer_ids = ids_of("customers", [row.customer for row in rows])
    known = inhabitants_of(customer_ids.values())
    traces = []
    with gathering():
        for row in rows:
            customer_id = customer_ids[row.customer]
            day = today if known[customer_id].on(today) else date(today.year, 1, 1)
            traces.append(_store(customer_id, day, row.inhabitants))
            publish(PopulationChanged(customer_id))
    leave_traces("populations", traces)


def _store(customer_id: int, day: date, inhabitants: int) -> Touched:
    stored = db.session.scalar(
        select(Population).filter_by(customer_id=customer_id, valid_from=day)
    )
    if stored:
        before = {"inhabitants": stored.inhabitants}
        stored.inhabitants = inhabitants
        return Touched(stored.id, stored.id, before)
    new = Population(customer_id=customer_id, valid_from=day, inhabitants=inhabitants)
    db.session.add(new)
    db.session.flush()
    return Touched(-new.id, new.id)
