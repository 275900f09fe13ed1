"""Sharing one driver's pickups out among several others."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date

from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.day_problem import DayProblem
from aso.dispatch.routes.searching import kernel
from aso.dispatch.routes.unloadings import stored_steps
from aso.foundation.core.problems import invalid
from aso.planner.effort import Effort
from aso.planner.model import Wishes, tasks_in
from aso.planner.planning import search_steps
from aso.planner.reasons import can_do_alone
from aso.work.pickups.models import Pickup

_EFFORT = Effort(seconds=0.15, cores=1)


def split_among(
    pickups: Sequence[Pickup], driver_ids: Sequence[int], when: date
) -> dict[int, list[int]]:
    """The pickups' ids by driver, as a short search for even days shares them out.

    What fits in nobody's day goes in turns to those who may carry it.
    """
    crews = Crew.of_each(driver_ids, when)
    pinned = {pickup.id: index for index, crew in enumerate(crews) for pickup in crew.open_pickups}
    own_work = [pickup for crew in crews for pickup in crew.open_pickups]
    day = DayProblem(crews, [*pickups, *own_work], pinned=pinned)
    problem = day.problem
    wishes = Wishes(is_fair=True, given=[stored_steps(day, crew) for crew in crews])
    crew_of_task = {}
    for index, steps in enumerate(search_steps(problem, kernel(problem), _EFFORT, wishes)):
        crew_of_task.update(dict.fromkeys(tasks_in(steps), index))

    shares: dict[int, list[int]] = defaultdict(list)
    for pickup in pickups:
        able = _able_to_carry(crews, [pickup.service_id])
        for task in day.tasks_of([pickup.id]):
            on_shift = [index for index in able if can_do_alone(problem, day.trucks[index], task)]
            able = [crew_of_task[task]] if task in crew_of_task else on_shift or able
        least_given = min(able, key=lambda index: len(shares.get(driver_ids[index], ())))
        crew_of_task.update(dict.fromkeys(day.tasks_of([pickup.id]), least_given))
        shares[driver_ids[least_given]].append(pickup.id)
    return shares


def _able_to_carry(crews: Sequence[Crew], service_ids: Collection[int]) -> list[int]:
    indexes = [index for index, crew in enumerate(crews) if crew.equipment.may_carry(service_ids)]
    if not indexes:
        raise invalid("toDriverIds", "cannotCarry")
    return indexes
