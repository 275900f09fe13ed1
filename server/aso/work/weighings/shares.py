"""Writing shares past the ORM, in a few statements for any number of tickets."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from sqlalchemy import Update, bindparam, delete, exists, func, insert, select, update

from aso.foundation.core.database import batches, db
from aso.foundation.core.events import publish
from aso.foundation.core.models import table
from aso.records.services.models import Service
from aso.records.services.units import PerUnit, per_unit
from aso.work.pickups.models import Pickup, PickupState
from aso.work.weighings.coverage import in_order
from aso.work.weighings.events import SharesChanged
from aso.work.weighings.models import PartLoad, Share, Weighing
from aso.work.weighings.part_loads import loads_taken_of
from aso.work.weighings.sharing import GRAM, Collected, share_out

# The columns of a pickup that its weight is worked out from.
WEIGHED_FACTS = ("state", "quantity", "reported_quantity", "weight_kg")


class _Stored(NamedTuple):
    """A share, with what it is worked out from."""

    ticket_id: int
    net_kg: Decimal
    pickup_id: int
    kg: Decimal
    is_estimated: bool
    state: PickupState
    service_id: int
    quantity: Decimal
    measured_kg: Decimal | None
    # None if the whole pickup is on this ticket.
    own_quantity: Decimal | None
    fixed_kg: Decimal | None


def move_pickups(new_tickets: Mapping[int, int | None]) -> set[int]:
    """Puts each pickup on its new ticket, or on none. Gives the tickets that lost or gained one."""
    if not new_tickets:
        return set()
    db.session.flush()
    shares = table("weighing_shares")
    leaving = delete(shares).where(shares.c.pickup_id.in_(new_tickets))
    ticket_ids = set(db.session.scalars(leaving.returning(shares.c.weighing_id)))
    joining = [
        {"pickup_id": pickup_id, "weighing_id": ticket_id}
        for pickup_id, ticket_id in new_tickets.items()
        if ticket_id
    ]
    if joining:
        db.session.execute(insert(shares), joining)
    ticket_ids.update(row["weighing_id"] for row in joining)

    tickets = table("weighings")
    changed = update(tickets).where(tickets.c.id.in_(ticket_ids))
    db.session.execute(changed.values(version=tickets.c.version + 1))
    _expire_loaded(ticket_ids)
    publish(SharesChanged(new_tickets.keys()))
    return ticket_ids


def store_shares(ticket_ids: Collection[int]) -> None:
    """Shares each ticket's weight out among its pickups. Only what differs is written."""
    db.session.flush()
    for batch in batches(list(_divide_pickups(ticket_ids).union(ticket_ids))):
        loads = _loads_of(batch)
        units = _units_of({share.service_id for load in loads for share in load})
        rows = [row for load in loads for row in _corrections(load, units)]
        if rows:
            db.session.execute(_update_of_a_share(), rows)
        _note_whether_shared_out(batch)
        _expire_loaded(batch)
        if rows:
            publish(SharesChanged([row["id"] for row in rows]))


def _update_of_a_share() -> Update:
    shares = table("weighing_shares")
    return update(shares).where(
        shares.c.pickup_id == bindparam("id"), shares.c.weighing_id == bindparam("ticket")
    )


def _divide_pickups(ticket_ids: Collection[int]) -> set[int]:
    """A pickup's tickets get its loads in turn, and the last the rest. Gives all their tickets."""
    is_divided = exists().where(PartLoad.pickup_id == Share.pickup_id) | Share.quantity.is_not(None)
    pickup_ids: set[int] = set()
    for batch in batches(list(ticket_ids), 10_000):
        on_them = select(Share.pickup_id).where(Share.weighing_id.in_(batch), is_divided)
        pickup_ids.update(db.session.scalars(on_them))
    if not pickup_ids:
        return set()

    taken = loads_taken_of(pickup_ids)
    rows: list[dict[str, Any]] = []
    for pickup_id in pickup_ids:
        whole = select(func.coalesce(Pickup.reported_quantity, Pickup.quantity))
        rest = db.session.scalars(whole.where(Pickup.id == pickup_id)).one()
        holders = select(Weighing).join(Weighing.shares).where(Share.pickup_id == pickup_id)
        tickets = in_order(db.session.scalars(holders))
        units = [load.units for load in taken.get(pickup_id, ())]
        for number, ticket in enumerate(tickets):
            is_last = ticket is tickets[-1] or number >= len(units)
            own = rest if is_last else min(Decimal(units[number]), rest)
            rest -= own
            share = {"quantity": own if len(tickets) > 1 else None, "is_further": number > 0}
            rows.append({"id": pickup_id, "ticket": ticket.id} | share)
    db.session.execute(_update_of_a_share(), rows)
    publish(SharesChanged(pickup_ids))
    return {row["ticket"] for row in rows}


def _note_whether_shared_out(ticket_ids: Sequence[int]) -> None:
    tickets = table("weighings")
    share = table("weighing_shares").c
    has_share = exists().where(share.weighing_id == tickets.c.id, share.kg > Decimal(0))
    noted = update(tickets).where(tickets.c.id.in_(ticket_ids)).values(is_shared_out=has_share)
    db.session.execute(noted)


def _loads_of(ticket_ids: Sequence[int]) -> list[list[_Stored]]:
    """Of those that have a weight."""
    query = (
        select(
            Weighing.id,
            Weighing.net_kg,
            Share.pickup_id,
            Share.kg,
            Share.is_estimated,
            Pickup.state,
            Pickup.service_id,
            func.coalesce(Pickup.reported_quantity, Pickup.quantity),
            Pickup.weight_kg,
            Share.quantity,
            Share.fixed_kg,
        )
        .join(Weighing.shares)
        .join(Pickup, Pickup.id == Share.pickup_id)
        .where(Share.weighing_id.in_(ticket_ids), Weighing.net_kg.is_not(None))
        .order_by(Share.weighing_id, Share.pickup_id)
    )
    loads = defaultdict(list)
    for share in map(_Stored._make, db.session.execute(query)):
        loads[share.ticket_id].append(share)
    return list(loads.values())


def _units_of(service_ids: Collection[int]) -> dict[int, PerUnit]:
    services = db.session.scalars(select(Service).where(Service.id.in_(service_ids)))
    return {service.id: per_unit(service) for service in services}


def _corrections(shares: Sequence[_Stored], units: Mapping[int, PerUnit]) -> list[dict[str, Any]]:
    """The rows to write for one ticket."""
    load = {
        share.pickup_id: _collected(share, units[share.service_id])
        for share in shares
        if share.state == PickupState.DONE
    }
    kilograms = dict(zip(load, share_out(shares[0].net_kg, list(load.values())), strict=True))
    rows = []
    for share in shares:
        kg = kilograms.get(share.pickup_id, Decimal(0))
        # A load of one pickup was weighed as it is.
        is_known = share.measured_kg is not None or share.fixed_kg is not None
        is_estimated = share.pickup_id in load and not is_known and len(load) > 1
        if (kg, is_estimated) != (share.kg, share.is_estimated):
            key = {"id": share.pickup_id, "ticket": share.ticket_id}
            rows.append(key | {"kg": kg, "is_estimated": is_estimated})
    return rows


def _collected(share: _Stored, unit: PerUnit) -> Collected:
    quantity, measured_kg = share.quantity, share.measured_kg
    if share.own_quantity is not None and quantity:
        # A load that the reported quantity leaves nothing for was carried all the same.
        quantity = share.own_quantity or min(quantity, Decimal(1))
        measured_kg = measured_kg and (measured_kg * quantity / share.quantity).quantize(GRAM)
    return Collected(
        measured_kg=measured_kg,
        litres=quantity * unit.litres,
        typical_kg=quantity * unit.kg,
        fixed_kg=share.fixed_kg,
    )


def _expire_loaded(ticket_ids: Collection[int]) -> None:
    """The ORM's tickets, and with them their shares, must be read again."""
    for id in ticket_ids:
        loaded = db.session.identity_map.get(db.session.identity_key(Weighing, id))
        if loaded:
            db.session.expire(loaded)
