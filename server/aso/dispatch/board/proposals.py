"""What the planning job proposes. It is stored as the job's result, in the API's form."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from aso.dispatch.roads.travel import PointFault, TravelMode
from aso.dispatch.routes.drafts import RouteDraft
from aso.planner.model import LeftReason


@dataclass(frozen=True, kw_only=True)
class ProposedRoute(RouteDraft):
    date: dt.date
    driver_id: int


@dataclass(frozen=True)
class Unassigned:
    pickup_id: int
    # Of its place.
    name: str
    reason: LeftReason | PointFault


@dataclass(frozen=True)
class DayTotals:
    distance_m: int
    duration_s: int
    pickup_count: int


@dataclass(frozen=True)
class UsedDefaults:
    """The figures for one unit that a service lacks, and that the plan therefore assumed."""

    service_id: int
    name: str
    litres: float | None
    kg: float | None
    minutes: float | None


@dataclass(frozen=True)
class Basis:
    """What the plan took to be true, which applying it checks."""

    # By pickup.
    versions: dict[int, int]
    # By driver, of their stored route.
    revisions: dict[int, int]

    def as_json(self) -> dict[str, list[tuple[int, int]]]:
        # In pairs, since JSON's keys are text.
        return {"pickups": list(self.versions.items()), "routes": list(self.revisions.items())}

    @classmethod
    def from_json(cls, stored: dict[str, list[tuple[int, int]]]) -> "Basis":
        return cls(versions=dict(stored["pickups"]), revisions=dict(stored["routes"]))


@dataclass(frozen=True)
class Proposal:
    date: dt.date
    routes: Sequence[ProposedRoute]
    unassigned: Sequence[Unassigned]
    travel: TravelMode
    # The same crews' day as it stands, to compare with.
    before: DayTotals
    defaults: Sequence[UsedDefaults]
    # A `Basis`, in its stored form.
    basis: dict[str, list[tuple[int, int]]]
