"""The schedules of one sheet. Each distinct wording is read once."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

from marshmallow import ValidationError

from aso.foundation.core import clock
from aso.foundation.core.text import fold
from aso.work.imports.cells import text_of
from aso.work.imports.drafts import Said
from aso.work.imports.mapping import Sheet
from aso.work.imports.problems import Held
from aso.work.imports.schedule_cells import as_said, as_typed
from aso.work.imports.schedules.languages import style_of
from aso.work.imports.schedules.pieces import MAX_LENGTH
from aso.work.imports.schedules.reading import read
from aso.work.imports.schedules.rules import WEEKLY
from aso.work.imports.schedules.suggestions import suggestions_for
from aso.work.imports.schedules.wording import FREQUENCY_FIELDS, Assumed, Rules, Unclear, Wording
from aso.work.plans.recurrence import RuleJson
from aso.work.plans.rule_schemas import RuleSchema

# Remembered as the frequency of a row that has only weekdays.
ASSUMED_FREQUENCY = "týdně"
# Of different wordings. A city has a few hundred, and reading each takes a millisecond or more.
_MOST_WORDINGS = 20_000
_MOST_CHARACTERS = 1_000_000
_SAMPLED_ROWS = 50
_LONGEST_SHOWN = 500
# These depend on the row's own days or date, so no answer for the frequency alone would do.
_OF_WHOLE_WORDING = {"weekdaysContradict", "anchorContradicts", "mixedLanguages"}
_RULE_SCHEMA = RuleSchema()


@dataclass(frozen=True)
class Schedule:
    """What a wording comes to. Rows that have the same wording share it."""

    wording: Wording
    text: str
    said: Said
    rules: Rules | None = None
    assumed: frozenset[Assumed] = frozenset()
    is_answered: bool = False
    # Without rules: why, what a clerk must explain, and its likely meanings.
    held: Held | None = None
    question: str = ""
    suggested: list[Rules] = field(default_factory=list)

    @property
    def weekdays(self) -> list[int]:
        weekdays = self.said.get("weekdays")
        return weekdays if isinstance(weekdays, list) else []


class Schedules:
    def __init__(self, sheet: Sheet, wordings: Collection[Wording]) -> None:
        self._sheet = sheet
        self._today = clock.today()
        self._answers = {_key(text): rules for text, rules in sheet.mapping.wordings.items()}
        self._known: dict[Wording, Schedule] = {}
        affordable = _affordable(wordings)
        self._beyond_limit = set(wordings) - set(affordable)
        sample = [cell for _, row in islice(sheet.body(), _SAMPLED_ROWS) for cell in row]
        self.style = style_of(
            cells={cell for wording in affordable for cell in wording.cells},
            header=sheet.header,
            other_text="".join([*sheet.header, *map(text_of, sample)]),
        )

    def of(self, wording: Wording) -> Schedule:
        if wording not in self._known:
            self._known[wording] = self._read(wording)
        return self._known[wording]

    def note_assumptions(self, schedule: Schedule) -> None:
        for code, value in sorted(schedule.assumed):
            self._sheet.assume(code, value=value)

    def _read(self, wording: Wording) -> Schedule:
        if wording._replace(note="") in self._beyond_limit:
            held = Held("frequency", "tooManySchedules")
            return Schedule(wording, _shown(wording), {"frequency": _shown(wording)}, held=held)
        schedule = Schedule(wording, _shown(wording), as_said(wording, self.style))
        try:
            reading = read(wording, self.style, self._today)
            if WEEKLY in reading.assumed:
                self._check_may_be_weekly(wording)
        except Unclear as unclear:
            return self._answered(self._asked(schedule, unclear))
        if WEEKLY in reading.assumed:
            schedule.said.setdefault("frequency", ASSUMED_FREQUENCY)
        return replace(schedule, rules=reading.rules, assumed=reading.assumed)

    def _check_may_be_weekly(self, wording: Wording) -> None:
        columns = ("frequency", "summerFrequency", "winterFrequency")
        if any(map(self._sheet.has, columns)) and not wording.has(*columns):
            raise Unclear("noFrequency")
        if wording.note or self._doubtful_columns:
            raise Unclear("maybeNotWeekly")

    @cached_property
    def _doubtful_columns(self) -> list[str]:
        return self._sheet.doubtful_columns()

    def _asked(self, schedule: Schedule, unclear: Unclear) -> Schedule:
        wording = schedule.wording
        frequency = wording.only(*FREQUENCY_FIELDS)
        rest_is_plain = not any(
            isinstance(schedule.said.get(name), str) for name in ("weekdays", "season")
        )
        is_of_frequency = (
            frequency.cells and rest_is_plain and unclear.code not in _OF_WHOLE_WORDING
        )
        suggested = suggestions_for(wording, unclear, self.style, self._today)
        if is_of_frequency:
            suggested = [[_without_own(rule, schedule) for rule in each] for each in suggested]
        return replace(
            schedule,
            held=self._reason(wording, unclear),
            question=_shown(frequency) if is_of_frequency else schedule.text,
            suggested=suggested,
        )

    def _reason(self, wording: Wording, unclear: Unclear) -> Held:
        if unclear.code == "maybeNotWeekly":
            columns = ", ".join(self._doubtful_columns) or wording.note
            return Held("weekdays", unclear.code, columns)
        if unclear.code == "noFrequency":
            return Held("frequency", unclear.code)
        field = unclear.field or wording.cells[0].field
        is_of_all = unclear.code in ("ambiguousSchedule", "mixedLanguages", "scheduleContradicts")
        fields = [unclear.field] if unclear.field else [field, *FREQUENCY_FIELDS]
        return Held(field, unclear.code, as_typed(wording if is_of_all else wording.only(*fields)))

    def _answered(self, schedule: Schedule) -> Schedule:
        """By the mapping's `wordings`. An answer for the whole wording is the more exact."""
        for text in (schedule.text, schedule.question):
            answer = self._answers.get(_key(text))
            if answer is None or not text:
                continue
            has_two_seasons = schedule.said.get("season") and any(it.get("season") for it in answer)
            if has_two_seasons and text != schedule.text:
                # The answer's seasons would hide the row's own.
                return replace(schedule, question=schedule.text, suggested=[])
            try:
                rules = [_RULE_SCHEMA.load(_with_own(rule, schedule)) for rule in answer]
            except ValidationError as error:
                assert schedule.held is not None
                lacks_days = set(error.messages) == {"weekdays"} and not schedule.weekdays
                code = "noWeekdays" if lacks_days else "badAnswer"
                held = Held(schedule.held.field, code, text)
                return replace(schedule, held=held)
            return Schedule(schedule.wording, schedule.text, schedule.said, rules, is_answered=True)
        return schedule


def _affordable(wordings: Collection[Wording]) -> list[Wording]:
    found = []
    length = 0
    for wording in islice(wordings, _MOST_WORDINGS):
        length += sum(min(len(cell.text), MAX_LENGTH) for cell in wording.cells)
        if length > _MOST_CHARACTERS:
            break
        found.append(wording)
    return found


def _with_own(rule: RuleJson, schedule: Schedule) -> RuleJson:
    """What an answer leaves out is the row's own."""
    own: RuleJson = {}
    if schedule.weekdays and rule.get("every") != "dates" and "dayOfMonth" not in rule:
        own["weekdays"] = schedule.weekdays
    if isinstance(schedule.said.get("season"), dict):
        own["season"] = schedule.said["season"]
    if rule.get("every") == "nWeeks" and "anchor" in schedule.said:
        own["anchor"] = schedule.said["anchor"]
    return own | {name: value for name, value in rule.items() if value not in (None, [])}


def _without_own(rule: RuleJson, schedule: Schedule) -> RuleJson:
    """So that it suits the other rows with this frequency too."""
    return {name: value for name, value in rule.items() if value != schedule.said.get(name)}


def _shown(wording: Wording) -> str:
    return as_typed(wording)[:_LONGEST_SHOWN]


def _key(text: str) -> str:
    return fold(text).replace(" ", "")
