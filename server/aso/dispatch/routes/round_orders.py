"""What the rounds say about a driver's day: the order of its pickups, and the truck.

A round goes with its pickups. Whoever has most of them drives it, on whatever day they fall, and
so a stand-in or a holiday needs no rule of its own.
"""

import datetime as dt
import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from sqlalchemy import ColumnElement, select

from aso.foundation.core.database import db
from aso.foundation.core.geography import Point
from aso.foundation.core.scope import unscoped
from aso.records.fleet.lookup import Fleet
from aso.records.fleet.models import Vehicle
from aso.records.places.models import Place
from aso.work.pickups.models import Pickup, PickupState
from aso.work.rounds.lookup import DatedRound, Rounds

# Fewer stops than this, left of another's round, are fitted in one by one.
_LEAST_REMAINDER = 4


class DayPickup(NamedTuple):
    id: int
    version: int
    service_plan_id: int | None
    rule_date: dt.date | None
    date: dt.date
    driver_id: int | None
    service_id: int
    quantity: Decimal
    state: PickupState
    is_assigned: bool
    is_fitted: bool
    lat: float | None
    lon: float | None

    @property
    def is_open(self) -> bool:
        return self.state == PickupState.PLANNED

    @property
    def point(self) -> Point | None:
        return None if self.lat is None or self.lon is None else (self.lat, self.lon)


@dataclass(frozen=True)
class Share:
    """The pickups that one driver has of one round, in its order."""

    round: DatedRound
    rule_date: dt.date
    pickups: list[DayPickup]
    # It is the round itself, and not a few stops of it.
    is_whole: bool
    has_truck: bool


@dataclass(frozen=True)
class RoundOrder:
    """A driver's day by the rounds."""

    # All of their pickups, also those that are to be fitted in.
    pickups: list[DayPickup]
    # Those that are driven in their rounds' order, one after the other.
    shares: list[Share]
    vehicle: Vehicle | None
    # They have a pickup of some round, if only one that is fitted in.
    touches_rounds: bool

    @property
    def pickup_ids(self) -> list[int]:
        return [pickup.id for share in self.shares for pickup in share.pickups]

    @property
    def vehicle_id(self) -> int | None:
        return self.vehicle.id if self.vehicle else None

    def key(self, surroundings: object) -> str:
        """A digest that changes when the route must be made again, and not with each report.

        It holds all that makes a route stale, so a route that has this key need not be read.
        """
        truck = (self.vehicle.id, self.vehicle.version) if self.vehicle else None
        loads = [(each.id, str(each.quantity), each.lat, each.lon) for each in self.pickups]
        facts = (self.pickup_ids, truck, loads, surroundings)
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:32]


@unscoped()
def day_pickups_where(*conditions: ColumnElement[bool]) -> list[DayPickup]:
    columns = [getattr(Pickup, name) for name in DayPickup._fields[:-2]]
    query = (
        select(*columns, Place.lat, Place.lon)
        .join(Pickup.pickup_place)
        .where(~Pickup.is_withdrawn, Pickup.state != PickupState.CANCELLED, *conditions)
        .order_by(Pickup.id)
    )
    return [DayPickup._make(row) for row in db.session.execute(query)]


def round_orders(
    day: dt.date, fleet: Fleet, driver_ids: Collection[int] | None = None
) -> dict[int, RoundOrder]:
    """By driver: of those given, or else of all who have work that day."""
    whose = (
        Pickup.driver_id.is_not(None) if driver_ids is None else Pickup.driver_id.in_(driver_ids)
    )
    pickups = day_pickups_where(Pickup.date == day, whose)
    rounds = Rounds.on({pickup.rule_date for pickup in pickups if pickup.rule_date})
    by_driver: dict[int, list[DayPickup]] = {id: [] for id in driver_ids or ()}
    for pickup in pickups:
        assert pickup.driver_id
        by_driver.setdefault(pickup.driver_id, []).append(pickup)

    reader = _ShareReader(day, rounds)
    return {id: _order_of(id, theirs, reader, fleet) for id, theirs in by_driver.items()}


def order_with(
    day: dt.date, fleet: Fleet, driver_id: int, coming: Sequence[DayPickup]
) -> RoundOrder:
    """As it would be if the driver got these pickups too."""
    own = day_pickups_where(Pickup.date == day, Pickup.driver_id == driver_id)
    pickups = list(dict.fromkeys([*own, *coming]))
    rounds = Rounds.on({pickup.rule_date for pickup in pickups if pickup.rule_date})
    return _order_of(driver_id, pickups, _ShareReader(day, rounds), fleet)


def _order_of(
    driver_id: int, pickups: list[DayPickup], reader: "_ShareReader", fleet: Fleet
) -> RoundOrder:
    shares = reader.shares_of(driver_id, pickups)
    # A driver whose day is mostly one part of a split round still keeps to its order.
    driven = [each for each in shares if each.is_whole or 2 * len(each.pickups) > len(pickups)]
    return RoundOrder(
        pickups=pickups,
        shares=driven,
        vehicle=_truck_for(driver_id, driven, pickups, fleet),
        touches_rounds=bool(shares),
    )


def _truck_for(
    driver_id: int, shares: Sequence[Share], pickups: Sequence[DayPickup], fleet: Fleet
) -> Vehicle | None:
    """A route has one truck. Of two rounds' it is that which may carry more, or else their own."""
    trucks = [
        fleet.vehicles[share.round.lineup.vehicle_id]
        for share in sorted(shares, key=lambda share: share.round.lineup.driver_id != driver_id)
        if share.has_truck and share.round.lineup.vehicle_id in fleet.vehicles
    ]

    def count_carried(truck: Vehicle) -> int:
        return sum(pickup.service_id in truck.service_ids for pickup in pickups)

    usual = fleet.vehicle_of(driver_id)
    drives_own_without_truck = any(
        share.round.lineup.driver_id == driver_id and share.round.lineup.vehicle_id is None
        for share in shares
    )
    if usual and (drives_own_without_truck or not trucks):
        trucks.insert(0, usual)
    return max(trucks, key=count_carried, default=None)


class _ShareReader:
    def __init__(self, day: dt.date, rounds: Rounds) -> None:
        self._day = day
        self._rounds = rounds
        self._whole_rounds: dict[tuple[int, dt.date], list[DayPickup]] = {}

    def shares_of(self, driver_id: int, pickups: Sequence[DayPickup]) -> list[Share]:
        """A round that was put off comes before the day's own, and their own before another's."""
        found = {}
        by_round: dict[tuple[int, dt.date], dict[int, DayPickup]] = defaultdict(dict)
        for pickup in pickups:
            if pickup.service_plan_id is None or pickup.rule_date is None:
                continue
            dated = self._rounds.round_of(pickup.service_plan_id, pickup.rule_date)
            if dated:
                found[dated.id, pickup.rule_date] = dated
                by_round[dated.id, pickup.rule_date][pickup.service_plan_id] = pickup

        shares = []
        for (round_id, rule_date), by_plan in by_round.items():
            dated = found[round_id, rule_date]
            ordered = [by_plan[id] for id in dated.lineup.service_plan_ids if id in by_plan]
            shares.append(self._share(driver_id, dated, rule_date, ordered))
        shares.sort(
            key=lambda each: (
                each.rule_date,
                each.round.lineup.driver_id != driver_id,
                each.round.id,
            )
        )
        return shares

    def _share(
        self, driver_id: int, dated: DatedRound, rule_date: dt.date, theirs: list[DayPickup]
    ) -> Share:
        usual_id = dated.lineup.driver_id
        if driver_id == usual_id and rule_date == self._day:
            return Share(dated, rule_date, theirs, is_whole=True, has_truck=True)

        everyones = self._pickups_of(dated, rule_date)
        open_elsewhere = [each for each in everyones if each.is_open and each not in theirs]
        is_remainder = not open_elsewhere and len(theirs) >= _LEAST_REMAINDER
        is_whole = is_remainder or 2 * len(theirs) > len(everyones)
        # Of those who drive a part of it that day, the usual driver has the truck, or else the
        # one with the most stops.
        rivals = Counter(each.driver_id for each in open_elsewhere if each.date == self._day)
        del rivals[None]
        outranks = usual_id not in rivals and all(
            (len(theirs), driver_id) > (count, id) for id, count in rivals.items()
        )
        has_truck = driver_id == usual_id or (outranks and (is_whole or bool(rivals)))
        return Share(dated, rule_date, theirs, is_whole=is_whole, has_truck=has_truck)

    def _pickups_of(self, dated: DatedRound, rule_date: dt.date) -> list[DayPickup]:
        """Whoever has them, and on whatever day."""
        if (dated.id, rule_date) not in self._whole_rounds:
            self._whole_rounds[dated.id, rule_date] = day_pickups_where(
                Pickup.service_plan_id.in_(dated.lineup.service_plan_ids),
                Pickup.rule_date == rule_date,
            )
        return self._whole_rounds[dated.id, rule_date]
