"""Keeping in rounds the plans that a design cannot place, so that they keep their drivers."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from aso.dispatch.week.design.day_choices import Days, days_in, weeks_with
from aso.work.rounds.actions import RoundDraft
from aso.work.rounds.lineups import merged_order
from aso.work.rounds.lookup import DatedRound
from aso.work.rounds.models import Weeks


class Staying:
    """It adds them to `drafts`. `days_kept` gives the days on which a plan needs its round."""

    def __init__(self, drafts: Sequence[RoundDraft], days_kept: Callable[[int], Days]) -> None:
        self.drafts = list(drafts)
        self._days_kept = days_kept
        self._taken: set[tuple[int, int]] = set()
        for draft in drafts:
            self._take(draft)

    def keep_plans_of(self, old: DatedRound, vehicle_id: int | None) -> None:
        """They stay with its truck on its day, or else the round goes on for them alone."""
        for index, draft in enumerate(self.drafts):
            is_same_truck = vehicle_id is not None and draft.lineup.vehicle_id == vehicle_id
            if is_same_truck and draft.lineup.shares_days_with(old.lineup):
                self.drafts[index] = self._with_plans_of(old, draft)

        left_days = {
            day
            for id in old.lineup.service_plan_ids
            for day in self._days_kept(id) & days_in(old.lineup)
            if (id, day) not in self._taken
        }
        if left_days:
            weeks = weeks_with(min(left_days)) if len(left_days) == 1 else Weeks.ALL
            is_free = all(draft.id != old.id for draft in self.drafts)
            lineup = replace(old.lineup, weeks=weeks, service_plan_ids=())
            rest = RoundDraft(id=old.id if is_free else None, name=old.name, lineup=lineup)
            self.drafts.append(self._with_plans_of(old, rest))

    def _with_plans_of(self, old: DatedRound, draft: RoundDraft) -> RoundDraft:
        days = days_in(draft.lineup)
        shared_days = days & days_in(old.lineup)
        members = set(draft.lineup.service_plan_ids)
        for id in old.lineup.service_plan_ids:
            is_placed = any((id, day) in self._taken for day in days)
            if self._days_kept(id) & shared_days and not is_placed:
                members.add(id)
        old_order = [id for id in old.lineup.service_plan_ids if id in members]
        order = merged_order(draft.lineup.service_plan_ids, old_order)
        draft = replace(draft, lineup=replace(draft.lineup, service_plan_ids=order))
        self._take(draft)
        return draft

    def _take(self, draft: RoundDraft) -> None:
        days = days_in(draft.lineup)
        self._taken.update((id, day) for id in draft.lineup.service_plan_ids for day in days)
