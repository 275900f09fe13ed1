"""Which pickups a ticket covers. Every part of that rule is here.

A ticket covers only pickups of its waste code, and a pickup is on one ticket for each of its loads
at most. A person may choose them. With none chosen, the ticket covers the driver's load since the
previous ticket. A skip's haul may be on a ticket of any code, and `hauls.py` finds it one.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date, datetime

from sqlalchemy import ColumnElement, inspect, select
from sqlalchemy.orm import defer, lazyload

from aso.foundation.core.database import db
from aso.foundation.core.events import publish
from aso.foundation.core.problems import invalid
from aso.work.pickups.models import HAULS, Pickup, PickupState, collects_waste, is_among
from aso.work.pickups.state_rules import NIGHT
from aso.work.weighings.events import SharesChanged
from aso.work.weighings.hauls import tickets_of_hauls
from aso.work.weighings.loads import PICKUP_CODE, Loaded, loaded_among, loaded_on
from aso.work.weighings.models import DriversDay, Share, Weighing, is_of_shift_on, is_same_code
from aso.work.weighings.part_loads import loads_taken_of

# The weighbridge may class a skip's waste as another than was ordered.
IS_SKIP_HAUL = Pickup.skip_action.is_not(None) & Pickup.skip_action.in_(HAULS)


def covered_ids(day: DriversDay) -> list[int]:
    """The pickups that a driver's tickets of that day and the next cover."""
    covered = (
        select(Share.pickup_id)
        .join(Weighing)
        .where(is_of_shift_on(day.date), Weighing.driver_id == day.driver_id)
        .order_by(Weighing.id, Share.pickup_id)
    )
    return list(db.session.scalars(covered))


def cover_chosen(ticket: Weighing, pickup_ids: Collection[int]) -> None:
    chosen = Pickup.id.in_(pickup_ids)
    if db.session.scalar(select(Pickup.id).where(chosen, ~collects_waste())):
        raise invalid("pickupIds", "emptySkip")
    codes = db.session.scalars(select(PICKUP_CODE).where(chosen, ~IS_SKIP_HAUL))
    if not all(ticket.is_for(code) for code in codes):
        raise invalid("pickupIds", "otherWaste")
    if len(_tickets_left(pickup_ids, [ticket])) < len(set(pickup_ids)):
        raise invalid("pickupIds", "alreadyWeighed")
    _cover(ticket, pickup_ids)
    ticket.is_chosen = True


def has_only_skips(ticket: Weighing) -> bool:
    are_skips = db.session.scalars(select(IS_SKIP_HAUL).where(Pickup.id.in_(ticket.pickup_ids)))
    return bool(ticket.pickup_ids) and all(are_skips)


def cover_loads(tickets: Sequence[Weighing], yielding: Sequence[Weighing]) -> None:
    """Gives the tickets of one day and driver their loads.

    A pickup that another ticket has stays there, unless that ticket is one of `yielding`.
    """
    loads = _loads_of(tickets, yielding)
    # A pickup must leave one ticket before it joins another.
    taken = {id for load in loads.values() for id in load}
    for ticket in yielding:
        uncover(ticket, taken)
    for ticket in tickets:
        _cover(ticket, loads[ticket].intersection(ticket.pickup_ids))
    db.session.flush()
    for ticket in tickets:
        _cover(ticket, loads[ticket])


def due_moves(pickup_ids: Collection[int]) -> dict[int, int | None]:
    """For those of these pickups that belong on another ticket, or on none: its id.

    It is where `cover_loads` would put them, which does not depend on the rest of the load. It is
    not for pickups of several loads, nor for hauls.
    """
    holders = (
        select(Share.pickup_id, Weighing.id, Weighing.date, Weighing.driver_id, Weighing.is_chosen)
        .join(Weighing.shares)
        .where(Share.pickup_id.in_(pickup_ids))
    )
    free_ids = set(pickup_ids)
    present_ids = {}
    present_days = {}
    for pickup_id, ticket_id, day, driver_id, is_chosen in db.session.execute(holders):
        present_ids[pickup_id] = ticket_id
        present_days[pickup_id] = DriversDay(day, driver_id)
        if is_chosen:
            free_ids.remove(pickup_id)
    due_ids = _tickets_due(loaded_among(free_ids), present_days)
    return {id: due_ids.get(id) for id in free_ids if due_ids.get(id) != present_ids.get(id)}


def _tickets_due(
    loaded: Sequence[Loaded], present_days: Mapping[int, DriversDay]
) -> dict[int, int]:
    tickets = _unchosen_tickets({day for pickup in loaded for day in pickup.days})
    due_ids = {}
    for pickup in loaded:
        fitting = {}
        for day in pickup.days:
            if ticket := _ticket_of(pickup, tickets[day]):
                fitting[day] = ticket
        if fitting:
            due_ids[pickup.id] = fitting[_first_claim(fitting, present_days.get(pickup.id))].id
    return due_ids


def _first_claim(days: Collection[DriversDay], present: DriversDay | None) -> DriversDay:
    """A pickup stays where it is, but a ticket without a driver yields to a driver's of its day."""
    if present is None or present not in days:
        return next(iter(days))
    if present.driver_id:
        return present
    return next(day for day in days if day.date == present.date)


def _unchosen_tickets(days: Collection[DriversDay]) -> dict[DriversDay, list[Weighing]]:
    """Each day's in the order of weighing, without their shares."""
    driver_ids = {day.driver_id for day in days if day.driver_id}
    query = select(Weighing).where(
        Weighing.date.in_({day.date for day in days}),
        Weighing.driver_id.is_(None) | Weighing.driver_id.in_(driver_ids),
        ~Weighing.is_chosen,
    )
    found = db.session.scalars(
        query.options(
            lazyload(Weighing.shares), defer(inspect(Weighing).attrs.duplicate_id.class_attribute)
        )
    )
    tickets = defaultdict(list)
    for ticket in in_order(found):
        tickets[ticket.drivers_day].append(ticket)
    return tickets


def uncover(ticket: Weighing, pickup_ids: Collection[int]) -> None:
    _cover(ticket, [id for id in ticket.pickup_ids if id not in pickup_ids])


def uncover_other_codes(which: ColumnElement[bool]) -> set[DriversDay]:
    """Takes these pickups off tickets whose code they no longer have. Gives the tickets' days."""
    covered = select(Weighing, Share.pickup_id, PICKUP_CODE).join(Weighing.shares).join(Pickup)
    leaving: dict[Weighing, set[int]] = defaultdict(set)
    for ticket, pickup_id, code in db.session.execute(covered.where(which, ~IS_SKIP_HAUL)):
        if not ticket.is_for(code):
            leaving[ticket].add(pickup_id)
    for ticket, pickup_ids in leaving.items():
        uncover(ticket, pickup_ids)
        publish(SharesChanged(pickup_ids))
    return {ticket.drivers_day for ticket in leaving}


def days_that_may_cover(which: ColumnElement[bool], since: date) -> set[DriversDay]:
    """The days with a ticket whose date, driver and code fit one of these pickups."""
    fitting = select(Pickup.id).where(
        which,
        is_among(PickupState.DONE),
        Pickup.date == Weighing.date,
        Weighing.driver_id.is_(None) | (Pickup.driver_id == Weighing.driver_id),
        is_same_code(PICKUP_CODE, Weighing.waste_code),
    )
    days = select(Weighing.date, Weighing.driver_id).where(Weighing.date >= since, fitting.exists())
    return {DriversDay(*row) for row in db.session.execute(days)}


def _loads_of(
    tickets: Sequence[Weighing], yielding: Sequence[Weighing]
) -> dict[Weighing, set[int]]:
    loaded = loaded_on(tickets[0].drivers_day)
    left = _tickets_left({pickup.id for pickup in loaded}, [*tickets, *yielding])
    ordered = in_order(tickets)
    loads: dict[Weighing, set[int]] = {ticket: set() for ticket in tickets}
    for pickup in loaded:
        ticket = None if pickup.is_haul else _ticket_of(pickup, ordered)
        if ticket and left[pickup.id] and pickup.id not in loads[ticket]:
            loads[ticket].add(pickup.id)
            left[pickup.id] -= 1

    hauls = [pickup for pickup in loaded if pickup.is_haul and left[pickup.id]]
    with_bins = {ticket for ticket in tickets if loads[ticket]}
    for id, ticket in tickets_of_hauls(hauls, ordered, with_bins, _could_carry).items():
        loads[ticket].add(id)
    return loads


def _could_carry(haul: Loaded, ticket: Weighing) -> bool:
    if haul.is_from_paper:
        return True
    return haul.at <= ticket.weighed_at and _is_in_same_shift(haul, ticket)


def _ticket_of(pickup: Loaded, tickets_in_order: Sequence[Weighing]) -> Weighing | None:
    """The first ticket of its code that came after it."""
    of_its_code = [ticket for ticket in tickets_in_order if ticket.is_for(pickup.waste_code)]
    for ticket in of_its_code:
        if pickup.at <= ticket.weighed_at:
            return ticket if _is_in_same_shift(pickup, ticket) else None
    # What the office entered from paper has the time of its entry, which may be after them all.
    if pickup.is_from_paper and of_its_code:
        return of_its_code[max(0, len(of_its_code) - 1 - pickup.later_loads)]
    return None


def _is_in_same_shift(pickup: Loaded, ticket: Weighing) -> bool:
    is_next_day = not pickup.is_from_paper and ticket.date > pickup.days[0].date
    return not is_next_day or not ticket.driver_id or ticket.weighed_at - pickup.at < NIGHT


def last_weighed(tickets: Iterable[Weighing]) -> dict[int, datetime]:
    """By pickup, the time of the last of these tickets that covers it."""
    return {id: ticket.weighed_at for ticket in in_order(tickets) for id in ticket.pickup_ids}


def in_order(tickets: Iterable[Weighing]) -> list[Weighing]:
    return sorted(tickets, key=lambda ticket: (ticket.weighed_at, ticket.id))


def _tickets_left(pickup_ids: Collection[int], tickets: Sequence[Weighing]) -> Counter[int]:
    """By pickup, on how many of these tickets it may be: one for each load that no other has."""
    # A new ticket has no id yet.
    own_ids = [ticket.id for ticket in tickets if ticket.id]
    covered = select(Share.pickup_id).where(
        Share.pickup_id.in_(pickup_ids), Share.weighing_id.not_in(own_ids)
    )
    taken = loads_taken_of(pickup_ids)
    loads = Counter({id: 1 + len(taken.get(id, ())) for id in pickup_ids})
    return loads - Counter(db.session.scalars(covered))


def _cover(ticket: Weighing, pickup_ids: Iterable[int]) -> None:
    kept = {share.pickup_id: share for share in ticket.shares}
    ticket.shares = [kept.get(id) or Share(pickup_id=id) for id in sorted(set(pickup_ids))]
