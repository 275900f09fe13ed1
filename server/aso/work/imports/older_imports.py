"""Plans whose last import is remembered by its cells alone, without the rules read from them.

The version that made them misread some wordings. The same file now puts such a plan right, but
like any unchanged cell it never undoes an edit.
"""

import re
from collections.abc import Collection
from functools import cached_property

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.database import batches, db
from aso.records.audit.models import AuditAction, AuditEntry
from aso.work.imports.drafts import Draft
from aso.work.imports.row_schedules import ASSUMED_FREQUENCY, Schedule
from aso.work.imports.schedule_cells import FIELDS, remembered_wording
from aso.work.imports.schedules.languages import Style
from aso.work.imports.schedules.reading import fingerprint, read
from aso.work.imports.schedules.wording import Unclear, Wording
from aso.work.plans.snapshots import plan_snapshots

# Weekdays were remembered as numbers. These are the wordings that it may have got wrong.
_MISREAD_WEEKDAYS = re.compile(r"\b(ve|št|so|di)\b|(ª|\w{3}) [aà] |[-–].*[-–]", re.IGNORECASE)
# It cut a frequency off there.
_REMEMBERED_LENGTH = 200


class OlderImports:
    def __init__(self, plans: Collection[Draft]) -> None:
        self._ids = [plan.id for plan in plans if plan.id and "rules" not in plan.said_before]
        self._readings: dict[Wording, str | None] = {}

    def should_get(self, plan: Draft, schedule: Schedule) -> bool:
        """Whether the plan is to get the rules that the row is now read as."""
        assert plan.id is not None
        assert schedule.rules is not None
        if not any(plan.said_before.get(name) for name in FIELDS):
            # It was made by hand, or no file has given it a schedule.
            return True
        remembered = self._reading_of(remembered_wording(plan.said_before))
        is_as_remembered = remembered == fingerprint(schedule.rules)
        if is_as_remembered and "weekdays" in plan.said_before:
            return False
        if not is_as_remembered and _file_has_changed(plan, schedule):
            return True
        if self._rules_now[plan.id] == {fingerprint(schedule.rules)}:
            return False
        return self._rules_now[plan.id] == {remembered} or plan.id not in self._edited

    def _reading_of(self, wording: Wording) -> str | None:
        if wording not in self._readings:
            try:
                self._readings[wording] = fingerprint(read(wording, Style(), clock.today()).rules)
            except Unclear:
                self._readings[wording] = None
        return self._readings[wording]

    @cached_property
    def _rules_now(self) -> dict[int, set[str]]:
        """Today's, and those scheduled."""
        found = {}
        for batch in batches(self._ids):
            for id, plan in plan_snapshots(batch).items():
                from_now_on = plan.terms[plan.terms.index(plan.current_terms) :]
                found[id] = {fingerprint(terms.rules) for terms in from_now_on}
        return found

    @cached_property
    def _edited(self) -> set[int]:
        """Those whose history shows a change of rules."""
        found = set()
        for batch in batches(self._ids):
            history = select(AuditEntry.record_id, AuditEntry.changes).where(
                AuditEntry.table_name == "plans",
                AuditEntry.action == AuditAction.CHANGED,
                AuditEntry.record_id.in_(batch),
            )
            for id, changes in db.session.execute(history):
                versions = [terms for side in changes.get("terms", []) for terms in side or []]
                if len({fingerprint(terms["rules"]) for terms in versions}) > 1:
                    found.add(id)
        return found


def _file_has_changed(plan: Draft, schedule: Schedule) -> bool:
    """As opposed to being read otherwise."""
    before, said = plan.said_before, schedule.said
    if any(before.get(name) != said.get(name) for name in ("season", "anchor")):
        return True
    frequency = said.get("frequency", "")[:_REMEMBERED_LENGTH]
    # It assumed weekly where it did not know the column of frequencies.
    if before.get("frequency") not in (frequency, ASSUMED_FREQUENCY):
        return True
    typed = " ".join(cell.text for cell in schedule.wording.only("weekdays").cells)
    return before.get("weekdays") != said.get("weekdays") and not _MISREAD_WEEKDAYS.search(typed)
