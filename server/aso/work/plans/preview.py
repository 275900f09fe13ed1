"""What a plan would do, before it is stored."""

from dataclasses import dataclass
from datetime import date

from aso.foundation.core.days import DAY
from aso.foundation.web.schemas import Data
from aso.work.plans import terms
from aso.work.plans.models import Plan, Terms
from aso.work.plans.moves import LapsedMove, lapsed_moves
from aso.work.plans.recurrence import Irregularity, week_53_irregularities
from aso.work.plans.schedule import Closures, due_dates, rule_dates

# A period may begin or end inside the three weeks that week 53 disturbs.
_MARGIN = 21 * DAY


@dataclass(frozen=True)
class Preview:
    dates: list[date]
    warnings: list[Irregularity]


@dataclass(frozen=True)
class EditPreview(Preview):
    lapsed_moves: list[LapsedMove]


def preview_of(plan: Plan, first: date, last: date) -> Preview:
    rules = [rule for each in plan.terms for rule in each.parsed_rules]
    irregularities = week_53_irregularities(
        rules, list(rule_dates(plan, first - _MARGIN, last + _MARGIN))
    )
    return Preview(
        dates=sorted(set(due_dates(plan, Closures.stored(), first, last).values())),
        warnings=[each for each in irregularities if each.first < last and first < each.to],
    )


def preview_of_edit(plan: Plan, edit: Data, first: date, last: date) -> EditPreview:
    edited = _edited_copy(plan, edit)
    preview = preview_of(edited, first, last)
    return EditPreview(preview.dates, preview.warnings, lapsed_moves(plan.id, edited))


def _edited_copy(plan: Plan, edit: Data) -> Plan:
    """It belongs to no session, so nothing of it is stored."""
    copy = Plan(
        service_id=plan.service_id,
        pickup_place_id=plan.pickup_place_id,
        valid_from=edit.get("valid_from") or plan.valid_from,
        valid_to=edit.get("valid_to", plan.valid_to),
        pauses=edit.get("pauses", plan.pauses),
        terms=[Terms(effective_from=each.effective_from, **each.values()) for each in plan.terms],
    )
    rules = {"rules": edit["rules"]} if "rules" in edit else {}
    if "dropped_change" in edit:
        terms.drop_change(copy, edit["dropped_change"])
    elif "edited_change" in edit:
        terms.edit_change(copy, edit["edited_change"], rules, edit.get("effective_from"))
    else:
        terms.change_terms(copy, rules, edit.get("effective_from"))
    return copy
