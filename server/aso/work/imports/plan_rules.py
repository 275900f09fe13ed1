"""Which rules a row gives its plan, and whether they are news."""

from collections.abc import Iterator
from dataclasses import replace

from aso.foundation.core.partial import UNSET, Maybe
from aso.work.imports.drafts import Draft, Said
from aso.work.imports.fee_cells import names_fee
from aso.work.imports.older_imports import OlderImports
from aso.work.imports.problems import Held
from aso.work.imports.row_schedules import ASSUMED_FREQUENCY, Schedule
from aso.work.imports.rows import Row
from aso.work.imports.schedule_cells import FIELDS, remembered_wording
from aso.work.imports.schedules.reading import fingerprint
from aso.work.imports.schedules.rules import WEEKLY
from aso.work.imports.schedules.wording import FREQUENCY_FIELDS, Rules, Wording

# Which remembered cells fill a row's blank ones: as many as do not contradict it.
_FILLINGS = (FIELDS, ("weekdays", "season", "anchor"), ("season",))


def settle_rules(row: Row, plan: Draft, older: OlderImports) -> Maybe[Rules]:
    """The rules to set, if any. Notes them in the row, and in what is remembered of the plan."""
    before = plan.said_before
    schedule = _filled_in(row, before)
    if schedule is None or (schedule.held and _is_rental(schedule.said | before | row.plan)):
        if plan.id is None and not names_fee(row.plan):
            raise Held("frequency", "noFrequency")
        return UNSET if plan.id else []
    row.take(schedule)
    if schedule.rules is None:
        assert schedule.held is not None
        raise schedule.held

    # What no longer counts must not fill the blanks of the next file.
    plan.said |= {name: None for name in FIELDS if name in before} | schedule.said
    if _keeps_its_year(schedule, before):
        row.rules = before["rules"]
        return UNSET
    assert row.schedules is not None
    row.schedules.note_assumptions(schedule)
    plan.said["rules"] = schedule.rules
    if "rules" in before:
        is_news = _differ(before["rules"], schedule.rules)
    else:
        is_news = plan.id is None or older.should_get(plan, schedule)
    return schedule.rules if is_news else UNSET


def _differ(rules: Rules, others: Rules) -> bool:
    return rules != others and fingerprint(rules) != fingerprint(others)


def _is_rental(said: Said) -> bool:
    return names_fee(said) and not any(said.get(name) for name in (*FREQUENCY_FIELDS, "weekdays"))


def _filled_in(row: Row, before: Said) -> Schedule | None:
    """A blank cell erases nothing, so the last file's stands for it."""
    own = row.schedule
    if own is None or not before or any("dates" in rule for rule in own.rules or []):
        return own
    assert row.schedules is not None
    is_doubted = own.held is not None and own.held.code == "maybeNotWeekly"
    if is_doubted and before.get("frequency") == ASSUMED_FREQUENCY:
        return own
    for wording in _fillings(own, before):
        schedule = row.schedules.of(wording)
        if schedule.rules is not None:
            return _as_assumed(schedule, own, before)
    return own


def _fillings(own: Schedule, before: Said) -> Iterator[Wording]:
    wording = own.wording
    for fields in _FILLINGS[-1:] if own.is_answered else _FILLINGS:
        blank = [name for name in fields if not wording.has(name)]
        if own.rules is not None and wording.has("frequency"):
            # One frequency for the whole year takes the place of the seasons'.
            blank = [name for name in blank if name not in FREQUENCY_FIELDS]
        remembered = remembered_wording(before, blank)
        cells = sorted(wording.cells + remembered.cells, key=lambda cell: FIELDS.index(cell.field))
        yield Wording(tuple(cells), wording.anchor or remembered.anchor)


def _as_assumed(filled: Schedule, own: Schedule, before: Said) -> Schedule:
    """What was assumed of the last file is still only assumed."""
    if WEEKLY in own.assumed and before.get("frequency") == ASSUMED_FREQUENCY:
        return replace(filled, assumed=filled.assumed | {WEEKLY})
    return filled


def _keeps_its_year(schedule: Schedule, before: Said) -> bool:
    """The same dates without a year, loaded again after New Year, are still the old year's."""
    has_no_year = any(assumed.code == "year" for assumed in schedule.assumed)
    is_same = has_no_year and all(before.get(name) == schedule.said.get(name) for name in FIELDS)
    return is_same and "rules" in before
