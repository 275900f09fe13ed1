"""Working out a move from a date: the plans' new rules and the rounds' new orders."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from aso.dispatch.week.changeover import DayChange, RuleSwap
from aso.dispatch.week.contracts import Contract, Contracts
from aso.dispatch.week.lanes import vehicle_of_round
from aso.dispatch.week.placing import Order
from aso.dispatch.week.rearranging import Rearrangement
from aso.dispatch.week.requests import ChosenStop, MoveRequest, Remark, SkipReason, WarningReason
from aso.dispatch.week.rule_moves import moved_rules, weeks_of
from aso.foundation.core.problems import invalid
from aso.records.fleet.lookup import Fleet
from aso.work.rounds.actions import RoundDraft
from aso.work.rounds.lineups import Lineup
from aso.work.rounds.lookup import DatedRound, rounds_as_of
from aso.work.rounds.models import Weeks

# The id of a round that is not stored yet.
NEW_ROUND = 0


@dataclass(frozen=True)
class _Accepted:
    contract: Contract
    weekday: int
    # Those in which it is collected after the move.
    weeks: Weeks
    changes_parity: bool


class StandingMove:
    def __init__(self, asked: MoveRequest, contracts: Contracts, fleet: Fleet) -> None:
        self._asked = asked
        self._contracts = contracts
        self._fleet = fleet
        self.old_rounds = {dated.id: dated for dated in rounds_as_of(asked.from_date)}
        self._rounds = dict(self.old_rounds)
        self._target = self._chosen_round()
        self._weekday = self._target.lineup.weekday if self._target else asked.weekday or 0
        self.skipped: list[Remark] = []
        self.warnings: list[Remark] = []

        self.accepted = self._accept(asked.stops)
        self._take_out()
        self._put_in()

    @property
    def new_rounds(self) -> list[DatedRound]:
        return list(self._rounds.values())

    def rearrangement(self) -> Rearrangement:
        drafts = []
        for id, dated in self._rounds.items():
            is_new = id == NEW_ROUND
            if dated.lineup.service_plan_ids if is_new else dated != self.old_rounds[id]:
                drafts.append(RoundDraft(id=id or None, name=dated.name, lineup=dated.lineup))
        changes = [self._day_change(each) for each in self.accepted]
        return Rearrangement(
            from_date=self._asked.from_date,
            drafts=drafts,
            day_changes=[change for change in changes if change.swaps],
        )

    def _chosen_round(self) -> DatedRound | None:
        asked = self._asked
        if asked.round_id:
            if asked.round_id not in self._rounds:
                raise invalid("roundId", "roundNotRunning")
            return self._rounds[asked.round_id]
        if not asked.vehicle_id:
            return None
        assert asked.weekday
        vehicle = self._fleet.vehicles[asked.vehicle_id]
        lineup = Lineup(weekday=asked.weekday, vehicle_id=vehicle.id, driver_id=vehicle.driver_id)
        name = asked.name or vehicle.name
        self._rounds[NEW_ROUND] = DatedRound(asked.from_date, date.max, lineup, NEW_ROUND, name)
        return self._rounds[NEW_ROUND]

    def _accept(self, stops: Sequence[ChosenStop]) -> list[_Accepted]:
        accepted: dict[int, _Accepted] = {}
        for stop in dict.fromkeys(stops):
            contract = self._contracts.by_id[stop.service_plan_id]
            # Two of a plan's weekdays cannot become one.
            is_second = contract.id in accepted
            verdict = SkipReason.HAS_PICKUP if is_second else self._judge(contract, stop.weekday)
            if isinstance(verdict, SkipReason):
                self.skipped.append(Remark(contract, verdict))
            else:
                accepted[contract.id] = verdict
        return list(accepted.values())

    def _judge(self, contract: Contract, weekday: int) -> _Accepted | SkipReason:
        since = self._asked.from_date
        plan = self._contracts.plans[contract.id]
        if plan.ends_before(since):
            return SkipReason.NOT_DUE
        rules = [rule for terms in plan.terms_since(since) for rule in terms.parsed_rules]
        weeks = weeks_of(rules, weekday, since)
        if weeks is None:
            is_by_dates = any(not rule.weekdays for rule in rules)
            if not is_by_dates:
                return SkipReason.NOT_DUE
            if weekday != self._weekday:
                return SkipReason.NO_WEEKDAY
            weeks = Weeks.ALL

        wanted = self._target.lineup.weeks if self._target else Weeks.ALL
        if wanted == Weeks.ALL:
            wanted = self._asked.weeks or Weeks.ALL
        changes_parity = not weeks.overlaps(wanted)
        accepted = _Accepted(contract, weekday, wanted if changes_parity else weeks, changes_parity)

        there_already = weeks_of(rules, self._weekday, since)
        if weekday != self._weekday and there_already and there_already.overlaps(accepted.weeks):
            return SkipReason.HAS_PICKUP
        if self._target and not self._can_take(self._target, accepted):
            return SkipReason.OTHER_WEEKS
        return accepted

    def _can_take(self, chosen: DatedRound, stop: _Accepted) -> bool:
        if not chosen.lineup.weeks.overlaps(stop.weeks):
            return False
        return _covers(chosen, stop) or bool(self._rounds_between(chosen, stop))

    def _rounds_between(self, chosen: DatedRound, stop: _Accepted) -> list[DatedRound]:
        """Those that a weekly plan in a fortnightly round could have for the other weeks."""
        own_truck = vehicle_of_round(chosen, self._fleet)
        same_truck, its_own, able = [], [], []
        for dated in self.old_rounds.values():
            lineup = dated.lineup
            if lineup.weekday != self._weekday or lineup.weeks.overlaps(chosen.lineup.weeks):
                continue
            truck = vehicle_of_round(dated, self._fleet)
            if truck is own_truck:
                same_truck.append(dated)
            elif stop.contract.id in lineup.service_plan_ids:
                its_own.append(dated)
            elif truck and stop.contract.service_id in truck.service_ids:
                able.append(dated)
        return same_truck or its_own or able

    def _take_out(self) -> None:
        for id, dated in self._rounds.items():
            weekday = dated.lineup.weekday
            leaving_ids = {
                each.contract.id
                for each in self.accepted
                if weekday == each.weekday
                or (weekday == self._weekday and dated.lineup.weeks.overlaps(each.weeks))
            }
            self._rounds[id] = replace(dated, lineup=dated.lineup.without(leaving_ids))

    def _put_in(self) -> None:
        orders = {}
        for id, dated in self._rounds.items():
            if dated.lineup.weekday == self._weekday:
                vehicle = vehicle_of_round(dated, self._fleet)
                plan_ids = dated.lineup.service_plan_ids
                orders[id] = Order(plan_ids, vehicle, self._fleet, self._contracts)
        for stop in self.accepted:
            rounds = self._rounds_for(stop, orders)
            for dated in rounds:
                orders[dated.id].add(stop.contract.id)
            self._warn(stop, [orders[dated.id] for dated in rounds])
        for id, order in orders.items():
            lineup = replace(self._rounds[id].lineup, service_plan_ids=tuple(order.plan_ids))
            self._rounds[id] = replace(self._rounds[id], lineup=lineup)

    def _rounds_for(self, stop: _Accepted, orders: dict[int, Order]) -> list[DatedRound]:
        def detour_of(dated: DatedRound) -> float:
            return orders[dated.id].detour_to(stop.contract.id)

        chosen = self._target
        if chosen is None:
            able = []
            for id, order in orders.items():
                carries_it = stop.contract.service_id in order.service_ids
                if carries_it and self._can_take(self._rounds[id], stop):
                    able.append(self._rounds[id])
            chosen = min(able, key=detour_of, default=None)
        if chosen is None:
            return []
        if _covers(chosen, stop):
            return [chosen]
        return [chosen, min(self._rounds_between(chosen, stop), key=detour_of)]

    def _warn(self, stop: _Accepted, orders: Sequence[Order]) -> None:
        contract = stop.contract
        if not orders:
            self.warnings.append(Remark(contract, WarningReason.NO_ROUND))
        if any(each.vehicle and contract.service_id not in each.service_ids for each in orders):
            self.warnings.append(Remark(contract, WarningReason.NOT_CARRIED))
        changes_day = stop.changes_parity or stop.weekday != self._weekday
        if changes_day and self._contracts.plans[contract.id].is_day_fixed:
            self.warnings.append(Remark(contract, WarningReason.DAY_FIXED))

    def _day_change(self, stop: _Accepted) -> DayChange:
        swaps = []
        for terms in self._contracts.plans[stop.contract.id].terms_since(self._asked.from_date):
            rules = moved_rules(
                terms.rules, stop.weekday, self._weekday, changes_parity=stop.changes_parity
            )
            if rules != terms.rules:
                swaps.append(RuleSwap(terms.rules, rules))
        return DayChange(stop.contract.id, swaps)


def _covers(dated: DatedRound, stop: _Accepted) -> bool:
    return dated.lineup.weeks in (Weeks.ALL, stop.weeks)
