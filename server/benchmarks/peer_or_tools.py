"""The same problems in OR-Tools, with guided local search.

Its nodes are the yard, then the tasks, then optional copies of the sites: one for each unloading.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from ortools.constraint_solver import pywrapcp, routing_enums_pb2

from aso.planner.model import UNLIMITED, Problem, Site, Task
from benchmarks.instances import table_of, ways_home

Table = NDArray[np.int64]
# With more tasks, its own heuristics find no first solution with unloadings in time.
_MOST_TASKS_UNAIDED = 150


def driving_by_or_tools(problem: Problem, seconds: float, seed: int) -> int | None:
    """None if it finds no plan in time. It has one thread, and no use for the seed."""
    truck = problem.trucks[0]
    loads_needed = math.ceil(sum(task.kg for task in problem.tasks) / truck.max_kg)
    unloadings = list(problem.sites) * loads_needed
    driving, durations = _tables(problem, unloadings)

    manager = pywrapcp.RoutingIndexManager(len(driving), len(problem.trucks), 0)
    model = pywrapcp.RoutingModel(manager)
    model.SetArcCostEvaluatorOfAllVehicles(model.RegisterTransitMatrix(driving.tolist()))
    if truck.back_by < UNLIMITED:
        times = model.RegisterTransitMatrix(durations.tolist())
        has_windows = any(task.closes < UNLIMITED for task in problem.tasks)
        model.AddDimension(times, truck.back_by * has_windows, truck.back_by, True, "time")
        for node, task in enumerate(problem.tasks, start=1):
            starts = model.GetDimensionOrDie("time").CumulVar(manager.NodeToIndex(node))
            starts.SetRange(task.opens, min(task.closes, truck.back_by))
    _limit_loads(model, manager, problem, len(unloadings))

    parameters = _search_parameters(seconds, has_unloadings=bool(unloadings))
    if unloadings and len(problem.tasks) > _MOST_TASKS_UNAIDED:
        model.CloseModelWithParameters(parameters)
        routes = [
            [manager.NodeToIndex(node) for node in route]
            for route in _nearest_neighbour_routes(problem, durations)
        ]
        first = model.ReadAssignmentFromRoutes(routes, True)
        solution = model.SolveFromAssignmentWithParameters(first, parameters)
    else:
        solution = model.SolveWithParameters(parameters)
    return int(solution.ObjectiveValue()) if solution else None


def _tables(problem: Problem, unloadings: Sequence[Site]) -> tuple[Table, Table]:
    """The driving between nodes, and the same with the time spent at the first of them."""
    truck = problem.trucks[0]
    nodes = [truck.start]
    stays = [0]
    stops: list[Task | Site] = [*problem.tasks, *unloadings]
    for stop in stops:
        nodes.append(stop.node)
        stays.append(stop.seconds)
    seconds = table_of(problem.legs)
    driving = seconds[np.ix_(nodes, nodes)]
    durations = driving + np.array(stays)[:, None]
    tasks = slice(1, len(problem.tasks) + 1)
    driving[tasks, 0], durations[tasks, 0] = ways_home(problem, seconds)
    durations[tasks, 0] += stays[tasks]
    return driving, durations


def _limit_loads(model: Any, manager: Any, problem: Problem, unloading_count: int) -> None:
    """An unloading takes off a full load, and its slack gives back what the truck did not have."""
    max_kg = problem.trucks[0].max_kg
    changes = [0] + [task.kg for task in problem.tasks] + [-max_kg] * unloading_count
    slack = max_kg if unloading_count else 0
    model.AddDimension(model.RegisterUnaryTransitVector(changes), slack, max_kg, True, "load")
    for node in range(1, len(changes)):
        index = manager.NodeToIndex(node)
        if node <= len(problem.tasks):
            model.GetDimensionOrDie("load").SlackVar(index).SetValue(0)
        else:
            model.AddDisjunction([index], 0)


def _search_parameters(seconds: float, has_unloadings: bool) -> Any:
    strategies = routing_enums_pb2.FirstSolutionStrategy
    searches = routing_enums_pb2.LocalSearchMetaheuristic
    parameters = pywrapcp.DefaultRoutingSearchParameters()
    if has_unloadings:
        parameters.first_solution_strategy = strategies.PATH_CHEAPEST_ARC
    else:
        parameters.first_solution_strategy = strategies.SAVINGS
    parameters.local_search_metaheuristic = searches.GUIDED_LOCAL_SEARCH
    parameters.time_limit.FromMilliseconds(round(1000 * seconds))
    return parameters


def _nearest_neighbour_routes(problem: Problem, durations: Table) -> list[list[int]]:
    kg = [0] + [task.kg for task in problem.tasks]
    waiting = set(range(1, len(kg)))
    unloadings = set(range(len(kg), len(durations)))
    routes = []
    for truck in problem.trucks:
        route = [0]
        time = load = 0
        while waiting:
            from_here = durations[route[-1]]
            fitting = [node for node in waiting if load + kg[node] <= truck.max_kg]
            node = min(fitting or unloadings, key=from_here.__getitem__)
            time += from_here[node]
            if time + durations[node, 0] > truck.back_by:
                break
            route.append(node)
            if fitting:
                waiting.remove(node)
                load += kg[node]
            else:
                unloadings.remove(node)
                load = 0
        routes.append(route[1:])
    return routes
