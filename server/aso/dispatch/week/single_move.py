"""Moving some pickups once. Their plans and rounds stay as they are."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from aso.dispatch.week.changeover import longest_new_gap
from aso.dispatch.week.consequences import MovedPlan, days_between
from aso.dispatch.week.contracts import Contract, Contracts
from aso.dispatch.week.lanes import LaneKey, Lanes, lanes_between, order_of
from aso.dispatch.week.placing import Order
from aso.dispatch.week.requests import MoveRequest, Remark, SkipReason, WarningReason
from aso.dispatch.week.rule_moves import WEEK
from aso.foundation.core.actor import Actor
from aso.foundation.core.days import DAY
from aso.foundation.core.events import gathering
from aso.foundation.core.problems import invalid
from aso.foundation.steps.kinds import stepped
from aso.records.fleet.lookup import Fleet
from aso.records.fleet.queries import absent_on
from aso.work.pickups.actions import edit_pickups
from aso.work.pickups.changes import PickupEdit
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.pickups.snapshots import Snapshot, snapshots
from aso.work.plans.moves import why_lapsed
from aso.work.plans.schedule import Closures, due_dates
from aso.work.rounds.lookup import Rounds

# Far enough to find a monthly plan's neighbouring pickups.
_AROUND = 9 * WEEK


@dataclass(frozen=True)
class PickupMove:
    pickup_id: int
    # None leaves the choice to the day's rounds.
    driver_id: int | None


class SingleMove:
    def __init__(self, asked: MoveRequest, contracts: Contracts, fleet: Fleet) -> None:
        assert asked.to_date
        self._asked = asked
        self._day = asked.to_date
        self._contracts = contracts
        self._closures = Closures.stored()
        self.skipped: list[Remark] = []
        self.warnings: list[Remark] = []
        self.pickup_moves: list[PickupMove] = []
        self.pickups = self._movable_pickups()

        self.lanes_before: Lanes = {}
        days = {self._day, *(pickup.rule_date for pickup in self.pickups if pickup.rule_date)}
        rounds = Rounds.on(days)
        for day in days:
            self.lanes_before |= lanes_between(day, day, contracts.plans, rounds, fleet)
        self.lanes_after = self._without_moved(self.lanes_before)
        self._put_in(fleet)

    def moved_plans(self) -> list[MovedPlan]:
        moved = []
        for pickup in self.pickups:
            if pickup.date == self._day:
                continue
            contract = self._contract_of(pickup)
            plan = self._contracts.plans[contract.id]
            days = days_between(plan, self._closures, self._day - _AROUND, self._day + _AROUND)
            new_days = sorted((set(days) - {pickup.date, pickup.rule_date}) | {self._day})
            rules = plan.terms_on(pickup.date).rules
            moved.append(
                MovedPlan(
                    contract=contract,
                    old_rules=rules,
                    rules=rules,
                    old_date=pickup.date,
                    date=self._day,
                    gap=longest_new_gap(days, new_days),
                )
            )
        return moved

    def _contract_of(self, pickup: Snapshot) -> Contract:
        return self._contracts.by_id[pickup.service_plan_id or 0]

    def _movable_pickups(self) -> list[Snapshot]:
        since = self._asked.from_date
        stored = snapshots(
            Pickup.service_plan_id.in_({stop.service_plan_id for stop in self._asked.stops}),
            Pickup.rule_date.between(since, since + WEEK - DAY) | (Pickup.date == self._day),
            Pickup.rule_date.is_not(None),
            ~Pickup.is_withdrawn,
        )
        by_rule_date = {(pickup.service_plan_id, pickup.rule_date): pickup for pickup in stored}
        holders = {each.service_plan_id: each for each in stored if each.date == self._day}
        movable = []
        for stop in dict.fromkeys(self._asked.stops):
            contract = self._contracts.by_id[stop.service_plan_id]
            rule_date = since + DAY * ((stop.weekday - since.isoweekday()) % 7)
            pickup = by_rule_date.get((contract.id, rule_date))
            reason = self._why_not(pickup, holders.get(contract.id))
            if reason:
                self.skipped.append(Remark(contract, reason))
            elif pickup:
                holders[contract.id] = pickup
                movable.append(pickup)
        return movable

    def _why_not(self, pickup: Snapshot | None, holder: Snapshot | None) -> SkipReason | None:
        """`holder` is the pickup that its plan has on the new day."""
        if pickup is None or pickup.rule_date is None:
            return SkipReason.NOT_DUE
        if pickup.state != PickupState.PLANNED:
            return SkipReason.FINISHED
        plan = self._contracts.plans[self._contract_of(pickup).id]
        if why_lapsed(plan, pickup.rule_date, self._day):
            return SkipReason.RESTING
        # Beyond the stored weeks, the plan's own pickup of that day is still to be made.
        is_projected = self._day > plan.generated_through and due_dates(
            plan, self._closures, self._day, self._day
        )
        if is_projected or (holder and holder != pickup):
            return SkipReason.HAS_PICKUP
        return None

    def _without_moved(self, lanes: Lanes) -> Lanes:
        leaving = {(pickup.rule_date, pickup.service_plan_id) for pickup in self.pickups}
        after = {}
        for key, lane in lanes.items():
            kept = {
                id: each for id, each in lane.quantities.items() if (key.date, id) not in leaving
            }
            after[key] = replace(lane, quantities=kept)
        return after

    def _put_in(self, fleet: Fleet) -> None:
        orders = {
            key: order_of(self.lanes_after[key], fleet, self._contracts) for key in self._open()
        }
        quantities: dict[LaneKey, dict[int, Snapshot]] = defaultdict(dict)
        for pickup in self.pickups:
            contract = self._contract_of(pickup)
            key = self._lane_for(contract, orders)
            self.pickup_moves.append(PickupMove(pickup.id, key and self.lanes_after[key].driver_id))
            if key:
                orders[key].add(contract.id)
                quantities[key][contract.id] = pickup
        for key, added in quantities.items():
            lane = self.lanes_after[key]
            known = lane.quantities | {id: pickup.quantity for id, pickup in added.items()}
            lane.quantities = {id: known[id] for id in orders[key].plan_ids}

    def _open(self) -> list[LaneKey]:
        """The rounds of the new day that may get the pickups."""
        absent_ids = absent_on(self._day)
        running = [key for key in self.lanes_after if key.date == self._day and key.round_id]
        staffed = [
            key for key in running if self.lanes_after[key].driver_id not in (None, *absent_ids)
        ]
        if not self._asked.round_id:
            return staffed
        chosen = LaneKey(self._day, round_id=self._asked.round_id)
        if chosen not in staffed:
            raise invalid(
                "roundId", "roundWithoutDriver" if chosen in running else "roundNotRunning"
            )
        return [chosen]

    def _lane_for(self, contract: Contract, orders: dict[LaneKey, Order]) -> LaneKey | None:
        able = [key for key, order in orders.items() if contract.service_id in order.service_ids]
        if able:
            return min(able, key=lambda key: orders[key].detour_to(contract.id))
        if not self._asked.round_id:
            self.warnings.append(Remark(contract, WarningReason.NO_ROUND))
            return None
        [(key, order)] = orders.items()
        if order.vehicle:
            self.warnings.append(Remark(contract, WarningReason.NOT_CARRIED))
        return key


@stepped(size=100, queue="pickups")
def move_pickups_once(actor: Actor, moves: Sequence[PickupMove], day: date) -> None:
    """One that has been finished or withdrawn meanwhile stays."""
    drivers = {move.pickup_id: move.driver_id for move in moves}
    by_driver = defaultdict(list)
    is_open = is_among(PickupState.PLANNED) & ~Pickup.is_withdrawn
    for pickup in snapshots(Pickup.id.in_(drivers), is_open):
        by_driver[drivers[pickup.id]].append(pickup)
    with gathering():
        for driver_id, pickups in by_driver.items():
            edit = PickupEdit(date=day, driver_id=driver_id) if driver_id else PickupEdit(date=day)
            edit_pickups(actor, pickups, edit)
