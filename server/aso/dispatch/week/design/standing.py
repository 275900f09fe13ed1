"""The week as it stands on the day from which it is to be designed."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date

from sqlalchemy import select

from aso.dispatch.week.contracts import Contracts
from aso.dispatch.week.design.day_choices import Days, day_choices, days_of, weekday_of, weeks_with
from aso.dispatch.week.lanes import vehicle_of_round
from aso.dispatch.week.rule_moves import Rules, differ_only_in_days
from aso.foundation.core.database import db
from aso.records.fleet.lookup import Fleet, active_fleet
from aso.records.fleet.models import Vehicle
from aso.work.plans.models import Plan
from aso.work.rounds.lookup import DatedRound, Rounds, rounds_as_of


class Standing:
    """No `service_ids` stand for all."""

    def __init__(self, from_date: date, service_ids: Collection[int], may_move_days: bool) -> None:
        self.from_date = from_date
        self.fleet = active_fleet()
        self.contracts = Contracts.running_since(from_date)
        self.rounds = Rounds(rounds_as_of(from_date))
        present_ids = {dated.id for dated in self.rounds.periods}
        # The rounds that begin after that day.
        self.later_rounds = [
            dated for dated in Rounds.since(from_date).periods if dated.id not in present_ids
        ]
        ended = select(Plan.id).where(Plan.valid_to < from_date)
        self.ended_plan_ids = set(db.session.scalars(ended))
        self.chosen_ids = {
            id
            for id, contract in self.contracts.by_id.items()
            if not service_ids or contract.service_id in service_ids
        }
        services = {self.contracts.by_id[id].service_id for id in self.chosen_ids}
        self.vehicles = _vehicles_for(services, self.fleet, self.rounds)
        # By plan, the rules that give each choice of days. The present ones are first.
        self.choices = self._choices(may_move_days)

    def days_of(self, plan_id: int) -> Days:
        return next(iter(self.choices[plan_id]))

    def round_on(self, plan_id: int, day: int) -> DatedRound | None:
        for dated in self.rounds.of_plan(plan_id):
            lineup = dated.lineup
            if lineup.weekday == weekday_of(day) and lineup.weeks.overlaps(weeks_with(day)):
                return dated
        return None

    def vehicle_on(self, plan_id: int, day: int) -> Vehicle | None:
        """That of its round, or else of its own driver."""
        dated = self.round_on(plan_id, day)
        if dated:
            return vehicle_of_round(dated, self.fleet)
        driver_id = self.own_driver(plan_id, day)
        return self.fleet.vehicle_of(driver_id) if driver_id else None

    def own_driver(self, plan_id: int, day: int) -> int | None:
        plan = self.contracts.plans[plan_id]
        return plan.weekday_drivers.get(str(weekday_of(day)), plan.driver_id)

    def later_days_of(self, plan_id: int) -> Days:
        """Those of its scheduled changes of frequency, which a design leaves as they are."""
        plan = self.contracts.plans[plan_id]
        present = plan.terms_on(self.from_date).rules
        days: set[int] = set()
        for terms in plan.terms_since(self.from_date):
            if terms.rules != present and not differ_only_in_days(terms.rules, present):
                days |= days_of(terms.rules, self.from_date)
        return frozenset(days)

    def _choices(self, may_move_days: bool) -> dict[int, dict[Days, Rules]]:
        """A plan that names no weekday has no round, and is left out."""
        # A city's plans share a few dozen rules.
        known: dict[str, dict[Days, Rules]] = defaultdict(dict)
        choices = {}
        for id, plan in self.contracts.plans.items():
            rules = plan.terms_on(self.from_date).rules
            every = known[repr(rules)] = known[repr(rules)] or day_choices(rules, self.from_date)
            present = next(iter(every))
            may_move = may_move_days and id in self.chosen_ids and not plan.is_day_fixed
            if present:
                choices[id] = every if may_move else {present: rules}
        return choices


def _vehicles_for(service_ids: set[int], fleet: Fleet, rounds: Rounds) -> list[Vehicle]:
    """Those that carry any of them. A driver's second vehicle counts only if it has rounds."""
    with_rounds = {vehicle_of_round(dated, fleet) for dated in rounds.periods}
    vehicles = []
    for vehicle in fleet.vehicles.values():
        is_spare = vehicle.driver_id and fleet.vehicle_of(vehicle.driver_id) is not vehicle
        if service_ids & set(vehicle.service_ids) and (vehicle in with_rounds or not is_spare):
            vehicles.append(vehicle)
    return vehicles
