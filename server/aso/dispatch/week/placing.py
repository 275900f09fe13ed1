"""Where in a round's order a plan adds least, by straight lines."""

import math
from collections.abc import Collection, Sequence

import numpy as np

from aso.dispatch.week.contracts import Contracts
from aso.foundation.core.geography import Point
from aso.records.fleet.lookup import Fleet
from aso.records.fleet.models import Vehicle


class Order:
    """Plans in the order of driving, which more can be fitted into."""

    def __init__(
        self, plan_ids: Sequence[int], vehicle: Vehicle | None, fleet: Fleet, contracts: Contracts
    ) -> None:
        self.plan_ids = list(plan_ids)
        self.vehicle = vehicle
        self._contracts = contracts
        yard = fleet.yard_of(vehicle)
        self._yard = (yard.lat, yard.lon) if yard else None
        self._located_ids = [id for id in plan_ids if contracts.point_of(id)]
        points = [contracts.point_of(id) for id in self._located_ids]
        self._path = np.array([self._flat(point) for point in points if point], dtype=complex)
        # Without a truck, a round carries what it collects.
        collected = {contracts.by_id[id].service_id for id in plan_ids if id in contracts.by_id}
        self.service_ids: Collection[int] = vehicle.service_ids if vehicle else collected

    def detour_to(self, plan_id: int) -> float:
        """In degrees of latitude, which is enough to compare rounds."""
        point = self._contracts.point_of(plan_id)
        return float(self._detours(point).min()) if point else math.inf

    def add(self, plan_id: int) -> None:
        point = self._contracts.point_of(plan_id)
        if point is None:
            self.plan_ids.append(plan_id)
            return
        gap = int(self._detours(point).argmin())
        position = self.plan_ids.index(self._located_ids[gap - 1]) + 1 if gap else 0
        self.plan_ids.insert(position, plan_id)
        self._located_ids.insert(gap, plan_id)
        self._path = np.insert(self._path, gap, self._flat(point))

    def _detours(self, point: Point) -> np.ndarray:
        """For the gap before each located plan, and for that after the last."""
        here = self._flat(point)
        if self._yard:
            start = end = self._flat(self._yard)
        elif len(self._path):
            start, end = self._path[0], self._path[-1]
        else:
            return np.zeros(1)
        path = np.concatenate(([start], self._path, [end]))
        away = np.abs(path - here)
        detours: np.ndarray = away[:-1] + away[1:] - np.abs(np.diff(path))
        return detours

    def _flat(self, point: Point) -> complex:
        """On a plane, which is true enough within a hauler's reach."""
        lat, lon = point
        return complex(lon * self._contracts.east_scale, lat)
