"""Skip jobs and the trucks for them, as the planner's."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.loads import RESTOCKING_S, planned_load, seconds_to_return, size_of
from aso.dispatch.routes.times import HOUR
from aso.planner.model import MOST_LOOSE_ON_SKIP_TRUCKS, Site, SkipHome, SkipJob, Slots, Task
from aso.records.fleet.models import Vehicle
from aso.work.pickups.models import HAULS, WITH_EMPTY_SKIP, Pickup, SkipAction

# The jobs of one hire on one day share at most so much of it.
_LONGEST_DAY = 8 * HOUR
_SHORTEST_TURN = HOUR


def slots_of(vehicle: Vehicle | None) -> Slots:
    """One that does not say is taken for a hook-lift."""
    full = (vehicle and vehicle.skip_slots) or 1
    return Slots(full, empty=(vehicle and vehicle.empty_skip_slots) or full)


def _has_slots(crew: Crew) -> bool:
    vehicle = crew.equipment.vehicle
    return bool(vehicle and (vehicle.skip_slots or vehicle.empty_skip_slots))


def works_with_skips(crew: Crew, crews: Sequence[Crew], pickups: Sequence[Pickup]) -> bool:
    """On a day with these pickups for these crews. It may then take a little loose waste too."""
    open_to_it = [each for each in pickups if crew.equipment.may_carry([each.service_id])]
    if _has_slots(crew):
        rivals = [each.equipment for each in crews if not _has_slots(each)]
        loose = [
            pickup
            for pickup in open_to_it
            if not pickup.skip_action
            and not any(rival.may_carry([pickup.service_id]) for rival in rivals)
        ]
        has_jobs = any(pickup.skip_action for pickup in [*open_to_it, *crew.pickups])
        return has_jobs and len(loose) <= MOST_LOOSE_ON_SKIP_TRUCKS
    return _is_mostly_skips(open_to_it) or _is_mostly_skips(crew.pickups)


def _is_mostly_skips(pickups: Sequence[Pickup]) -> bool:
    jobs = sum(pickup.skip_action is not None for pickup in pickups)
    return jobs > 0 and len(pickups) - jobs <= min(jobs, MOST_LOOSE_ON_SKIP_TRUCKS)


def yard_at(node: int) -> Site:
    return Site(node=node, seconds=RESTOCKING_S)


def as_skip_job(task: Task, pickup: Pickup) -> Task:
    """Its size is a matter of slots, and not of the truck's volume."""
    home = None
    if pickup.skip_action == SkipAction.EMPTY:
        home = SkipHome(
            node=task.node,
            seconds=seconds_to_return(planned_load(pickup).seconds),
            job=pickup.id,
            opens=task.opens,
            closes=task.closes,
            shut_from=task.shut_from,
            shut_to=task.shut_to,
        )
    takes = pickup.skip_action in HAULS
    job = SkipJob(size_of(pickup), pickup.skip_action in WITH_EMPTY_SKIP, takes, home)
    return replace(task, skip=job, kg=task.kg if takes else 0, litres=0, units=1)


def in_turns(
    tasks: Sequence[Task], pickups: Sequence[Pickup], starts: int, ends: int
) -> list[Task]:
    """The jobs of one hire each get a part of the day, in their order, whichever trucks do them.

    A skip that is delivered and removed on one day so has time to be filled. `pickups` has one for
    each task.
    """
    by_hire: dict[int, list[int]] = defaultdict(list)
    for index, pickup in enumerate(pickups):
        if pickup.skip_hire_id:
            by_hire[pickup.skip_hire_id].append(index)

    def turn(index: int) -> tuple[bool, bool, int]:
        action = pickups[index].skip_action
        return action != SkipAction.DELIVER, action == SkipAction.REMOVE, pickups[index].id

    timed = list(tasks)
    for indexes in by_hire.values():
        first = tasks[indexes[0]]
        opens = max(starts, first.opens)
        length = min(min(ends, first.closes) - opens, _LONGEST_DAY)
        each = max(length // len(indexes), _SHORTEST_TURN)
        for rank, index in enumerate(sorted(indexes, key=turn)):
            task = tasks[index]
            if rank > 0:
                task = replace(task, opens=opens + rank * each)
            if rank < len(indexes) - 1:
                task = replace(task, closes=opens + (rank + 1) * each - task.seconds)
            timed[index] = task
    return timed
