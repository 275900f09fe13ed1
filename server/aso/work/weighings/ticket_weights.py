"""What pickups weigh by their tickets, for whatever is billed by that."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from sqlalchemy import Select, func, select

from aso.foundation.core.database import db
from aso.foundation.core.scope import unscoped
from aso.work.pickups.models import Pickup
from aso.work.weighings.models import PartLoad, Share, Weighing
from aso.work.weighings.part_loads import loads_taken_of


@dataclass(frozen=True)
class TicketWeight:
    # None while any of its loads has no ticket, or a ticket without a weight.
    kg: Decimal | None = None
    # As its last ticket classed it.
    waste_code: str | None = None
    # Their numbers. One that has none is named by its id, as "#12".
    tickets: tuple[str, ...] = ()


UNWEIGHED = TicketWeight()


@unscoped()
def ticket_weights(pickup_ids: Collection[int]) -> dict[int, TicketWeight]:
    """For each of these done pickups, the sum of its shares."""
    if not pickup_ids:
        return {}
    ticket = Weighing.id, Weighing.number, Weighing.net_kg, Weighing.waste_code
    query = (
        select(Share.pickup_id, Share.kg, *ticket)
        .join(Weighing)
        .where(Share.pickup_id.in_(pickup_ids))
        .order_by(Weighing.date, Weighing.id)
    )
    shares_of = defaultdict(list)
    for share in db.session.execute(query):
        shares_of[share.pickup_id].append(share)

    earlier_loads = loads_taken_of(list(shares_of))
    weights = dict.fromkeys(pickup_ids, UNWEIGHED)
    for id, shares in shares_of.items():
        weighed = [share for share in shares if share.net_kg is not None]
        is_whole = len(weighed) == len(shares) > len(earlier_loads.get(id, ()))
        weights[id] = TicketWeight(
            kg=sum((share.kg for share in shares), Decimal(0)) if is_whole else None,
            waste_code=shares[-1].waste_code,
            tickets=tuple(share.number or f"#{share.id}" for share in shares),
        )
    return weights


def weighed_pickups() -> Select[int, date, Decimal]:
    """The id, date and `kg` of each pickup that has a `TicketWeight.kg`, for sums of many."""
    earlier_loads = select(func.count()).where(PartLoad.pickup_id == Pickup.id).scalar_subquery()
    return (
        select(Pickup.id, Pickup.date, func.sum(Share.kg).label("kg"))
        .join(Share, Share.pickup_id == Pickup.id)
        .join(Weighing, Weighing.id == Share.weighing_id)
        .group_by(Pickup.date, Pickup.id)
        .having(func.count(Weighing.net_kg) == func.count(), func.count() > earlier_loads)
    )
