"""Moving stops to another round or day, once or from a date, and showing first what it does."""

from collections.abc import Sequence
from dataclasses import dataclass

from aso.dispatch.week.changeover import Changeover
from aso.dispatch.week.comparison import Comparison, compare_lanes
from aso.dispatch.week.consequences import Consequences, consequences_of, moved_for_good
from aso.dispatch.week.contracts import Contracts
from aso.dispatch.week.day_changes import changeovers_of
from aso.dispatch.week.figures import Timer
from aso.dispatch.week.lanes import lanes_between
from aso.dispatch.week.notices import mail_contacts
from aso.dispatch.week.rearranging import store_rearrangement
from aso.dispatch.week.requests import MoveRequest, Remark
from aso.dispatch.week.rule_moves import WEEK
from aso.dispatch.week.single_move import SingleMove, move_pickups_once
from aso.dispatch.week.standing_move import StandingMove
from aso.dispatch.week.versions import Versions
from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import start_writing
from aso.foundation.core.days import DAY, monday_of
from aso.foundation.core.problems import invalid
from aso.records.fleet.lookup import Fleet, active_fleet
from aso.work.rounds.lookup import Rounds

# So many weeks make a mean week, in which a four-weekly plan counts too.
_WEEKS_COMPARED = 4


@dataclass(frozen=True, kw_only=True)
class MoveOutcome:
    moved_count: int
    consequences: Consequences
    skipped: list[Remark]
    warnings: list[Remark]
    # Only a preview has it.
    comparison: Comparison | None = None


def preview_move(asked: MoveRequest) -> MoveOutcome:
    contracts, fleet = _checked(asked)
    timer = Timer(fleet, contracts)
    if asked.to_date:
        single = SingleMove(asked, contracts, fleet)
        comparison = compare_lanes(single.lanes_before, single.lanes_after, timer, week_count=1)
        return _outcome_of_single(single, contracts, comparison)
    move = StandingMove(asked, contracts, fleet)
    changeovers = changeovers_of(move.rearrangement().day_changes, asked.from_date)

    settled = max([asked.from_date, *(each.starts_on for each in changeovers)])
    first = monday_of(settled + WEEK - DAY)
    last = first + _WEEKS_COMPARED * WEEK - DAY
    new_plans = contracts.plans | {each.after.id: each.after for each in changeovers}
    before = lanes_between(first, last, contracts.plans, Rounds(move.old_rounds.values()), fleet)
    after = lanes_between(first, last, new_plans, Rounds(move.new_rounds), fleet)
    comparison = compare_lanes(before, after, timer, _WEEKS_COMPARED)
    return _outcome_of_standing(move, changeovers, contracts, comparison)


def move_stops(actor: Actor, asked: MoveRequest) -> MoveOutcome:
    """It is worked out before taking the turn to write."""
    contracts, fleet = _checked(asked)
    versions = Versions.stored({stop.service_plan_id for stop in asked.stops}, round_ids=None)
    if asked.to_date:
        single = SingleMove(asked, contracts, fleet)
        outcome = _outcome_of_single(single, contracts)
        start_writing()
        versions.require_unchanged()
        move_pickups_once(actor, single.pickup_moves, asked.to_date)
        mail_contacts.later(actor, outcome.consequences.audience.notices)
        return outcome

    move = StandingMove(asked, contracts, fleet)
    wanted = move.rearrangement()
    changeovers = changeovers_of(wanted.day_changes, asked.from_date)
    outcome = _outcome_of_standing(move, changeovers, contracts)
    start_writing()
    versions.require_unchanged()
    store_rearrangement(actor, wanted, changeovers, outcome.consequences.audience.notices)
    return outcome


def _checked(asked: MoveRequest) -> tuple[Contracts, Fleet]:
    if asked.to_date and asked.to_date < clock.today():
        raise invalid("toDate", "inThePast")
    if not asked.to_date and asked.from_date < clock.today():
        raise invalid("fromDate", "inThePast")
    contracts = Contracts.running_since(min(asked.from_date, monday_of(clock.today())))
    if any(stop.service_plan_id not in contracts.by_id for stop in asked.stops):
        raise invalid("stops", "notFound")
    return contracts, active_fleet()


def _outcome_of_single(
    move: SingleMove, contracts: Contracts, comparison: Comparison | None = None
) -> MoveOutcome:
    return MoveOutcome(
        moved_count=len(move.pickups),
        consequences=consequences_of(move.moved_plans(), contracts),
        skipped=move.skipped,
        warnings=move.warnings,
        comparison=comparison,
    )


def _outcome_of_standing(
    move: StandingMove,
    changeovers: Sequence[Changeover],
    contracts: Contracts,
    comparison: Comparison | None = None,
) -> MoveOutcome:
    return MoveOutcome(
        moved_count=len(move.accepted),
        consequences=consequences_of(moved_for_good(changeovers, contracts), contracts),
        skipped=move.skipped,
        warnings=move.warnings,
        comparison=comparison,
    )
