"""The office sets a pickup's share of a ticket, and the other pickups share the rest."""

from decimal import Decimal

from sqlalchemy import select

from aso.foundation.core.bulk_rows import update_records
from aso.foundation.core.database import db
from aso.foundation.core.models import table
from aso.foundation.core.problems import conflict, invalid
from aso.records.audit.trail import note_changed
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.weighings.models import Share, Weighing
from aso.work.weighings.shares import store_shares


def fix_share(ticket: Weighing, pickup_id: int, kg: Decimal | None, field: str = "kg") -> None:
    """None lets it be worked out again. It lasts while the pickup is on this ticket."""
    done = select(Pickup.id).where(Pickup.id.in_(ticket.pickup_ids), is_among(PickupState.DONE))
    done_ids = set(db.session.scalars(done))
    load = {share.pickup_id: share for share in ticket.shares if share.pickup_id in done_ids}
    share = load.pop(pickup_id, None)
    if share is None:
        raise invalid("pickupId", "notOnTicket")
    if kg is not None:
        _require_room(ticket, kg, list(load.values()), field)
    note_changed("pickups", {pickup_id: {"fixed_kg": (share.fixed_kg, kg)}})
    share.fixed_kg = kg
    update_records(table("weighings"), {ticket.id: {}})
    store_shares([ticket.id])


def fix_only_share(pickup_id: int, kg: Decimal) -> None:
    """For a correction of the pickup's weight, which names no ticket."""
    holders = select(Weighing).join(Weighing.shares).where(Share.pickup_id == pickup_id)
    tickets = db.session.scalars(holders).all()
    if len(tickets) != 1:
        raise conflict("WEIGHT_IS_ON_TICKETS", "Enter or correct this weight on its tickets.")
    fix_share(tickets[0], pickup_id, kg, field="weightKg")


def _require_room(ticket: Weighing, kg: Decimal, others: list[Share], field: str) -> None:
    if ticket.net_kg is None:
        raise invalid(field, "ticketUnweighed")
    rest = ticket.net_kg - kg - sum(share.fixed_kg or 0 for share in others)
    has_takers = any(share.fixed_kg is None for share in others)
    if rest < 0 or (has_takers and not rest):
        raise invalid(field, "overTicket")
    if rest and not has_takers:
        raise invalid(field, "nobodyTakesRest")
