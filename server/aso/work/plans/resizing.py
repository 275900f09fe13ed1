"""Giving pickups their plans' quantities, with a statement for each quantity and period."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from itertools import zip_longest

from sqlalchemy import update

from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.core.events import publish
from aso.work.pickups.events import PickupsChanged
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.plans.snapshots import PlanSnapshot


def resize_pickups(actor: Actor, plans: Sequence[PlanSnapshot], today: date) -> None:
    """Reaches the rule dates from today on, as `alignment.py` would."""
    plan_ids: dict[tuple[date, date, Decimal], list[int]] = defaultdict(list)
    for plan in plans:
        start = today
        for terms, following in zip_longest(plan.terms, plan.terms[1:]):
            end = following.effective_from if following else date.max
            if start < end:
                plan_ids[start, end, terms.quantity].append(plan.id)
                start = end

    work = set()
    for (start, end, quantity), ids in plan_ids.items():
        resizing = (
            update(Pickup)
            .where(Pickup.service_plan_id.in_(ids), Pickup.rule_date >= start)
            .where(Pickup.rule_date < end, Pickup.date >= today, is_among(PickupState.PLANNED))
            .where(~Pickup.is_withdrawn, ~Pickup.is_resized, Pickup.quantity != quantity)
            .values(quantity=quantity, version=Pickup.version + 1)
            .returning(Pickup.driver_id, Pickup.date)
        )
        rows = db.session.execute(resizing, execution_options={"synchronize_session": False})
        work |= {(driver_id, day) for driver_id, day in rows if driver_id}
    if work:
        publish(PickupsChanged(actor, new_work=frozenset(work)))
