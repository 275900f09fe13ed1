"""The made-up hauler's depots and trucks, and the rounds that they drive."""

import math
from collections import defaultdict
from datetime import date, time
from decimal import Decimal

from aso.demo.contracts import Contract
from aso.demo.facts import FACTS
from aso.dispatch.routes.round_names import name_for_round
from aso.foundation.core.actor import SYSTEM
from aso.foundation.core.database import db
from aso.foundation.core.geography import Point, metres_between
from aso.foundation.web.schemas import Data
from aso.records.accounts.models import User
from aso.records.fleet.models import Depot, Vehicle
from aso.records.services.models import Service
from aso.work.rounds.actions import RoundDraft, store_rounds
from aso.work.rounds.lineups import Lineup

_YARD: Point = (FACTS["depots"][0]["lat"], FACTS["depots"][0]["lon"])
_VILLAGES: dict[str, Point] = {name: (lat, lon) for name, _, lat, lon, _ in FACTS["villages"]}


def seed_fleet(drivers: list[User], services: list[Service]) -> list[Vehicle]:
    def ids_of(codes: list[str]) -> list[int]:
        coded = zip(services, FACTS["services"], strict=True)
        return [service.id for service, facts in coded if facts.get("code") in codes]

    depots = []
    for facts in FACTS["depots"]:
        columns: Data = {name: value for name, value in facts.items() if name != "takes"}
        depots.append(Depot(**columns, service_ids=ids_of(facts.get("takes", []))))
    trucks = [
        Vehicle(
            name=facts["vehicle"],
            yard=depots[0],
            driver=driver,
            service_ids=ids_of([facts["code"]]),
            capacity_kg=Decimal(facts["kg"]),
            capacity_litres=Decimal(facts["litres"]),
            compaction=Decimal(facts["compaction"]),
            # Without an end to the shift, so that a day can be planned whenever the demo is opened.
            shift_from=time(6),
            break_minutes=30,
        )
        for driver, facts in zip(drivers, FACTS["drivers"], strict=True)
    ]
    db.session.add_all([*depots, *trucks])
    db.session.flush()
    return trucks


def seed_rounds(trucks: list[Vehicle], contracts: list[Contract], start: date) -> None:
    """The trucks of one waste share each day by the compass, as a dispatcher with a map would."""
    fleets: dict[tuple[int, ...], list[Vehicle]] = defaultdict(list)
    for truck in trucks:
        fleets[tuple(truck.service_ids)].append(truck)

    drafts = []
    for weekday in range(1, 8):
        for service_ids, fleet in fleets.items():
            due = [
                each
                for each in contracts
                if each.service.id in service_ids and weekday in _weekdays_of(each)
            ]
            on_duty = fleet if weekday <= 5 else fleet[:1]
            for truck, share in zip(on_duty, _sectors(due, len(on_duty)), strict=True):
                if share:
                    drafts.append(_round(truck, weekday, share))
    store_rounds(SYSTEM, drafts, start)


def _round(truck: Vehicle, weekday: int, contracts: list[Contract]) -> RoundDraft:
    plan_ids = tuple(each.plan.id for each in _nearest_first(contracts))
    lineup = Lineup(
        weekday=weekday, vehicle_id=truck.id, driver_id=truck.driver_id, service_plan_ids=plan_ids
    )
    return RoundDraft(name=name_for_round(plan_ids), lineup=lineup)


def _weekdays_of(contract: Contract) -> set[int]:
    return {day for rule in contract.plan.latest.parsed_rules for day in rule.weekdays}


def _sectors(contracts: list[Contract], count: int) -> list[list[Contract]]:
    """Of about the same work each."""
    minutes = sum(map(_minutes_of, contracts))
    sectors: list[list[Contract]] = [[] for _ in range(count)]
    so_far = 0.0
    for contract in sorted(contracts, key=_bearing):
        sectors[int(count * so_far / minutes)].append(contract)
        so_far += _minutes_of(contract)
    return sectors


def _minutes_of(contract: Contract) -> float:
    return 2 + float(contract.plan.latest.quantity) * float(contract.service.minutes or 0)


def _bearing(contract: Contract) -> tuple[float, Point]:
    """A village has one bearing, so that it is seldom split."""
    own = _point_of(contract)
    lat, lon = _VILLAGES.get(contract.link.pickup_place.city or "", own)
    return math.atan2(lat - 49.295, (lon - 17.394) * 0.65), own


def _nearest_first(contracts: list[Contract]) -> list[Contract]:
    left = list(contracts)
    order = []
    position = _YARD
    while left:
        distances = [metres_between(position, _point_of(each)) for each in left]
        order.append(left.pop(distances.index(min(distances))))
        position = _point_of(order[-1])
    return order


def _point_of(contract: Contract) -> Point:
    place = contract.link.pickup_place
    return (place.lat or 0, place.lon or 0)
