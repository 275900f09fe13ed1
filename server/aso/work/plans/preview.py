"""What a plan would do, before it is stored."""

from dataclasses import dataclass
from datetime import date

from aso.foundation.core.days import DAY
from aso.foundation.core.partial import UNSET, Maybe
from aso.work.plans import terms
from aso.work.plans.models import TERM_FIELDS, Span
from aso.work.plans.moves import LapsedMove, lapsed_moves
from aso.work.plans.recurrence import Irregularity, RuleJson, week_53_irregularities
from aso.work.plans.schedule import Closures, due_dates, rule_dates
from aso.work.plans.snapshots import PlanSnapshot, plain_terms
from aso.work.plans.terms import TermsChange

# A period may begin or end inside the three weeks that week 53 disturbs.
_MARGIN = 21 * DAY


@dataclass(frozen=True, kw_only=True)
class PreviewRequest:
    from_date: date
    to_date: date
    rules: list[RuleJson]
    valid_from: date | None = None
    valid_to: date | None = None
    pauses: list[Span] | None = None
    # They decide which closures apply.
    service_id: int | None = None
    pickup_place_id: int | None = None


@dataclass(frozen=True, kw_only=True)
class EditPreviewRequest:
    from_date: date
    to_date: date
    rules: Maybe[list[RuleJson]] = UNSET
    effective_from: date | None = None
    valid_from: date | None = None
    valid_to: Maybe[date | None] = UNSET
    pauses: Maybe[list[Span] | None] = UNSET
    # The day of a scheduled change that is edited, or dropped. Otherwise the rules are a new one.
    edited_change: date | None = None
    dropped_change: date | None = None


@dataclass(frozen=True)
class Preview:
    dates: list[date]
    warnings: list[Irregularity]


@dataclass(frozen=True)
class EditPreview(Preview):
    lapsed_moves: list[LapsedMove]


def preview_of_new(request: PreviewRequest) -> Preview:
    valid_from = request.valid_from or date.min
    first_terms = dict.fromkeys(TERM_FIELDS) | {"rules": request.rules}
    plan = PlanSnapshot(
        service_id=request.service_id,
        pickup_place_id=request.pickup_place_id,
        valid_from=valid_from,
        valid_to=request.valid_to,
        pauses=request.pauses or [],
        terms=(plain_terms(valid_from, first_terms),),
    )
    return _preview(plan, request.from_date, request.to_date)


def preview_of_edit(plan: PlanSnapshot, edit: EditPreviewRequest) -> EditPreview:
    edited = _edited_copy(plan, edit)
    preview = _preview(edited, edit.from_date, edit.to_date)
    return EditPreview(
        dates=preview.dates, warnings=preview.warnings, lapsed_moves=lapsed_moves(plan.id, edited)
    )


def _preview(plan: PlanSnapshot, first: date, last: date) -> Preview:
    due = due_dates(plan, Closures.stored(), first, last)
    rules = [rule for each in plan.terms for rule in each.parsed_rules]
    dates_around = list(rule_dates(plan, first - _MARGIN, last + _MARGIN))
    irregularities = week_53_irregularities(rules, dates_around)
    return Preview(
        dates=sorted(set(due.values())),
        warnings=[each for each in irregularities if each.first < last and first < each.to],
    )


def _edited_copy(plan: PlanSnapshot, edit: EditPreviewRequest) -> PlanSnapshot:
    copy = plan.replacing(
        valid_from=edit.valid_from or plan.valid_from,
        valid_to=plan.valid_to if edit.valid_to is UNSET else edit.valid_to,
        pauses=plan.pauses if edit.pauses is UNSET else edit.pauses or [],
    )
    change = TermsChange(rules=edit.rules, effective_from=edit.effective_from)
    if edit.dropped_change:
        return copy.replacing(terms=terms.drop_change(copy, edit.dropped_change))
    if edit.edited_change:
        return copy.replacing(terms=terms.edit_change(copy, edit.edited_change, change))
    return copy.replacing(terms=terms.change_terms(copy, change))
