"""The skips on a truck that is under way, going by the stops behind it."""

from collections import Counter
from collections.abc import Callable

from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.drafts import StopDraft
from aso.dispatch.routes.models import SkipMoves, StopKind
from aso.planner.model import NO_CARGO, Cargo, Slots, Task
from aso.planner.skips.cargo import room_for_empties, tipped, with_waste_of, without_empty
from aso.work.pickups.models import Pickup, PickupState, SkipAction


def cargo_of(crew: Crew, slots: Slots, task_of: Callable[[Pickup], Task]) -> Cargo:
    done = {pickup.id: pickup for pickup in crew.pickups if pickup.state == PickupState.DONE}
    cargo = NO_CARGO
    for stop in crew.progress.stops:
        if stop.kind == StopKind.PICKUP:
            # Whatever was owed went back before the truck came here.
            cargo = cargo._replace(owed=())
            for pickup in (done[id] for id in stop.pickup_ids if id in done):
                cargo = _possible(_after_job(cargo, task_of(pickup)), slots)
        elif stop.kind == StopKind.DISPOSAL:
            cargo = _after_site(cargo, crew, stop)
        elif stop.kind == StopKind.YARD and stop.skips:
            cargo = _possible(_after_yard(cargo, stop.skips), slots)
    if not any(pickup.skip_action != SkipAction.DELIVER for pickup in crew.progress.aboard):
        # Tickets tell of a tipping that the route does not.
        cargo = tipped(cargo, lambda full: True)
    return cargo


def _after_job(cargo: Cargo, task: Task) -> Cargo:
    if task.skip and task.skip.brings and task.skip.size in cargo.empties:
        cargo = without_empty(cargo, task.skip.size)
    return with_waste_of(task, cargo) if task.has_waste else cargo


def _after_site(cargo: Cargo, crew: Crew, stop: StopDraft) -> Cargo:
    site = crew.fleet.depots.get(stop.depot_id or 0)
    taken = site.service_ids if site else []
    return tipped(cargo, lambda full: not taken or full.services.issubset(taken))


def _after_yard(cargo: Cargo, moves: SkipMoves) -> Cargo:
    empties = Counter(cargo.empties) - Counter(moves.unloaded) + Counter(moves.loaded)
    return cargo._replace(empties=tuple(sorted(empties.elements())))


def _possible(cargo: Cargo, slots: Slots) -> Cargo:
    """A driver who left the route has got rid of what cannot be aboard with the latest skips."""
    cargo = cargo._replace(fulls=cargo.fulls[-slots.full :])
    while cargo.empties and room_for_empties(slots, cargo) < 0:
        cargo = cargo._replace(empties=cargo.empties[1:])
    return cargo
