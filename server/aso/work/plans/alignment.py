"""What must change so that one plan's pickups match its schedule."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from aso.work.pickups.changes import Values
from aso.work.pickups.models import PickupKind, PickupState
from aso.work.pickups.snapshots import Snapshot
from aso.work.plans.models import Plan
from aso.work.plans.moves import why_lapsed
from aso.work.plans.schedule import Closures, due_dates, is_rule_date

# No stored pickup means one to create.
Step = tuple[Snapshot | None, Values]


@dataclass(frozen=True)
class Circumstances:
    today: date
    horizon: date
    closures: Closures
    active_drivers: Collection[int]


def align(
    plan: Plan, is_served: bool, stored: Sequence[Snapshot], now: Circumstances
) -> Iterator[Step]:
    # Before today only for a plan that is behind: after downtime, or when asked to fill in its
    # past.
    start = min(now.today, date.fromordinal(plan.generated_through.toordinal() + 1))
    pickups = {pickup.rule_date: pickup for pickup in stored if pickup.rule_date}
    due = _due(plan, pickups, start, now) if is_served else {}
    loose = {
        day: pickup
        for day, pickup in pickups.items()
        if _is_loose(plan, pickup, due.get(day), start, now.today)
    }
    pinned = {day: pickup for day, pickup in pickups.items() if day not in loose}
    moved = {
        day: pickup
        for day, pickup in pinned.items()
        if pickup.is_moved and _is_ahead(pickup, now.today)
    }
    taken = {
        pickup.date
        for day, pickup in pinned.items()
        if day not in moved and not pickup.is_withdrawn
    }

    # One that is in sight keeps its day against one that would come back to it.
    for rule_date, pickup in sorted(
        moved.items(), key=lambda entry: (entry[1].is_withdrawn, entry[0])
    ):
        if is_served and pickup.date not in taken and not why_lapsed(plan, rule_date, pickup.date):
            taken.add(pickup.date)
            yield pickup, {"is_withdrawn": False} | _from_plan(plan, pickup, rule_date, now)
        else:
            yield pickup, {"is_withdrawn": True}

    sharing: dict[date, list[date]] = defaultdict(list)
    for rule_date, day in due.items():
        sharing[day].append(rule_date)
    for day, candidates in sorted(sharing.items()):
        winner = None if day in taken else _winner(day, candidates, loose, pinned)
        for rule_date in (candidate for candidate in candidates if candidate not in pinned):
            yield _place(plan, loose.get(rule_date), rule_date, day, rule_date == winner, now)

    for rule_date, pickup in loose.items():
        if rule_date not in due:
            yield pickup, {"is_withdrawn": True}
    for pickup in stored:
        if pickup.rule_date is None and _is_ahead(pickup, now.today):
            yield pickup, _driver(plan, pickup, pickup.date, now)


def _is_ahead(pickup: Snapshot, today: date) -> bool:
    return pickup.state == PickupState.PLANNED and pickup.date >= today


def _due(
    plan: Plan, pickups: dict[date, Snapshot], start: date, now: Circumstances
) -> dict[date, date]:
    due = due_dates(plan, now.closures, start, now.horizon)
    # A closure can carry a stored pickup into the past, or beyond the stored weeks.
    for rule_date, pickup in pickups.items():
        if rule_date not in due and pickup.date >= now.today and is_rule_date(plan, rule_date):
            day = now.closures.apply(plan, rule_date)
            if day and (day >= now.today or not pickup.is_withdrawn):
                due[rule_date] = day
    return due


def _is_loose(plan: Plan, pickup: Snapshot, due_on: date | None, start: date, today: date) -> bool:
    """Whether the plan may still move, withdraw or revive it."""
    if pickup.state != PickupState.PLANNED:
        return False
    if pickup.is_moved:
        # The day that it was brought forward to passed while it was withdrawn, and now its own date
        # is due again.
        is_missed = (
            pickup.is_withdrawn and pickup.date < today and not plan.is_paused_on(pickup.date)
        )
        return is_missed and due_on is not None and due_on >= today
    if pickup.is_withdrawn and due_on and start <= due_on:
        return True
    return pickup.date >= today or (due_on is not None and due_on >= today)


def _winner(
    day: date, candidates: list[date], loose: dict[date, Snapshot], pinned: dict[date, Snapshot]
) -> date | None:
    """A plan has one pickup a day, so of the rule dates that fall on it one stands for all."""
    free = [rule_date for rule_date in candidates if rule_date not in pinned]
    if any(pinned[rule_date].is_moved for rule_date in candidates if rule_date in pinned):
        # A person moved this day's visit, and what was merged into it went along.
        free = [
            rule_date
            for rule_date in free
            if rule_date not in loose or not loose[rule_date].is_merged
        ]

    def preference(rule_date: date) -> tuple[bool, bool, date]:
        pickup = loose.get(rule_date)
        is_there = pickup is not None and pickup.date == day and not pickup.is_withdrawn
        return not is_there, rule_date != day, rule_date

    return min(free, key=preference, default=None)


def _place(
    plan: Plan, pickup: Snapshot | None, rule_date: date, day: date, wins: bool, now: Circumstances
) -> Step:
    values: Values = {"is_withdrawn": not wins, "is_merged": not wins}
    if wins or pickup is None:
        values |= {"date": day, "is_moved": False} | _from_plan(plan, pickup, rule_date, now)
    if pickup is None:
        values |= {
            "kind": PickupKind.PERIODIC,
            "service_plan_id": plan.id,
            "rule_date": rule_date,
            "customer_id": plan.customer_id,
            "pickup_place_id": plan.pickup_place_id,
            "service_id": plan.service_id,
        }
    return pickup, values


def _from_plan(plan: Plan, pickup: Snapshot | None, rule_date: date, now: Circumstances) -> Values:
    """The plan's driver and quantity, as far as no person has chosen others."""
    values = _driver(plan, pickup, rule_date, now)
    if not (pickup and pickup.is_resized):
        values["quantity"] = plan.terms_on(rule_date).quantity
    return values


def _driver(plan: Plan, pickup: Snapshot | None, round_of: date, now: Circumstances) -> Values:
    """A Monday round that a holiday or a person moves to Tuesday keeps Monday's driver."""
    driver_id = (
        pickup.chosen_driver_id if pickup and pickup.is_assigned else plan.driver_on(round_of)
    )
    return {"driver_id": driver_id if driver_id in now.active_drivers else None}
