"""Marks the functions that Numba compiles.

They stay plain Python, so importing them costs nothing, and the rest of the planner calls the same
rules as the search. `jit.py` hands them to Numba. They may not allocate, raise or call a
function that is not marked.
"""

from collections.abc import Callable
from typing import TypeVar

F = TypeVar("F", bound=Callable[..., object])

# Each function, with its options for Numba.
MARKED: dict[Callable[..., object], dict[str, object]] = {}


def hot(function: F) -> F:
    """Inlined wherever it is called."""
    MARKED[function] = {"forceinline": True}
    return function


def warm(function: F) -> F:
    """Compiled once and called, since it is long or rarely runs."""
    MARKED[function] = {}
    return function


def pasted(function: F) -> F:
    """Copied into its callers before they are compiled, as one that gives a slice has to be."""
    MARKED[function] = {"inline": "always"}
    return function
