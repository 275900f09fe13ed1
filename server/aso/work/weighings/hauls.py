"""Which ticket weighed which skip, where nobody has said.

A haul is one skip, and usually has a ticket of its own. The weighbridge may class its waste
otherwise than the service does.
"""

from collections.abc import Callable, Collection, Sequence

from aso.work.weighings.loads import Loaded
from aso.work.weighings.models import Weighing


def tickets_of_hauls(
    hauls: Sequence[Loaded],
    tickets_in_order: Sequence[Weighing],
    with_bins: Collection[Weighing],
    could_carry: Callable[[Loaded, Weighing], bool],
) -> dict[int, Weighing]:
    """By the haul's id. `with_bins` are the tickets that cover other pickups."""
    hauls = sorted(hauls, key=lambda haul: (haul.at, haul.id))
    # Tickets with no skip loaded between them are one visit to the weighbridge.
    visits: dict[tuple[int, ...], list[Weighing]] = {}
    by_id = {haul.id: haul for haul in hauls}
    for ticket in tickets_in_order:
        loaded_ids = tuple(haul.id for haul in hauls if could_carry(haul, ticket))
        visits.setdefault(loaded_ids, []).append(ticket)

    found: dict[int, Weighing] = {}
    for loaded_ids, tickets in visits.items():
        aboard = [by_id[id] for id in loaded_ids if id not in found]
        found |= _pair(aboard, tickets, with_bins)
    return found


def _pair(
    aboard: Sequence[Loaded], tickets: Sequence[Weighing], with_bins: Collection[Weighing]
) -> dict[int, Weighing]:
    pairs = {}
    unused = list(tickets)
    for haul in aboard:
        own = next((ticket for ticket in unused if ticket.is_for(haul.waste_code)), None)
        if own:
            pairs[haul.id] = own
            unused.remove(own)

    # A ticket that fits nothing else is of a skip whose waste was classed differently. One
    # without a driver could be any truck's.
    spare = [ticket for ticket in unused if ticket.driver_id and ticket not in with_bins]
    for haul in aboard:
        if haul.id in pairs:
            continue
        of_its_code = [ticket for ticket in tickets if ticket.is_for(haul.waste_code)]
        if spare:
            pairs[haul.id] = spare.pop(0)
        elif of_its_code:
            # Two skips crossed the weighbridge together.
            pairs[haul.id] = of_its_code[-1]
    return pairs
