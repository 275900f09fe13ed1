"""A plan in a spreadsheet: today's terms, and beside them the next scheduled change."""

from collections.abc import Iterator, Sequence
from datetime import date

from aso.foundation.core import clock, dated
from aso.foundation.core.models import table
from aso.foundation.web.exporting import Column, Wording, by_record, money_cell, names_in
from aso.records.services.export import describe_change, describe_timeline
from aso.work.plans.billing import USUAL_BILLING
from aso.work.plans.models import Plan, TermsValues
from aso.work.plans.notation import in_czech
from aso.work.plans.recurrence import weekdays_of
from aso.work.plans.sentences import sentence_of, weekday_name
from aso.work.rounds.lookup import rounds_as_of

BETWEEN_ROUNDS = "|"
# What a plan's first terms need not say.
_USUAL = {"billing": USUAL_BILLING}


def _schedule(terms: TermsValues, wording: Wording) -> str:
    """A screen gets its own sentence. A program gets the haulers' short notation."""
    if wording.labels:
        return sentence_of(terms.parsed_rules, wording.language)
    return in_czech(terms.parsed_rules)


def _facts(terms: TermsValues, wording: Wording) -> dated.Values:
    return terms.values() | {"rules": _schedule(terms, wording)}


def _current_terms(plan: Plan, wording: Wording) -> str:
    return describe_change(
        plan.current_terms.effective_from, _USUAL, _facts(plan.current_terms, wording), wording
    )


def _next_change(plan: Plan, wording: Wording) -> str | None:
    scheduled = plan.next_terms
    if scheduled is None:
        return None
    before = _facts(plan.current_terms, wording)
    after = _facts(scheduled, wording)
    return describe_change(scheduled.effective_from, before, after, wording)


def _all_terms(plan: Plan, wording: Wording) -> str:
    return describe_timeline(
        {terms.effective_from: _facts(terms, wording) for terms in plan.terms}, wording, _USUAL
    )


def _pauses(plan: Plan, wording: Wording) -> str:
    def day(text: str) -> str:
        return wording.language.day(date.fromisoformat(text))

    return ", ".join(f"{day(pause['from'])} – {day(pause['to'])}" for pause in plan.pauses)


def _weekday_drivers(plans: Sequence[Plan], wording: Wording) -> Iterator[str]:
    name_of = names_in(table("ab_user"))
    for plan in plans:
        drivers = sorted(plan.weekday_drivers.items())
        yield ", ".join(
            f"{weekday_name(int(day), wording.language)}: {name_of(id)}" for day, id in drivers
        )


def _places_in_rounds(plans: Sequence[Plan]) -> Iterator[list[tuple[str, str]]]:
    """For each weekday of each plan, its round's name and its position there, or blanks."""
    places = {}
    for standing in reversed(rounds_as_of(clock.today())):
        for position, plan_id in enumerate(standing.lineup.service_plan_ids, 1):
            places[plan_id, standing.lineup.weekday] = standing.name, str(position)
    for plan in plans:
        weekdays = weekdays_of(plan.current_terms.parsed_rules)
        yield [places.get((plan.id, weekday), ("", "")) for weekday in weekdays]


def _rounds(plans: Sequence[Plan], _: Wording) -> Iterator[str]:
    return (_listed([name for name, _ in places]) for places in _places_in_rounds(plans))


def _positions(plans: Sequence[Plan], _: Wording) -> Iterator[str | int]:
    for places in _places_in_rounds(plans):
        listed = _listed([position for _, position in places])
        yield int(listed) if listed.isdigit() else listed


def _listed(values: Sequence[str]) -> str:
    """As an import reads it."""
    return values[0] if len(set(values)) == 1 else f" {BETWEEN_ROUNDS} ".join(values).strip()


PLAN_COLUMNS = {
    # They are for those who may see the plan's driver.
    "round": Column("driverId", _rounds),
    "roundOrder": Column("driverId", _positions),
    "rules": by_record("rules", lambda plan, wording: _schedule(plan.current_terms, wording)),
    "quantity": by_record(
        "quantity", lambda plan, wording: wording.cell("quantity", plan.current_terms.quantity)
    ),
    "price": by_record("price", lambda plan, _: money_cell(plan.current_terms.price)),
    "monthlyFee": by_record(
        "monthlyFee", lambda plan, _: money_cell(plan.current_terms.monthly_fee)
    ),
    "quarterlyFee": by_record(
        "quarterlyFee", lambda plan, _: money_cell(plan.current_terms.quarterly_fee)
    ),
    "yearlyFee": by_record("yearlyFee", lambda plan, _: money_cell(plan.current_terms.yearly_fee)),
    "billing": by_record(
        "billing", lambda plan, wording: wording.cell("billing", plan.current_terms.billing.value)
    ),
    "pricePerInhabitant": by_record(
        "pricePerInhabitant", lambda plan, _: money_cell(plan.current_terms.price_per_inhabitant)
    ),
    "pricePerTonne": by_record(
        "pricePerTonne", lambda plan, _: money_cell(plan.current_terms.price_per_tonne)
    ),
    "currentTerms": by_record("currentTerms", _current_terms),
    "nextTerms": by_record("nextTerms", _next_change),
    "terms": by_record("terms", _all_terms),
    "pauses": by_record("pauses", _pauses),
    "weekdayDrivers": Column("weekdayDrivers", _weekday_drivers),
    "isStopped": by_record(
        "stoppedBy", lambda plan, wording: wording.cell("isStopped", plan.is_suspended)
    ),
}
