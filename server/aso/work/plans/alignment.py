"""What must change so that one plan's pickups match its schedule. It knows no database.

A periodic pickup stands for one *rule date*, which the plan's rules gave. It falls on a *day*,
which a closure or a person may have made another. It is either

- *loose*: the plan may move, withdraw or revive it; or
- *fixed*: it is finished, cancelled or past, or a person has moved it.

A plan has one pickup a day. When several rule dates fall on one day, one stands for all, and the
others are *merged* into it: stored, but withdrawn.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date

from aso.foundation.core.days import DAY
from aso.work.pickups.changes import NewPickup, PickupEdit
from aso.work.pickups.models import PickupKind, PickupState
from aso.work.pickups.snapshots import Snapshot
from aso.work.plans.models import PlanValues
from aso.work.plans.moves import why_lapsed
from aso.work.plans.schedule import Closures, due_dates, is_rule_date
from aso.work.rounds.lookup import Rounds


@dataclass(frozen=True)
class Circumstances:
    today: date
    # The last day for which pickups are stored.
    horizon: date
    closures: Closures
    rounds: Rounds
    active_drivers: Collection[int]


@dataclass
class Steps:
    new: list[NewPickup] = field(default_factory=list)
    # Some change nothing, and `change_pickups` leaves those out.
    edits: list[tuple[Snapshot, PickupEdit]] = field(default_factory=list)


def align(
    plan: PlanValues, stored: Sequence[Snapshot], now: Circumstances, *, is_served: bool
) -> Steps:
    alignment = _Alignment(plan, stored, now, is_served)
    alignment.keep_or_withdraw_moved()
    alignment.fill_due_days()
    alignment.withdraw_undue()
    alignment.staff_orders()
    return alignment.steps


class _Alignment:
    def __init__(
        self, plan: PlanValues, stored: Sequence[Snapshot], now: Circumstances, is_served: bool
    ) -> None:
        self.plan = plan
        self.now = now
        self.is_served = is_served
        self.steps = Steps()
        # Before today only for a plan that is behind: after downtime, or when asked to fill in its
        # past.
        self.start = min(now.today, plan.generated_through + DAY)
        self.orders = [pickup for pickup in stored if pickup.rule_date is None]

        # These four are keyed by rule date.
        periodic = {pickup.rule_date: pickup for pickup in stored if pickup.rule_date}
        self.due = self._due_days(periodic) if is_served else {}
        self.loose: dict[date, Snapshot] = {}
        self.fixed: dict[date, Snapshot] = {}
        for rule_date, pickup in periodic.items():
            if self._is_loose(pickup, self.due.get(rule_date)):
                self.loose[rule_date] = pickup
            else:
                self.fixed[rule_date] = pickup

        # The days that a fixed pickup has. The first step adds those of the moves that it keeps.
        self.taken_days = {
            pickup.date
            for pickup in self.fixed.values()
            if not pickup.is_withdrawn and not self._is_open_move(pickup)
        }

    def keep_or_withdraw_moved(self) -> None:
        """A pickup that a person moved stays where they put it, for as long as it is owed."""
        moved = [
            rule_date for rule_date, pickup in self.fixed.items() if self._is_open_move(pickup)
        ]
        # One that is in sight keeps its day against one that would come back to it.
        moved.sort(key=lambda rule_date: (self.fixed[rule_date].is_withdrawn, rule_date))
        for rule_date in moved:
            pickup = self.fixed[rule_date]
            is_owed = self.is_served and not why_lapsed(self.plan, rule_date, pickup.date)
            if is_owed and pickup.date not in self.taken_days:
                self.taken_days.add(pickup.date)
                edit = self._kept(pickup, rule_date)
            else:
                edit = PickupEdit(is_withdrawn=True)
            self.steps.edits.append((pickup, edit))

    def fill_due_days(self) -> None:
        """Each due day gets one pickup, and its other rule dates are merged into that."""
        falling_on: dict[date, list[date]] = defaultdict(list)
        for rule_date, day in self.due.items():
            falling_on[day].append(rule_date)
        for day, rule_dates in sorted(falling_on.items()):
            winner = self._winner(day, rule_dates)
            for rule_date in rule_dates:
                if rule_date in self.loose:
                    self._place(rule_date, day, is_merged=rule_date != winner)
                elif rule_date not in self.fixed:
                    self._create(rule_date, day, is_merged=rule_date != winner)

    def withdraw_undue(self) -> None:
        for rule_date, pickup in self.loose.items():
            if rule_date not in self.due:
                self.steps.edits.append((pickup, PickupEdit(is_withdrawn=True)))

    def staff_orders(self) -> None:
        """Orders under an on-call plan follow its driver, and nothing else of it."""
        for pickup in self.orders:
            if self._is_ahead(pickup):
                edit = PickupEdit(driver_id=self._driver_id(pickup, pickup.date))
                self.steps.edits.append((pickup, edit))

    def _due_days(self, periodic: dict[date, Snapshot]) -> dict[date, date]:
        """Each rule date that is due, and the day that it falls on."""
        today = self.now.today
        due = due_dates(self.plan, self.now.closures, self.start, self.now.horizon)
        # A closure can carry a stored pickup into the past, or beyond the stored weeks.
        for rule_date, pickup in periodic.items():
            if rule_date in due or pickup.date < today or not is_rule_date(self.plan, rule_date):
                continue
            day = self.now.closures.apply(self.plan, rule_date)
            if day and (day >= today or not pickup.is_withdrawn):
                due[rule_date] = day
        return due

    def _is_loose(self, pickup: Snapshot, due_on: date | None) -> bool:
        if pickup.state != PickupState.PLANNED:
            return False
        today = self.now.today
        is_due_ahead = due_on is not None and due_on >= today
        if pickup.is_moved:
            # The day that it was brought forward to passed while it was withdrawn, and now its own
            # date is due again.
            was_missed = pickup.is_withdrawn and pickup.date < today
            return was_missed and is_due_ahead and not self.plan.is_paused_on(pickup.date)
        if pickup.is_withdrawn and due_on and due_on >= self.start:
            return True
        return pickup.date >= today or is_due_ahead

    def _is_ahead(self, pickup: Snapshot) -> bool:
        return pickup.state == PickupState.PLANNED and pickup.date >= self.now.today

    def _is_open_move(self, pickup: Snapshot) -> bool:
        return pickup.is_moved and self._is_ahead(pickup)

    def _winner(self, day: date, rule_dates: list[date]) -> date | None:
        """The rule date that stands for all those of this day, if the day is still free."""
        if day in self.taken_days:
            return None
        if len(rule_dates) == 1:
            # The usual case, which a city has a hundred thousand times.
            return rule_dates[0]
        free = [rule_date for rule_date in rule_dates if rule_date not in self.fixed]
        if any(self._was_moved(rule_date) for rule_date in rule_dates):
            # A person moved this day's visit, and what was merged into it went along.
            free = [rule_date for rule_date in free if not self._was_merged(rule_date)]

        def rank(rule_date: date) -> tuple[bool, bool, date]:
            """First the pickup that is already there, then the day's own, then the earliest."""
            pickup = self.loose.get(rule_date)
            is_there = pickup is not None and pickup.date == day and not pickup.is_withdrawn
            return not is_there, rule_date != day, rule_date

        return min(free, key=rank, default=None)

    def _was_moved(self, rule_date: date) -> bool:
        return rule_date in self.fixed and self.fixed[rule_date].is_moved

    def _was_merged(self, rule_date: date) -> bool:
        return rule_date in self.loose and self.loose[rule_date].is_merged

    def _place(self, rule_date: date, day: date, *, is_merged: bool) -> None:
        pickup = self.loose[rule_date]
        if is_merged:
            edit = PickupEdit(is_withdrawn=True, is_merged=True)
        elif self._is_in_place(pickup, rule_date, day):
            return
        else:
            edit = self._kept(pickup._replace(is_fitted=False), rule_date)
            edit.date = day
            edit.is_fitted = False
            edit.is_moved = False
            edit.is_merged = False
        self.steps.edits.append((pickup, edit))

    def _is_in_place(self, pickup: Snapshot, rule_date: date, day: date) -> bool:
        """The usual case, which needs no edit."""
        return (
            pickup.date == day
            and not (pickup.is_withdrawn or pickup.is_moved or pickup.is_merged)
            and pickup.driver_id == self._driver_id(pickup, rule_date)
            and (pickup.is_resized or pickup.quantity == self.plan.terms_on(rule_date).quantity)
        )

    def _create(self, rule_date: date, day: date, *, is_merged: bool) -> None:
        plan = self.plan
        pickup = NewPickup(
            kind=PickupKind.PERIODIC,
            service_plan_id=plan.id,
            customer_id=plan.customer_id,
            pickup_place_id=plan.pickup_place_id,
            service_id=plan.service_id,
            rule_date=rule_date,
            date=day,
            quantity=plan.terms_on(rule_date).quantity,
            driver_id=self._if_active(plan.driver_on(rule_date, self.now.rounds)),
            is_withdrawn=is_merged,
            is_merged=is_merged,
        )
        self.steps.new.append(pickup)

    def _kept(self, pickup: Snapshot, rule_date: date) -> PickupEdit:
        """In sight, with the plan's driver and quantity unless a person has chosen others."""
        edit = PickupEdit(is_withdrawn=False, driver_id=self._driver_id(pickup, rule_date))
        if not pickup.is_resized:
            edit.quantity = self.plan.terms_on(rule_date).quantity
        return edit

    def _driver_id(self, pickup: Snapshot, round_of: date) -> int | None:
        """A Monday round that a holiday or a person moves to Tuesday keeps Monday's driver."""
        if pickup.is_assigned:
            return self._if_active(pickup.chosen_driver_id)
        if pickup.is_fitted:
            return self._if_active(pickup.driver_id)
        return self._if_active(self.plan.driver_on(round_of, self.now.rounds))

    def _if_active(self, driver_id: int | None) -> int | None:
        return driver_id if driver_id in self.now.active_drivers else None
