"""The rounds to which a new plan would add least."""

from dataclasses import dataclass, replace
from decimal import Decimal

from aso.dispatch.week.contracts import Contract, Contracts
from aso.dispatch.week.figures import Timer
from aso.dispatch.week.lanes import Lane, lanes_between, order_of, vehicle_of_round
from aso.dispatch.week.rule_moves import WEEK
from aso.foundation.core import clock
from aso.foundation.core.days import DAY
from aso.foundation.core.scope import unscoped
from aso.records.fleet.lookup import active_fleet
from aso.work.rounds.lookup import Rounds
from aso.work.rounds.models import Weeks

# Of the nearest in a straight line, so many are timed.
_MOST_TIMED = 10
_NEW_PLAN_ID = 0


@dataclass(frozen=True, kw_only=True)
class SuggestionRequest:
    lat: float
    lon: float
    service_id: int
    quantity: Decimal = Decimal(1)


@dataclass(frozen=True, kw_only=True)
class RoundSuggestion:
    round_id: int
    name: str
    weekday: int
    weeks: Weeks
    added_minutes: int
    # With the new plan, it would not fit its truck's shift.
    is_overfull: bool


@unscoped()
def suggest_rounds(asked: SuggestionRequest) -> list[RoundSuggestion]:
    """Best first, by the coming fortnight. Those that would be overfull come last."""
    first = clock.today() + DAY
    fleet = active_fleet()
    periods = []
    for dated in Rounds.since(first).periods:
        vehicle = vehicle_of_round(dated, fleet)
        if vehicle is None or asked.service_id in vehicle.service_ids:
            periods.append(dated)
    member_ids = {id for dated in periods for id in dated.lineup.service_plan_ids}
    members = Contracts.running_since(first, member_ids)
    lanes = lanes_between(first, first + 2 * WEEK - DAY, members.plans, Rounds(periods), fleet)
    contracts = Contracts(members.by_id | {_NEW_PLAN_ID: _new_contract(asked)})

    # A round counts by the busier of its weeks.
    busiest: dict[int, Lane] = {}
    for lane in sorted(lanes.values(), key=lambda lane: len(lane.quantities)):
        if lane.round and asked.service_id in order_of(lane, fleet, contracts).service_ids:
            busiest[lane.round.id] = lane
    nearest = sorted(
        busiest.values(), key=lambda lane: order_of(lane, fleet, contracts).detour_to(_NEW_PLAN_ID)
    )

    timer = Timer(fleet, contracts)
    ranked = []
    for lane in nearest[:_MOST_TIMED]:
        assert lane.round
        order = order_of(lane, fleet, contracts)
        order.add(_NEW_PLAN_ID)
        quantities = {id: lane.quantities.get(id, asked.quantity) for id in order.plan_ids}
        after = timer.figures_of(replace(lane, quantities=quantities))
        added = max(0, after.duration_s - timer.figures_of(lane).duration_s)
        suggestion = RoundSuggestion(
            round_id=lane.round.id,
            name=lane.round.name,
            weekday=lane.round.lineup.weekday,
            weeks=lane.round.lineup.weeks,
            added_minutes=round(added / 60),
            is_overfull=after.is_overfull,
        )
        ranked.append((after.is_overfull, added, suggestion))
    return [suggestion for *_, suggestion in sorted(ranked, key=lambda each: each[:2])]


def _new_contract(asked: SuggestionRequest) -> Contract:
    blank = Contract._make([None] * len(Contract._fields))
    return blank._replace(
        id=_NEW_PLAN_ID, service_id=asked.service_id, lat=asked.lat, lon=asked.lon
    )
