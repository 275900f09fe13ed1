"""The seconds of driving between any two nodes, in one of three forms.

- A whole table, for a day of moderate size.
- Straight lines, worked out from coordinates.
- Cells, for a large day on roads. Nodes are grouped into cells, each with a hub. Legs into nearby
  cells are known, and any other goes through a hub, so it is never shorter than the real way.

The memory of the last two grows with the number of nodes, and not with its square.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aso.planner.hot import hot, warm

NOT_NEAR = -1
_NO_NUMBERS = np.zeros((0, 0), np.int32)


class Legs(NamedTuple):
    """Made by the three functions below, which give its arrays the types that are compiled for."""

    # A row for each node: the whole table, or else the legs into nearby cells.
    known: NDArray[np.int32]
    # For each node x, y and z in seconds, and a 1. A node with a 0 is no distance from anywhere.
    points: NDArray[np.float64]
    # For each node its cell, and its rank in that cell.
    cells: NDArray[np.int32]
    # From cell to cell: the column of `known` at which the second cell starts, or NOT_NEAR.
    columns: NDArray[np.int32]
    # For each node and cell, the leg to the cell's hub, and the leg from it.
    hubs: NDArray[np.int32]


def whole_table(seconds: NDArray[np.integer]) -> Legs:
    return straight_lines(np.zeros((0, 4)))._replace(known=_numbers(seconds))


def straight_lines(points: NDArray[np.float64]) -> Legs:
    return Legs(
        known=_NO_NUMBERS,
        points=np.require(points, np.float64, ["C", "W"]),
        cells=_NO_NUMBERS,
        columns=_NO_NUMBERS,
        hubs=np.zeros((0, 0, 2), np.int32),
    )


def in_cells(
    points: NDArray[np.float64],
    known: NDArray[np.integer],
    cells: NDArray[np.integer],
    columns: NDArray[np.integer],
    hubs: NDArray[np.integer],
) -> Legs:
    return straight_lines(points)._replace(
        known=_numbers(known), cells=_numbers(cells), columns=_numbers(columns), hubs=_numbers(hubs)
    )


def _numbers(array: NDArray[np.integer]) -> NDArray[np.int32]:
    return np.require(array, np.int32, ["C", "W"]).view(np.ndarray)


@hot
def leg(legs: Legs, start: int, end: int) -> int:
    if len(legs.points) == 0:
        return int(legs.known[start, end])
    if len(legs.cells) == 0:
        return straight_leg(legs, start, end)
    return _leg_by_cells(legs, start, end)


@hot
def nearness(legs: Legs, one: int, other: int) -> int:
    """The shorter of the two legs, since along a one-way road the way back says nothing."""
    if len(legs.points) and not len(legs.cells):
        return straight_leg(legs, one, other)
    if len(legs.cells) and legs.columns[legs.cells[one, 0], legs.cells[other, 0]] == NOT_NEAR:
        # Far quicker to work out than the ways through the hubs.
        return straight_leg(legs, one, other)
    return min(leg(legs, one, other), leg(legs, other, one))


@hot
def straight_leg(legs: Legs, start: int, end: int) -> int:
    x = legs.points[start, 0] - legs.points[end, 0]
    y = legs.points[start, 1] - legs.points[end, 1]
    z = legs.points[start, 2] - legs.points[end, 2]
    is_somewhere = legs.points[start, 3] * legs.points[end, 3]
    return int(math.sqrt(x * x + y * y + z * z) * is_somewhere + 0.5)


@warm
def _leg_by_cells(legs: Legs, start: int, end: int) -> int:
    start_cell = legs.cells[start, 0]
    end_cell = legs.cells[end, 0]
    column = legs.columns[start_cell, end_cell]
    if column != NOT_NEAR:
        return int(legs.known[start, column + legs.cells[end, 1]])
    by_first_hub = legs.hubs[start, start_cell, 0] + legs.hubs[end, start_cell, 1]
    by_second_hub = legs.hubs[start, end_cell, 0] + legs.hubs[end, end_cell, 1]
    return int(min(by_first_hub, by_second_hub))
