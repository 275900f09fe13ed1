"""The working time that is fair for each truck, given how much work a plan has."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from aso.planner.kernel.costs import FAIR_MARGIN, LEAST_FAIR_MARGIN
from aso.planner.kernel.records import Numbers, Route, Table
from aso.planner.model import Truck
from aso.planner.rules import return_with_break


def fair_shares(
    trucks: Sequence[Truck],
    routes: Table[Route],
    fleet: Numbers,
    part_of_truck: Numbers,
    is_settling: bool,
) -> NDArray[np.int64]:
    """0 for a truck that has nobody to share with.

    Trucks that share work aim at one level. The work may not let all kinds of them reach it, so
    once the plan `is_settling`, like trucks even out among themselves.
    """
    hours = np.zeros(len(trucks), np.int64)
    parts: dict[tuple[int, int], list[int]] = defaultdict(list)
    for number in fleet.tolist():
        route = routes[number]
        # Without waiting, which is no work for others to match.
        hours[number] = (
            route.worked + return_with_break(route, route.leaves + route.busy) - route.leaves
        )
        parts[part_of_truck[number], trucks[number].day].append(number)
    least = np.array([truck.worked for truck in trucks])
    most = np.array([truck.worked + truck.back_by - truck.leaves for truck in trucks])

    shares = np.zeros(len(trucks), np.int64)
    for part in parts.values():
        if len(part) < 2:
            continue
        level = _level(hours[part].sum(), least[part], most[part])
        shares[part] = level
        for alike in _alike(trucks, part) if is_settling else ():
            own_level = _level(hours[alike].sum(), least[alike], most[alike])
            reach = 1.5 * max(FAIR_MARGIN * own_level, LEAST_FAIR_MARGIN)
            shares[alike] = np.clip(level, own_level - reach, own_level + reach)
        shares[part] = np.clip(shares[part], least[part], most[part]).clip(min=1)
    return shares


def _alike(trucks: Sequence[Truck], numbers: Sequence[int]) -> list[list[int]]:
    groups = defaultdict(list)
    for number in numbers:
        groups[trucks[number].services].append(number)
    return [group for group in groups.values() if len(group) > 1]


def _level(total: int, least: NDArray[np.int64], most: NDArray[np.int64]) -> int:
    """To which everyone's day fills, counting what they have done and when they must stop."""
    low, high = 0, int(total)
    while high - low > 1:
        middle = (low + high) // 2
        if np.clip(middle, least, most).sum() < total:
            low = middle
        else:
            high = middle
    return high
