"""Quick estimates, without a search, of what one more stop means for a crew."""

from collections.abc import Sequence

from aso.dispatch.routes.day_problem import DayProblem
from aso.planner.driving import Drive, cheapest_gap
from aso.work.pickups.models import Pickup


def can_make(day: DayProblem, crew_index: int, task_index: int) -> bool:
    """Whether the stop alone fits that crew's vehicle and shift."""
    drive = Drive.start(day.problem, day.trucks[crew_index])
    return drive.collect(task_index).finish().is_valid


def path_ahead(day: DayProblem, crew_index: int, pickups: Sequence[Pickup]) -> list[int]:
    """The nodes that a crew has yet to pass, in its stored order, with the rest fitted in."""
    positions = day.crews[crew_index].route.stop_positions()
    routed = set()
    unrouted = set()
    for pickup in pickups:
        if pickup.id in day.unroutable:
            continue
        if pickup.id in positions:
            routed.add((positions[pickup.id], day.node_of(pickup)))
        else:
            unrouted.add(day.node_of(pickup))

    truck = day.trucks[crew_index]
    path = [truck.start, *(node for _, node in sorted(routed)), truck.end]
    for node in sorted(unrouted):
        _, index_before = cheapest_gap(day.problem, path, node)
        path.insert(index_before + 1, node)
    return path
