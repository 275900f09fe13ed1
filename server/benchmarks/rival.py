"""The same problems in OR-Tools, with guided local search.

Unloadings are optional copies of the sites.
"""

import math

import numpy as np
from numpy.typing import NDArray
from ortools.constraint_solver import pywrapcp, routing_enums_pb2

from aso.planner.model import UNLIMITED, Problem


def driving_by_or_tools(problem: Problem, seconds: float) -> int:
    truck, tasks, fleet = problem.trucks[0], problem.tasks, len(problem.trucks)
    copies = list(problem.sites) * math.ceil(sum(task.kg for task in tasks) / truck.max_kg)
    nodes = [truck.start, *(task.node for task in tasks), *(site.node for site in copies)]
    driving = problem.seconds[np.ix_(nodes, nodes)].astype(np.int64)
    durations = (
        driving
        + np.array([0, *(task.seconds for task in tasks), *(site.seconds for site in copies)])[
            :, None
        ]
    )
    # As in ASO's model, the way home leads through the best site.
    for node, task in enumerate(tasks, 1) if problem.sites else ():
        via, unloading = min(
            (problem.seconds[task.node, s.node] + problem.seconds[s.node, truck.end], s.seconds)
            for s in problem.sites
        )
        driving[node, 0], durations[node, 0] = via, via + unloading + task.seconds

    manager = pywrapcp.RoutingIndexManager(len(nodes), fleet, 0)
    model = pywrapcp.RoutingModel(manager)
    model.SetArcCostEvaluatorOfAllVehicles(model.RegisterTransitMatrix(driving.tolist()))
    if truck.back_by < UNLIMITED:
        model.AddDimension(
            model.RegisterTransitMatrix(durations.tolist()), 0, truck.back_by, True, "time"
        )
    loads = model.RegisterUnaryTransitVector(
        [0, *(task.kg for task in tasks), *[-truck.max_kg] * len(copies)]
    )
    model.AddDimension(loads, truck.max_kg if copies else 0, truck.max_kg, True, "load")
    for node in range(1, len(nodes)):
        if node <= len(tasks):
            model.GetDimensionOrDie("load").SlackVar(manager.NodeToIndex(node)).SetValue(0)
        else:
            model.AddDisjunction([manager.NodeToIndex(node)], 0)

    parameters = pywrapcp.DefaultRoutingSearchParameters()
    strategies = routing_enums_pb2.FirstSolutionStrategy
    parameters.first_solution_strategy = (
        strategies.PATH_CHEAPEST_ARC if copies else strategies.SAVINGS
    )
    parameters.local_search_metaheuristic = (
        routing_enums_pb2.LocalSearchMetaheuristic.GUIDED_LOCAL_SEARCH
    )
    parameters.time_limit.FromMilliseconds(round(1000 * seconds))
    # On days this large, its own heuristics find no first solution with unloadings in time.
    if copies and len(tasks) > 150:
        model.CloseModelWithParameters(parameters)
        routes = [
            list(map(manager.NodeToIndex, route))
            for route in _nearest_neighbour_routes(problem, durations)
        ]
        solution = model.SolveFromAssignmentWithParameters(
            model.ReadAssignmentFromRoutes(routes, True), parameters
        )
    else:
        solution = model.SolveWithParameters(parameters)
    if not solution:
        raise SystemExit("OR-Tools found no solution")
    return int(solution.ObjectiveValue())


def _nearest_neighbour_routes(problem: Problem, durations: NDArray[np.int64]) -> list[list[int]]:
    kg = [0, *(task.kg for task in problem.tasks)]
    waiting, sites = set(range(1, len(kg))), set(range(len(kg), len(durations)))
    routes = []
    for truck in problem.trucks:
        route, time, load = [0], 0, 0
        while waiting:
            nearest = durations[route[-1]].__getitem__
            fitting = [node for node in waiting if load + kg[node] <= truck.max_kg]
            node = min(fitting or sites, key=nearest)
            time += nearest(node)
            if time + durations[node, 0] > truck.back_by:
                break
            route.append(node)
            (waiting if fitting else sites).remove(node)
            load = load + kg[node] if fitting else 0
        routes.append(route[1:])
    return routes
