"""What a change means for customers: their new days, their longer waits, and who hears of it."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from aso.dispatch.week.changeover import Changeover, Gap, longest_new_gap
from aso.dispatch.week.contracts import Contract, Contracts
from aso.dispatch.week.notices import Audience, NewDay, audience_of
from aso.dispatch.week.rule_moves import WEEK, Rules
from aso.foundation.core.days import DAY
from aso.work.pickups.models import PickupState
from aso.work.plans.schedule import Closures, due_dates, is_rule_date, rule_dates
from aso.work.plans.snapshots import PlanSnapshot

# A season may be this far off.
_LOOKS_AHEAD = 54 * WEEK


@dataclass(frozen=True, kw_only=True)
class MovedPlan:
    contract: Contract
    old_rules: Rules
    rules: Rules
    # When the new rules start. None if a single pickup moves.
    starts_on: dt.date | None = None
    old_date: dt.date | None = None
    # Of its first pickup on a new day. None if it ends before that.
    date: dt.date | None
    gap: Gap | None


@dataclass(frozen=True)
class Consequences:
    moved: list[MovedPlan]
    audience: Audience


def consequences_of(moved: Sequence[MovedPlan], contracts: Contracts) -> Consequences:
    new_days = []
    for each in moved:
        if each.date is None:
            continue
        new_day = NewDay(
            place=each.contract.name,
            service=each.contract.service,
            quantity=contracts.plans[each.contract.id].terms_on(each.date).quantity,
            date=each.date,
            old_date=each.old_date,
            rules=each.rules if each.starts_on else None,
        )
        new_days.append((each.contract.customer_id, new_day))
    positions = {id: position for position, id in enumerate(contracts.by_id)}
    by_place = sorted(moved, key=lambda each: positions[each.contract.id])
    return Consequences(by_place, audience_of(new_days))


def moved_for_good(changeovers: Sequence[Changeover], contracts: Contracts) -> list[MovedPlan]:
    closures = Closures.stored()
    moved = []
    for each in changeovers:
        first_date = _first_new_date(each, closures)
        day = first_date or each.starts_on
        moved.append(
            MovedPlan(
                contract=contracts.by_id[each.before.id],
                old_rules=each.before.terms_on(day).rules,
                rules=each.after.terms_on(day).rules,
                starts_on=each.starts_on,
                date=first_date,
                gap=_gap_of(each, first_date, closures),
            )
        )
    return [each for each in moved if each.rules != each.old_rules]


def days_between(
    plan: PlanSnapshot, closures: Closures, first: dt.date, last: dt.date
) -> list[dt.date]:
    return sorted(set(due_dates(plan, closures, first, last).values()))


def _first_new_date(changeover: Changeover, closures: Closures) -> dt.date | None:
    start = changeover.starts_on
    decided = {day: pickup for pickup, day in changeover.carried}
    for rule_date in rule_dates(changeover.after, start, start + _LOOKS_AHEAD):
        pickup = decided.get(rule_date)
        stays_as_it_was = pickup and (pickup.is_moved or pickup.state != PickupState.PLANNED)
        if stays_as_it_was or is_rule_date(changeover.before, rule_date):
            continue
        day = closures.apply(changeover.after, rule_date)
        if day:
            return day
    return None


def _gap_of(changeover: Changeover, first_date: dt.date | None, closures: Closures) -> Gap | None:
    cycle = changeover.cycle
    length = cycle.last - cycle.first + DAY
    first = changeover.starts_on - 2 * length
    last = cycle.last + 2 * length
    old_days = days_between(changeover.before, closures, first, last)
    new_days = days_between(changeover.after, closures, first, last)
    usual = _longest_wait(changeover.before, cycle.first, last)
    # A monthly plan waits four weeks or five, whatever its weekday.
    if not changeover.is_monthly and _longest_wait(changeover.after, cycle.first, last) > usual:
        gap = longest_new_gap(old_days, new_days)
        return gap and replace(gap, is_lasting=True)
    through_first_new = [day for day in new_days if first_date is None or day <= first_date]
    return longest_new_gap(old_days, through_first_new)


def _longest_wait(plan: PlanSnapshot, first: dt.date, last: dt.date) -> int:
    days = rule_dates(plan, first, last)
    return max(((later - earlier).days for earlier, later in pairwise(days)), default=0)
