"""Making what one day's lanes show the rule: "Keep this from now on"."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from aso.dispatch.board.conflicts import changed_meanwhile
from aso.dispatch.board.recording import Recording
from aso.dispatch.board.rounds_of_day import RoundsOfDay, plan_ids_of
from aso.dispatch.routes.actions import generate_route
from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.queries import revision_of
from aso.dispatch.routes.round_names import name_for_round
from aso.dispatch.routes.round_orders import DayPickup, day_pickups_where, round_orders
from aso.dispatch.routes.round_routes import follow_rounds
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import start_writing
from aso.foundation.core.problems import conflict
from aso.work.pickups.models import Pickup
from aso.work.rounds.actions import RoundDraft
from aso.work.rounds.lineups import Lineup, merged_order
from aso.work.rounds.models import Weeks

# A selection this large stands for its round, also where it is a part of a larger change.
_MANY_STOPS = 50


@dataclass(frozen=True, kw_only=True)
class LaneToKeep:
    date: dt.date
    driver_id: int
    # For a round that is new.
    name: str | None = None
    # The lane's, as the dispatcher saw it.
    revision: int | None = None
    undo_key: str | None


@dataclass(frozen=True)
class KeptRound:
    id: int
    name: str
    from_date: dt.date


def keep_lane(actor: Actor, asked: LaneToKeep) -> list[KeptRound]:
    """A lane that holds a round put off by a holiday, beside the day's own, keeps both."""
    driver_id, day = asked.driver_id, asked.date
    follow_rounds(actor, day, [driver_id])
    if Crew.of(driver_id, day).is_stale:
        generate_route(actor, driver_id, day)

    start_writing()
    if asked.revision is not None and asked.revision != revision_of(driver_id, day):
        raise changed_meanwhile()
    crew = Crew.of(driver_id, day)
    shares = round_orders(day, crew.fleet, [driver_id])[driver_id].shares
    rule_dates = {day, *(share.rule_date for share in shares if share.is_whole)}
    everyones = day_pickups_where(Pickup.date == day, Pickup.rule_date.in_(rule_dates))
    recording = Recording(actor, plan_ids=plan_ids_of(everyones), with_rounds=True)

    kept = []
    for rule_date in sorted(rule_dates):
        pickups = [pickup for pickup in everyones if pickup.rule_date == rule_date]
        if any(pickup.driver_id == driver_id for pickup in pickups):
            kept.append(_keep(actor, crew, RoundsOfDay(day, rule_date), pickups, asked.name))
    if not kept:
        raise conflict("NOTHING_TO_KEEP", "This lane has no pickups that come again.")
    recording.finish(asked.undo_key)
    return kept


def follow_kept_drivers(actor: Actor, pickup_ids: Collection[int]) -> None:
    """Each pickup's plan joins its driver's round, or leaves that of another driver."""
    pickups = day_pickups_where(
        Pickup.id.in_(pickup_ids), Pickup.rule_date.is_not(None), Pickup.driver_id.is_not(None)
    )
    by_dates = defaultdict(list)
    for pickup in pickups:
        by_dates[pickup.date, pickup.rule_date].append(pickup)
    for (day, rule_date), of_day in by_dates.items():
        assert rule_date
        rounds = RoundsOfDay(day, rule_date)
        if not rounds.rounds:
            continue
        for driver_id, plan_ids in _plans_by_driver(of_day).items():
            assert driver_id
            is_free = rounds.own_round(driver_id) is None
            given = rounds.round_made_of(plan_ids, enough=_MANY_STOPS) if is_free else None
            if given:
                rounds.change(given, replace(rounds.lineup_of(given), driver_id=driver_id))
            else:
                rounds.hand_to(driver_id, plan_ids)
        rounds.store(actor)


def _plans_by_driver(pickups: Sequence[DayPickup]) -> dict[int | None, list[int]]:
    by_driver = defaultdict(list)
    for pickup in pickups:
        if pickup.service_plan_id:
            by_driver[pickup.driver_id].append(pickup.service_plan_id)
    return by_driver


def _keep(
    actor: Actor, crew: Crew, rounds: RoundsOfDay, pickups: Sequence[DayPickup], name: str | None
) -> KeptRound:
    """`pickups` are everyone's of that rule date."""
    lane = rounds.lane_of(crew.driver_id)
    vehicle_id = crew.equipment.vehicle.id if crew.equipment.vehicle else None
    target = rounds.own_round(crew.driver_id) or rounds.round_made_of(lane)
    if target is None:
        lineup = Lineup(
            weekday=rounds.rule_date.isoweekday(),
            weeks=_weeks_for(rounds, crew.driver_id, lane),
            vehicle_id=vehicle_id,
            driver_id=crew.driver_id,
            service_plan_ids=tuple(lane),
        )
        rounds.take_out(lane, lineup.weeks)
        draft = RoundDraft(name=name or name_for_round(lane), lineup=lineup)
        [id] = rounds.store(actor, [draft])
        return KeptRound(id, draft.name, rounds.from_date)

    members = target.lineup.service_plan_ids
    rounds.take_out(set(lane) - set(members), target.lineup.weeks)
    # Those that are not due today stay, behind the plans that they followed.
    order = merged_order(lane, members)
    kept = replace(
        target.lineup, driver_id=crew.driver_id, vehicle_id=vehicle_id, service_plan_ids=order
    )
    rounds.change(target, kept)
    of_members = [pickup for pickup in pickups if pickup.service_plan_id in members]
    for driver_id, plan_ids in _plans_by_driver(of_members).items():
        if driver_id != crew.driver_id:
            rounds.hand_to(driver_id, plan_ids)
    rounds.store(actor)
    return KeptRound(target.id, target.name, rounds.from_date)


def _weeks_for(rounds: RoundsOfDay, driver_id: int, plan_ids: Sequence[int]) -> Weeks:
    """Every week, unless the driver or one of the plans has another round in the other weeks."""
    for dated in rounds.of_weekday:
        lineup = dated.lineup
        is_theirs = lineup.driver_id == driver_id or set(plan_ids) & set(lineup.service_plan_ids)
        if is_theirs and not lineup.falls_on(rounds.rule_date):
            return Weeks.of(rounds.rule_date)
    return Weeks.ALL
