"""Sharing one driver's pickups out among several others."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

from aso.dispatch.board.detours import can_make, path_ahead
from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.day_problem import DayProblem
from aso.foundation.core.problems import invalid
from aso.planner.driving import cheapest_gap
from aso.work.pickups.models import Pickup


class _Option(NamedTuple):
    """One crew taking one stop. The least is the best, so the fields are in order of weight."""

    cannot_make_it: bool
    has_their_share: bool
    detour: int
    crew_index: int
    position_in_path: int


def split_among(
    pickups: Sequence[Pickup], driver_ids: Sequence[int], when: date
) -> dict[int, list[int]]:
    """The pickups' ids by driver.

    Each stop goes to whoever it takes least out of their way, until they have their share.
    """
    crews = Crew.of_each(driver_ids, when)
    own_work = [pickup for crew in crews for pickup in crew.open_pickups]
    # The pin only keeps the takers' own work apart from the work that moves.
    day = DayProblem(crews, [*pickups, *own_work], pinned={pickup.id: 0 for pickup in own_work})
    moving = [index for index, task in enumerate(day.tasks) if task.pinned_to is None]
    crews_on_shift = sum(truck.leaves < truck.back_by for truck in day.trucks) or len(crews)
    fair_share = math.ceil(len(moving) / crews_on_shift)

    paths = [path_ahead(day, index, crew.open_pickups) for index, crew in enumerate(crews)]
    stops_given = [0] * len(crews)
    shares: dict[int, list[int]] = defaultdict(list)
    for task_index in moving:
        task = day.tasks[task_index]
        options = []
        for crew_index in _able_to_carry(crews, task.services):
            detour, index_before = cheapest_gap(day.problem, paths[crew_index], task.node)
            option = _Option(
                cannot_make_it=not can_make(day, crew_index, task_index),
                has_their_share=stops_given[crew_index] >= fair_share,
                detour=detour,
                crew_index=crew_index,
                position_in_path=index_before + 1,
            )
            options.append(option)
        best = min(options)
        paths[best.crew_index].insert(best.position_in_path, task.node)
        stops_given[best.crew_index] += 1
        shares[driver_ids[best.crew_index]] += [pickup.id for pickup in day.groups[task_index]]

    for pickup in pickups:
        if pickup.id in day.unroutable:
            able = _able_to_carry(crews, [pickup.service_id])
            least_busy = min(able, key=lambda crew_index: stops_given[crew_index])
            shares[driver_ids[least_busy]].append(pickup.id)
    return shares


def _able_to_carry(crews: Sequence[Crew], service_ids: Collection[int]) -> list[int]:
    indexes = [index for index, crew in enumerate(crews) if crew.equipment.may_carry(service_ids)]
    if not indexes:
        raise invalid("toDriverIds", "cannotCarry")
    return indexes
