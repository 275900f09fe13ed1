"""What the search works on: arrays of records, each described by a class.

The classes are never instantiated. They give an array its layout, and the code its types.
"""

from typing import Any, NamedTuple, Protocol, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from aso.planner.hot import hot, pasted
from aso.planner.legs import Legs

R = TypeVar("R")
Numbers = NDArray[np.int32]

NONE = -1
# In place of a stop's truck: its task is left out of the plan.
LEFT = -1
# In place of a stop's truck: it is in the hand, not needed, or another core's.
OFF = -2


class Errand:
    """What a stop is for. The tasks come first, then the sites, then each truck's start and end."""

    node: int
    seconds: int
    kg: int
    litres: int
    units: int
    opens: int
    closes: int
    shut_from: int
    shut_to: int
    urgent_from: int
    # The column of `Search.carries` and `Search.accepts`.
    kind: int
    # For a site or a truck's end, the row of `Search.accepts`.
    site: int
    # The truck that has it in the given plan, or NONE.
    home: int
    # What leaving it out costs.
    penalty: int
    is_divisible: int
    first_pattern: int
    pattern_count: int
    # How far it is from where its trucks start and unload.
    remoteness: int
    # The seconds by which a step around it may worsen the plan, in hundredths, at full heat.
    heat: int


class Choice:
    """A pattern of days."""

    # One bit for each.
    days: int
    moves: int
    cost: int


class Stop:
    """A link in a route's chain.

    A trip is the stops of one load. It ends in its closer: an unloading, or the route's end.
    Task t on day d has the stop `t * days + d`. Unloadings and further loads come from the spares.
    """

    prev: int
    next: int
    truck: int
    # Its closer. A closer is its own.
    trip: int
    node: int
    # The leg to the next stop.
    onward: int
    # For a closer, the whole load of its trip.
    load_kg: int
    load_litres: int
    # For a closer, the stop before its trip.
    opener: int
    errand: int
    # What is collected here. For a route's start, what is aboard.
    units: int
    kg: int
    litres: int
    seconds: int
    # The task's next load that day, or NONE.
    sibling: int
    is_touched: int


class Route:
    """A truck, and the sums of its chain."""

    max_kg: int
    max_litres: int
    start: int
    end: int
    day: int
    leaves: int
    back_by: int
    break_seconds: int
    break_from: int
    break_due: int
    break_by: int
    worked: int
    # The working time that is fair. With 0, any is.
    fair_share: int
    # Its seconds of driving, collecting and unloading.
    busy: int
    cost: int
    # The part of `cost` that is for straying from its fair share.
    strain: int
    # With fair shares, when it is back if waiting makes that later than its work alone. Else 0.
    back_after_waiting: int
    express_count: int
    # No stop opens after the first, or closes before the second.
    last_opening: int
    first_closing: int
    # Whether its stops' `Times` are current.
    is_timed: int
    is_touched: int


class Times:
    """When a stop can start, for a driver who has yet to take the break and for one who has."""

    earliest_tired: int
    earliest_rested: int
    latest_tired: int
    latest_rested: int


class Tally:
    cost: int
    # The strain of the trucks that have too little work.
    shortfall: int
    # The first unused stop. The others follow by `next`.
    spare: int
    best_cost: int
    steps_since_best: int


class Row:
    """One stop of a plan that is written out, truck by truck in the order of driving."""

    truck: int
    errand: int
    units: int


class Table(Protocol[R]):
    def __getitem__(self, index: int) -> R: ...
    def __setitem__(self, index: int, record: R) -> None: ...
    def __len__(self) -> int: ...


class Search(NamedTuple):
    legs: Legs
    errands: Table[Errand]
    patterns: Table[Choice]
    # By truck and kind.
    carries: NDArray[np.bool_]
    # By site and kind. The last row is the yard, which takes a load only if there is no site.
    accepts: NDArray[np.bool_]
    # For each task, the nearest that may share a truck with it. NONE fills a short row.
    neighbours: Numbers
    task_count: int
    site_count: int
    days: int
    # For taking a task from its truck in the given plan.
    move_cost: int
    # Whether any task costs more on one truck than on another, or any truck has a fair share.
    has_preferences: bool
    has_express: bool

    # The rest is one core's own. A step changes the first three, and then copies what it has
    # touched to the kept ones or back from them.
    stops: Table[Stop]
    routes: Table[Route]
    # The present tally, and the kept one.
    tallies: Table[Tally]
    kept_stops: Table[Stop]
    kept_routes: Table[Route]
    times: Table[Times]
    best: Table[Row]
    # The trucks that it plans, and the tasks around which it ruins.
    fleet: Numbers
    seeds: Numbers
    # Lists, each with its length in front.
    touched_stops: Numbers
    touched_routes: Numbers
    # The tasks that are to be put back.
    hand: Numbers
    # The stops behind which something was taken out.
    cuts: Numbers
    # The stops behind which a gap is worth a look.
    candidates: Numbers
    # For each day, the best `Gap` of the task that is being put back.
    gaps: NDArray[np.int64]
    random: NDArray[np.int64]


def new_table(record: type[R], length: int, number: type[np.integer] = np.int32) -> Table[R]:
    fields = [(name, number) for name in record.__annotations__]
    return cast(Table[R], np.zeros(length, np.dtype((np.record, fields))))


def columns(table: Table[R]) -> NDArray[Any]:
    """The same array, for work on whole fields."""
    return cast(NDArray[Any], table)


def new_list(longest: int) -> Numbers:
    return np.zeros(longest + 1, np.int32)


@hot
def push(items: Numbers, item: int) -> None:
    items[0] += 1
    items[items[0]] = item


@pasted
def listed(items: Numbers) -> Numbers:
    return items[1 : items[0] + 1]


@hot
def clear(items: Numbers) -> None:
    items[0] = 0
