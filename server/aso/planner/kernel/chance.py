"""Random numbers by Marsaglia's xorshift, whose whole state is one number of the search.

NumPy's generators need the reference counting that the search is compiled without.
"""

from aso.planner.hot import hot
from aso.planner.kernel.records import Numbers, Search

_BITS = 2**32 - 1


@hot
def _next(s: Search) -> int:
    state = int(s.random[0])
    state ^= (state << 13) & _BITS
    state ^= state >> 17
    state ^= (state << 5) & _BITS
    s.random[0] = state
    return state


@hot
def fraction(s: Search) -> float:
    """Above 0 and below 1."""
    return _next(s) / (_BITS + 1)


@hot
def chance(s: Search, probability: float) -> bool:
    return fraction(s) < probability


@hot
def below(s: Search, limit: int) -> int:
    return (_next(s) * int(limit)) >> 32


@hot
def one_of(s: Search, items: Numbers) -> int:
    return int(items[below(s, len(items))])
