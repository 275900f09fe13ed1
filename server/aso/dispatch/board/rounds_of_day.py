"""Changing the rounds that one day's lanes came from, as they stand from then on."""

import datetime as dt
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from aso.dispatch.board.weekday_drivers import set_weekday_drivers, weekday_drivers_of
from aso.dispatch.routes.drafts import RouteDraft
from aso.dispatch.routes.queries import stored_route
from aso.dispatch.routes.round_orders import DayPickup, day_pickups_where
from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.work.pickups.models import Pickup
from aso.work.rounds.actions import RoundDraft, store_rounds
from aso.work.rounds.lineups import Lineup, merged_order
from aso.work.rounds.lookup import DatedRound, Rounds, rounds_as_of
from aso.work.rounds.models import Weeks


class RoundsOfDay:
    """The rounds of one rule date while they are being changed, as they stand from now on."""

    def __init__(self, day: dt.date, rule_date: dt.date) -> None:
        self.day = day
        self.rule_date = rule_date
        self.from_date = max(rule_date, clock.today())
        standing = rounds_as_of(self.from_date)
        self.of_weekday = [
            each for each in standing if each.lineup.weekday == rule_date.isoweekday()
        ]
        self.rounds = [each for each in self.of_weekday if each.lineup.falls_on(rule_date)]
        self._by_plan = Rounds(self.rounds)
        self._lineups = {each.id: each.lineup for each in self.rounds}
        # By plan, who drives it where no round does.
        self._drivers: dict[int, int] = {}

    def lineup_of(self, dated: DatedRound) -> Lineup:
        return self._lineups[dated.id]

    def change(self, dated: DatedRound, lineup: Lineup) -> None:
        self._lineups[dated.id] = lineup

    def own_round(self, driver_id: int) -> DatedRound | None:
        """Of several, one that runs every week, and then the largest."""
        own = [each for each in self.rounds if self.lineup_of(each).driver_id == driver_id]
        return max(
            own,
            key=lambda each: (each.lineup.weeks == Weeks.ALL, len(each.lineup.service_plan_ids)),
            default=None,
        )

    def round_made_of(
        self, plan_ids: Sequence[int], enough: int | None = None
    ) -> DatedRound | None:
        """The round that has most of that day's pickups among these plans."""
        counts = Counter(dated for id in plan_ids for dated in self._by_plan.of_plan(id))
        for dated, count in counts.most_common(1):
            due = day_pickups_where(
                Pickup.service_plan_id.in_(dated.lineup.service_plan_ids),
                Pickup.rule_date == self.rule_date,
            )
            if 2 * count > len(due) or (enough and count >= enough):
                return dated
        return None

    def take_out(self, plan_ids: Collection[int], into_weeks: Weeks = Weeks.ALL) -> None:
        leaving = set(plan_ids)
        for dated in self.rounds:
            lineup = self.lineup_of(dated)
            self._lineups[dated.id] = lineup.without(leaving)
            if lineup.weeks == Weeks.ALL and into_weeks != Weeks.ALL and lineup.driver_id:
                # In the other weeks they would be left without a driver.
                for plan_id in leaving.intersection(lineup.service_plan_ids):
                    self._drivers[plan_id] = lineup.driver_id

    def hand_to(self, driver_id: int | None, plan_ids: Sequence[int]) -> None:
        """Into that driver's round where their lane has them, or else to the driver alone."""
        own = self.own_round(driver_id) if driver_id else None
        if driver_id is None or own is None:
            self.take_out(plan_ids)
            if driver_id:
                self._drivers |= dict.fromkeys(plan_ids, driver_id)
            return
        theirs = [each for each in self.rounds if self.lineup_of(each).driver_id == driver_id]
        joining = set(plan_ids).difference(
            *(self.lineup_of(each).service_plan_ids for each in theirs)
        )
        if not joining:
            return
        self.take_out(joining, own.lineup.weeks)
        order = self.lineup_of(own).service_plan_ids
        wanted = joining.union(order)
        lane = [id for id in self.lane_of(driver_id) if id in wanted]
        self.change(own, replace(self.lineup_of(own), service_plan_ids=merged_order(order, lane)))

    def lane_of(self, driver_id: int) -> list[int]:
        """Its plans in the order of the route, and last those that the route lacks."""
        positions = RouteDraft.of(stored_route(driver_id, self.day)).stop_positions()
        pickups = day_pickups_where(
            Pickup.date == self.day,
            Pickup.driver_id == driver_id,
            Pickup.rule_date == self.rule_date,
        )
        pickups.sort(key=lambda pickup: positions.get(pickup.id, len(positions) + len(pickups)))
        return plan_ids_of(pickups)

    def store(self, actor: Actor, new: Sequence[RoundDraft] = ()) -> list[int]:
        """Gives the ids of the new rounds. One that has lost all of its plans ends."""
        drafts = list(new)
        emptied_ids = []
        for dated in self.rounds:
            lineup = self.lineup_of(dated)
            if lineup == dated.lineup:
                continue
            if not lineup.service_plan_ids and dated.last_day == dt.date.max:
                emptied_ids.append(dated.id)
            else:
                drafts.append(RoundDraft(id=dated.id, name=dated.name, lineup=lineup))
        weekday = str(self.rule_date.isoweekday())
        own_drivers = weekday_drivers_of(list(self._drivers))
        by_plan = {id: own | {weekday: self._drivers[id]} for id, own in own_drivers.items()}
        set_weekday_drivers(actor, by_plan)
        return store_rounds(actor, drafts, self.from_date, ended_ids=emptied_ids)[: len(new)]


def plan_ids_of(pickups: Sequence[DayPickup]) -> list[int]:
    return [pickup.service_plan_id for pickup in pickups if pickup.service_plan_id]
