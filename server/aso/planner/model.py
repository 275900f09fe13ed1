"""A day's problem and its plan, in plain numbers.

Times are seconds after midnight, and nodes index `seconds`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

UNLIMITED = 10**9
# Between nodes that no road joins.
NO_ROAD = 10**7


class LeftReason(StrEnum):
    """Why a plan leaves a task out."""

    NO_VEHICLE = "noVehicle"
    NO_SITE = "noSite"
    TOO_BIG = "tooBig"
    OUT_OF_HOURS = "outOfHours"
    NO_ROOM = "noRoom"


@dataclass(frozen=True)
class Task:
    """What one truck collects at one stop."""

    node: int
    seconds: int = 0
    kg: int = 0
    litres: int = 0
    services: frozenset[int] = frozenset()
    opens: int = 0
    closes: int = UNLIMITED
    is_express: bool = False
    pinned_to: int | None = None


@dataclass(frozen=True)
class Site:
    node: int
    seconds: int = 0
    # None takes everything.
    services: frozenset[int] | None = None
    opens: int = 0
    closes: int = UNLIMITED


@dataclass(frozen=True)
class Truck:
    start: int
    end: int
    leaves: int = 0
    back_by: int = UNLIMITED
    max_kg: int = UNLIMITED
    # Of loose waste: the body's volume times its compaction.
    max_litres: int = UNLIMITED
    services: frozenset[int] = frozenset()
    # The break comes before the first stop that the truck would set off for after this time.
    break_after: int = UNLIMITED
    break_seconds: int = 0
    # What it has behind it today.
    kg: int = 0
    litres: int = 0
    worked: int = 0
    aboard: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Problem:
    seconds: NDArray[np.int32]
    tasks: Sequence[Task]
    trucks: Sequence[Truck]
    # Without any, a truck takes one load back to its yard.
    sites: Sequence[Site] = ()


@dataclass(frozen=True)
class Visit:
    """A task, an unloading at a site, or with neither the end of the route."""

    node: int
    starts: int
    leaves: int
    task: int | None = None
    site: int | None = None
    # Taken before setting off for here.
    break_seconds: int = 0


@dataclass
class Plan:
    routes: list[list[Visit]]
    # Each task that is left, and why.
    left: dict[int, LeftReason] = field(default_factory=dict)
