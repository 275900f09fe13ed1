"""Dividing a large day's points into cells of neighbours. Points are rows of x, y and z."""

import math

import numpy as np
from numpy.typing import NDArray

from aso.dispatch.roads.travel import Nodes

Space = NDArray[np.float64]


def divide(space: Space, nodes: Nodes, size: int) -> list[Nodes]:
    """Into as few cells as hold `size` each, by cutting across the longest extent."""
    count = math.ceil(len(nodes) / size)
    if count <= 1:
        return [nodes] * count
    centred = space[nodes] - space[nodes].mean(axis=0)
    longest = np.linalg.eigh(centred.T @ centred).eigenvectors[:, -1]
    in_order = nodes[np.argsort(centred @ longest, kind="stable")]
    cut = len(nodes) * (count // 2) // count
    return divide(space, in_order[:cut], size) + divide(space, in_order[cut:], size)


def middle_of(space: Space, cell: Nodes) -> int:
    return int(cell[_squares(space[cell], space[cell].mean(axis=0, keepdims=True)).argmin()])


def nearest_cells(space: Space, cells: list[Nodes], count: int) -> list[list[int]]:
    """For each cell itself, and then those that come closest to it, up to `count` in all."""
    centres = np.array([space[cell].mean(axis=0) for cell in cells])
    nearest = []
    for number, cell in enumerate(cells):
        # A cell in the country is wide, so its centre says little of whom it borders on.
        candidates = np.argsort(_squares(centres[[number]], centres)[0])[: 4 * count].tolist()
        gaps = {other: _gap(space[cell], space[cells[other]]) for other in candidates}
        gaps[number] = -1
        nearest.append(sorted(gaps, key=gaps.__getitem__)[:count])
    return nearest


def _gap(points: Space, others: Space) -> float:
    """The mean way to the others from the tenth of the points that is closest to them."""
    ways = np.sqrt(np.sort(_squares(points, others).min(axis=1)))
    return float(ways[: math.ceil(len(ways) / 10)].mean())


def _squares(points: Space, others: Space) -> Space:
    """The square of the distance from each point to each of the others."""
    x, y, z = (np.subtract.outer(points[:, axis], others[:, axis]) for axis in range(3))
    squares: Space = x * x + y * y + z * z
    return squares
