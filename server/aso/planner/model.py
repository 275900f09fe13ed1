"""A problem and its plan, in plain numbers.

Times are seconds after the midnight that begins the day, and may run past the next one. Nodes are
those of `legs`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from aso.planner.legs import Legs

UNLIMITED = 10**9
# Between nodes that no road joins.
NO_ROAD = 10**7
# An express stop that opens this long after a truck sets off is not worth waiting for.
LONGEST_WAIT_FOR_EXPRESS = 1800
# A task that would take more is too big.
MOST_LOADS = 100
# In place of a skip's size, for waste that is in none.
LOOSE = 0
# A skip truck also collects loose waste, but at no more stops than this.
MOST_LOOSE_ON_SKIP_TRUCKS = 25


class LeftReason(StrEnum):
    """Why a plan leaves a task out."""

    NO_VEHICLE = "noVehicle"
    NO_SITE = "noSite"
    TOO_BIG = "tooBig"
    OUT_OF_HOURS = "outOfHours"
    NO_ROOM = "noRoom"


@dataclass(frozen=True, kw_only=True)
class Hours:
    """When a visit may start."""

    opens: int = 0
    closes: int = UNLIMITED
    # It is shut between these two, as a window over midnight is by day.
    shut_from: int = 0
    shut_to: int = 0

    @property
    def is_limited(self) -> bool:
        return bool(self.opens or self.closes != UNLIMITED or self.shut_to)


@dataclass(frozen=True, kw_only=True)
class SkipHome(Hours):
    """Where a skip goes back to once it is tipped."""

    node: int
    seconds: int
    # The caller's number for the job.
    job: int


class SkipJob(NamedTuple):
    # In litres. Empty skips of one size stand for each other.
    size: int
    # It sets down an empty skip, takes a full one, or both.
    brings: bool
    takes: bool
    home: SkipHome | None = None


class Slots(NamedTuple):
    """How many full skips a truck carries, or else how many empty ones."""

    full: int
    empty: int


class Full(NamedTuple):
    """A full skip, or all the loose waste on a skip truck."""

    size: int
    services: frozenset[int]
    kg: int
    litres: int = 0
    home: SkipHome | None = None


class Cargo(NamedTuple):
    # Their sizes, in order.
    empties: tuple[int, ...] = ()
    fulls: tuple[Full, ...] = ()
    # Those that are tipped, and have yet to go back.
    owed: tuple[Full, ...] = ()


NO_CARGO = Cargo()


class Pattern(NamedTuple):
    """Days on which a task may be done, once on each."""

    days: frozenset[int]
    # How many contracts it would take from their present days.
    moves: int = 0


ONLY_DAY = (Pattern(frozenset([0])),)


@dataclass(frozen=True)
class Task(Hours):
    """What one truck collects at one place."""

    node: int
    seconds: int = 0
    kg: int = 0
    litres: int = 0
    services: frozenset[int] = frozenset()
    is_express: bool = False
    pinned_to: int | None = None
    # Its equal parts, such as bins. A truck that cannot hold them all takes them in several loads.
    units: int = 1
    # The search chooses one of them.
    patterns: Sequence[Pattern] = ONLY_DAY
    skip: SkipJob | None = None

    @property
    def has_waste(self) -> bool:
        return self.skip is None or self.skip.takes

    @property
    def urgent_from(self) -> int:
        """It comes first on the route of a truck that sets off at this time or later."""
        return self.opens - LONGEST_WAIT_FOR_EXPRESS if self.is_express else UNLIMITED


@dataclass(frozen=True)
class Site(Hours):
    node: int
    seconds: int = 0
    # None takes everything.
    services: frozenset[int] | None = None


@dataclass(frozen=True)
class Truck:
    """A truck on one day."""

    start: int
    end: int
    leaves: int = 0
    back_by: int = UNLIMITED
    max_kg: int = UNLIMITED
    # Of loose waste: the body's volume times its compaction.
    max_litres: int = UNLIMITED
    services: frozenset[int] = frozenset()
    # A truck that is out past `break_due` takes a break between two visits. It starts no sooner
    # than `break_from`, and before any visit that starts after `break_by`.
    break_seconds: int = 0
    break_from: int = 0
    break_due: int = UNLIMITED
    break_by: int = UNLIMITED
    # What it has behind it today.
    kg: int = 0
    litres: int = 0
    worked: int = 0
    aboard: frozenset[int] = frozenset()
    day: int = 0
    # A truck with slots works with skips, and its load is `cargo`.
    slots: Slots | None = None
    cargo: Cargo = NO_CARGO

    @property
    def is_loaded(self) -> bool:
        return bool(self.kg or self.litres or self.aboard)


@dataclass(frozen=True)
class Problem:
    legs: Legs
    tasks: Sequence[Task]
    trucks: Sequence[Truck]
    # Without any, a truck takes one load back to its yard.
    sites: Sequence[Site] = ()
    # Where empty skips of any size are had and left. A skip truck needs one.
    yards: Sequence[Site] = ()


class Collect(NamedTuple):
    task: int
    units: int


class Unload(NamedTuple):
    site: int


class Restock(NamedTuple):
    yard: int
    # The sizes of the empty skips that it takes on, and of those that it sets down.
    loads: tuple[int, ...] = ()
    leaves: tuple[int, ...] = ()


class BringBack(NamedTuple):
    home: SkipHome
    size: int


Step = Collect | Unload | Restock | BringBack


@dataclass(frozen=True, kw_only=True)
class Wishes:
    # Whether trucks that share work get equal working times.
    is_fair: bool = False
    # For each truck, the steps of a plan to start from. They may break rules, or lack tasks.
    given: Sequence[Sequence[Step]] = ()
    # The seconds of driving that it must save to take a task from its truck in that plan. With
    # several days, it is for each of a pattern's moves instead.
    move_cost: int = 0
    # The most moves that the chosen patterns may add up to.
    most_moves: int | None = None


@dataclass(frozen=True)
class Visit:
    """A task, an unloading at a site, an errand with skips, or else the end of the route."""

    node: int
    starts: int
    leaves: int
    task: int | None = None
    # How many of the task's units it collects.
    units: int = 0
    site: int | None = None
    # Taken on the way here, or while waiting to start.
    break_seconds: int = 0
    errand: Restock | BringBack | None = None


@dataclass
class Plan:
    routes: list[list[Visit]]
    # Each task that is left, and why.
    left: dict[int, LeftReason] = field(default_factory=dict)


def where_of(problem: Problem, errand: Restock | BringBack) -> Site | SkipHome:
    return problem.yards[errand.yard] if isinstance(errand, Restock) else errand.home


def steps_of(plan: Plan) -> list[list[Step]]:
    """For each truck."""
    routes: list[list[Step]] = [[] for _ in plan.routes]
    for steps, visits in zip(routes, plan.routes, strict=True):
        for visit in visits:
            if visit.task is not None:
                steps.append(Collect(visit.task, visit.units))
            elif visit.site is not None:
                steps.append(Unload(visit.site))
            elif visit.errand:
                steps.append(visit.errand)
    return routes


def tasks_in(steps: Sequence[Step]) -> list[int]:
    """Each once, in their order."""
    return list(dict.fromkeys(step.task for step in steps if isinstance(step, Collect)))
