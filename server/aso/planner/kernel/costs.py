"""What a plan costs beside its driving, in seconds of driving."""

from aso.planner.hot import hot
from aso.planner.kernel.records import NONE, Errand, Route, Search
from aso.planner.legs import leg
from aso.planner.rules import return_with_break

# So that a truck does not unload once more to save a few seconds.
_SECONDS_OF_UNLOADING_FOR_ONE = 10
# For each second by which a truck would reach an express stop later.
_HASTE = 2
# For each two express stops on one truck, since the second waits about 15 minutes for the first.
QUEUEING = _HASTE * 900
# A truck may stray this far from its fair share for nothing.
FAIR_MARGIN = 0.03
LEAST_FAIR_MARGIN = 60
# For each second beyond the margin. Were the first 1, a truck would drive about to fill its day.
STRAIN_UNDER = 0.8
_STRAIN_OVER = 2.0


@hot
def unloading_cost(route: Route, seconds: int) -> int:
    # With fair shares it counts in full, or a truck would unload to fill its day.
    return seconds if route.fair_share else seconds // _SECONDS_OF_UNLOADING_FOR_ONE


@hot
def is_express(s: Search, errand: Errand) -> bool:
    return s.has_express and errand.urgent_from < errand.opens


@hot
def fee(s: Search, errand: Errand, truck: int) -> int:
    """What a task costs on this truck, wherever on its route."""
    cost = 0
    if errand.home != NONE and errand.home != truck:
        cost += s.move_cost
    if is_express(s, errand):
        route = s.routes[truck]
        arrival = route.leaves + leg(s.legs, s.stops[route.start].node, errand.node)
        cost += _HASTE * max(arrival - errand.opens, 0)
    return cost


@hot
def _working_time(route: Route, busy: int) -> int:
    back = max(return_with_break(route, route.leaves + busy), route.back_after_waiting)
    return route.worked + back - route.leaves


@hot
def strain(route: Route, busy: int) -> int:
    """For straying from its fair share. It is negative for a truck with too little work."""
    if route.fair_share == 0:
        return 0
    margin = max(FAIR_MARGIN * route.fair_share, LEAST_FAIR_MARGIN)
    excess = _working_time(route, busy) - route.fair_share
    if excess > margin:
        beyond = excess - margin
        # It steepens, so that trucks which are all over their share still even out.
        return int(_STRAIN_OVER * beyond * (1 + min(beyond / route.fair_share, 2)))
    if excess < -margin:
        return int(STRAIN_UNDER * (excess + margin))
    return 0
