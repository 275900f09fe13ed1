"""The ways from one job to the next: by a site to tip, a customer to bring back to, or a yard.

A truck's load at a yard is not chosen there. It leaves with a number of *spares*, as many as it has
room for all the way, and a job that needs an empty skip turns a spare into one of its size.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from aso.planner.legs import leg
from aso.planner.model import (
    BringBack,
    Cargo,
    Collect,
    Full,
    Hours,
    Problem,
    Restock,
    Site,
    Step,
    Unload,
)
from aso.planner.rules import takes
from aso.planner.skips.cargo import (
    Body,
    is_too_heavy,
    room_for_empties,
    tipped,
    with_waste_of,
    without_empty,
)

# As in the search for bins.
_WEIGHT_OF_STAYS = 0.1
# Only the nearest are tried.
_MOST_SITES = 5
_MOST_YARDS = 3
# Beside the cheapest way, those by other sites, which may be open when its own are not.
_MOST_ALTERNATIVES = 4


class State(NamedTuple):
    node: int
    cargo: Cargo
    spares: int = 0


class Call(NamedTuple):
    step: Step
    hours: Hours
    driving: int
    stay: int


class _Errands(NamedTuple):
    """Calls in a row that are no jobs, and where they leave the truck."""

    calls: tuple[Call, ...]
    state: State
    cost: float


class Way(NamedTuple):
    cost: float
    calls: tuple[Call, ...]
    # The number of the state that it ends in.
    state: int
    # The size that it turns a spare into.
    from_yard: int | None = None


class Ways:
    """For all trucks of one body. States go by numbers, which are quicker to look up."""

    def __init__(self, problem: Problem, body: Body) -> None:
        self._problem = problem
        self._body = body
        self._states: list[State] = []
        self.number_of = cache(self._add_state)
        self.to_task = cache(self._to_task)
        self.to_end = cache(self._to_end)
        self.usual_state_after = cache(self._usual_state_after)
        self._errands_from = cache(self._list_errands)
        self._leg = cache(lambda start, end: leg(problem.legs, start, end))

    def _add_state(self, state: State) -> int:
        self._states.append(state)
        return len(self._states) - 1

    def _usual_state_after(self, task: int) -> int:
        """Of a truck that came there straight from a yard."""
        fresh = State(self._problem.tasks[task].node, Cargo(), self._body.slots.empty)
        return self.to_task(self.number_of(fresh), task)[0].state

    def _to_task(self, start: int, index: int) -> list[Way]:
        """The cheapest first. There is always one."""
        task = self._problem.tasks[index]
        ways = []
        for errands in self._errands_from(start):
            done = self._after_task(errands.state, index)
            if done:
                state, from_yard = done
                driving = self._leg(errands.state.node, task.node)
                calls = (
                    *errands.calls,
                    Call(Collect(index, task.units), task, driving, task.seconds),
                )
                ways.append(Way(errands.cost + driving, calls, self.number_of(state), from_yard))
        return _worth_trying(ways)

    def _to_end(self, start: int, node: int) -> list[Way]:
        """Their cost includes the drive to that node, and their calls do not."""
        ways = []
        for errands in self._errands_from(start):
            if not errands.state.cargo.fulls:
                cost = errands.cost + self._leg(errands.state.node, node)
                ended = State(errands.state.node, Cargo())
                ways.append(Way(cost, errands.calls, self.number_of(ended)))
        return _worth_trying(ways)

    def drive_from(self, state: int, node: int) -> int:
        return self._leg(self._states[state].node, node)

    def _after_task(self, state: State, index: int) -> tuple[State, int | None] | None:
        """With the size that it takes from the yard. None if the truck cannot do it as it is."""
        task = self._problem.tasks[index]
        _, cargo, spares = state
        from_yard = None
        if task.skip and task.skip.brings:
            if task.skip.size in cargo.empties:
                cargo = without_empty(cargo, task.skip.size)
            elif spares:
                spares -= 1
                from_yard = task.skip.size
            else:
                return None
        if task.has_waste:
            had_waste = bool(cargo.fulls)
            cargo = with_waste_of(task, cargo)
            # One job by itself is let through, since a route may have to hold it.
            if had_waste and (is_too_heavy(self._body, cargo) or self._is_mixed_badly(cargo)):
                return None
        room = room_for_empties(self._body.slots, cargo)
        if room < 0:
            return None
        return State(task.node, cargo, min(spares, room)), from_yard

    def _is_mixed_badly(self, cargo: Cargo) -> bool:
        return bool(self._problem.sites) and self._has_no_site(cargo.fulls[-1])

    def _has_no_site(self, full: Full) -> bool:
        return not any(takes(site, full.services) for site in self._problem.sites)

    def _list_errands(self, start: int) -> list[_Errands]:
        found: dict[tuple[State, frozenset[Step]], _Errands] = {}
        for errands in self._all_from(_Errands((), self._states[start], 0)):
            key = (errands.state, _limited_steps(errands.calls))
            if key not in found or errands.cost < found[key].cost:
                found[key] = errands
        return list(found.values())

    def _all_from(self, errands: _Errands) -> Iterator[_Errands]:
        """A skip that is owed goes back before anything else."""
        _, cargo, spares = errands.state
        for full in cargo.owed:
            assert full.home
            rest = cargo._replace(owed=tuple(each for each in cargo.owed if each is not full))
            state = State(full.home.node, rest, spares)
            step = BringBack(full.home, full.size)
            yield from self._all_from(
                self._then(errands, step, full.home, full.home.seconds, state)
            )
        if cargo.owed:
            return
        yield errands
        is_from_yard = bool(errands.calls) and isinstance(errands.calls[-1].step, Restock)
        if not is_from_yard:
            for further in (*self._tippings(errands), *self._restockings(errands)):
                yield from self._all_from(further)

    def _tippings(self, errands: _Errands) -> Iterator[_Errands]:
        node, cargo, spares = errands.state
        sites = self._problem.sites
        useful = [
            number
            for number, site in enumerate(sites)
            if any(takes(site, full.services) for full in cargo.fulls)
        ]
        for number in self._nearest(node, sites, useful)[:_MOST_SITES]:
            site = sites[number]
            rest = tipped(cargo, lambda full: takes(site, full.services))  # noqa: B023
            state = State(site.node, rest, spares)
            yield self._then(errands, Unload(number), site, site.seconds, state)

    def _restockings(self, errands: _Errands) -> Iterator[_Errands]:
        """A yard also takes the waste that no site does."""
        node, cargo, spares = errands.state
        cleared = tipped(cargo, self._has_no_site)
        rest = cleared._replace(empties=())
        room = max(0, room_for_empties(self._body.slots, rest))
        if (rest, room) == (cargo, spares):
            return
        yards = self._problem.yards
        for number in self._nearest(node, yards, range(len(yards)))[:_MOST_YARDS]:
            yard = yards[number]
            step = Restock(number, leaves=cleared.empties)
            yield self._then(errands, step, yard, yard.seconds, State(yard.node, rest, room))

    def _nearest(self, node: int, depots: Sequence[Site], numbers: Sequence[int]) -> list[int]:
        return sorted(numbers, key=lambda number: self._leg(node, depots[number].node))

    def _then(
        self, errands: _Errands, step: Step, hours: Hours, stay: int, state: State
    ) -> _Errands:
        driving = self._leg(errands.state.node, state.node)
        cost = errands.cost + driving + _WEIGHT_OF_STAYS * stay
        return _Errands((*errands.calls, Call(step, hours, driving, stay)), state, cost)


def _limited_steps(calls: Sequence[Call]) -> frozenset[Step]:
    """The tippings that depend on the time of day."""
    return frozenset(
        call.step for call in calls if isinstance(call.step, Unload) and call.hours.is_limited
    )


def _worth_trying(ways: list[Way]) -> list[Way]:
    """For each state, the cheapest way, and those that need other sites to be open."""
    kept = []
    needs: dict[int, list[frozenset[Step]]] = {}
    for way in sorted(ways, key=lambda way: way.cost):
        cheaper = needs.setdefault(way.state, [])
        limited = _limited_steps(way.calls)
        if len(cheaper) <= _MOST_ALTERNATIVES and not any(each <= limited for each in cheaper):
            cheaper.append(limited)
            kept.append(way)
    return kept
