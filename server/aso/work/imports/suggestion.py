"""Suggesting a column for each field, by headers and values together. What is unsure is asked."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from aso.foundation.core.text import fold
from aso.work.imports.assumptions import Assumption
from aso.work.imports.cells import is_tick
from aso.work.imports.fee_cells import MONTHLY, billing_of
from aso.work.imports.headers import Meaning, Sureness, meanings_of, weekday_columns, weeks_named_by
from aso.work.imports.value_kinds import Kind, is_serial, kind_of, usual_kind

# A header for each field, or several for `weekdays`.
Columns = dict[str, str | list[str]]

CUSTOMER_FIELDS = {"customer", "surname", "ico"}

_WORDS = {Kind.TEXT, Kind.STREET, Kind.WASTE, Kind.WHOLE_ADDRESS}
_SCHEDULES = {Kind.FREQUENCY, Kind.PARITY, Kind.WEEKDAYS}
# What a field's values look like. Any will do for one that is not here.
_FITTING = {
    **dict.fromkeys(("customer", "place", "street", "city", "service", "driver"), _WORDS),
    **dict.fromkeys(("validFrom", "validTo", "anchor"), frozenset({Kind.DATE})),
    **dict.fromkeys(("summerFrequency", "winterFrequency"), _SCHEDULES),
    **dict.fromkeys(
        ("houseNumber", "orientationNumber", "quantity", "price", "monthlyFee", "ico", "wasteCode"),
        frozenset({Kind.NUMBER}),
    ),
    **dict.fromkeys(
        ("quarterlyFee", "yearlyFee", "pricePerInhabitant", "pricePerTonne", "inhabitants"),
        frozenset({Kind.NUMBER}),
    ),
    "containerLitres": {Kind.NUMBER, Kind.VOLUME},
    "email": {Kind.EMAIL},
    "gps": {Kind.POSITION},
    "frequency": _SCHEDULES,
    "weekdays": _SCHEDULES,
    "week": {Kind.PARITY, Kind.FREQUENCY, Kind.NUMBER},
}
# Values that say what they are under any header.
_TELLING = {
    Kind.FREQUENCY: "frequency",
    Kind.WEEKDAYS: "weekdays",
    Kind.PARITY: "week",
    Kind.EMAIL: "email",
    Kind.POSITION: "gps",
    Kind.POSTAL_CODE: "postalCode",
    Kind.VOLUME: "containerLitres",
    Kind.WHOLE_ADDRESS: "street",
    Kind.WASTE: "service",
}
_PATTERNS = {
    "lat": re.compile(r"[-+NS ]*(\d\d[.,°]|\d[.,]\d\d|\d°).*"),
    "lon": re.compile(r"[-+EW ]*(\d{2,3}[.,°]|\d[.,]\d\d|\d°).*"),
    "phone": re.compile(r".*\d(\W{0,2}\d){7}.*"),
    "postalCode": re.compile(r"\d{3} ?\d\d|\d{4}-\d{3}"),
    "roundOrder": re.compile(r"[\d.,|\s]+"),
    "houseNumber": re.compile(r"\D{0,6}\d{1,4}\b.{0,8}|\d{1,4}[a-zA-Z]"),
}
_PICKUP_DATES = re.compile(
    r"(pickup |collection )?(dat(umy?|as?|es?)|termin[ye]?)( (de )?\w*(voz|collect|recolh)\w*)?"
)
_NAME_PARTS = ("firstName", "surname")
_OF_PLANS = {"service", "containerLitres", "weekdays"}
_POSITIONS = ("gps", "lat", "x")


@dataclass(frozen=True)
class Column:
    name: str
    position: int
    # Its filled cells, of some rows from all over the file.
    texts: Sequence[str]

    @cached_property
    def kind(self) -> Kind | None:
        return usual_kind(self.texts)

    def fit(self, field: str) -> float | None:
        """The share of its values that look like the field's. None without any."""
        if not self.texts:
            return None
        if field in _PATTERNS:
            fitting = [_PATTERNS[field].fullmatch(text) is not None for text in self.texts]
        elif field == "billing":
            fitting = [billing_of(text) is not None for text in self.texts]
        elif field in _FITTING:
            fitting = [kind_of(text) in _FITTING[field] for text in self.texts]
        else:
            return 1
        return sum(fitting) / len(fitting)

    def fits(self, field: str) -> bool:
        return (self.fit(field) or 0) > 0.5


@dataclass(frozen=True)
class Question:
    """Which of these columns is the field, if any?"""

    field: str
    columns: list[str]


@dataclass(frozen=True)
class _Candidate:
    column: Column
    meaning: Meaning

    @property
    def rank(self) -> tuple[bool, Sureness, float]:
        fit = self.column.fit(self.meaning.field) or 0
        return fit > 0.5, self.meaning.sureness, round(fit, 1)


class Suggestion:
    def __init__(self, columns: Sequence[Column], given: Collection[str], has_header: bool) -> None:
        """`given` are the fields that have one value for all rows, and need no column."""
        self.columns: Columns = {}
        self.assumptions: list[Assumption] = []
        self.questions: list[Question] = []
        self._all = columns
        self._given = given
        self._free = {column.name: column for column in columns}
        self._candidates = [
            _Candidate(column, meaning)
            for column in columns
            for meaning in meanings_of(column.name)
        ]

        self._take_columns_of_weekdays()
        self._take_numbered_weekdays()
        self._take_days_of_some_weeks()
        self._take_name_in_parts()
        self._take_by_headers()
        self._take_vague_house_number()
        self._take_by_values(has_header)
        self._take_dates_of_pickups()
        self._settle_schedule()
        self._settle_round()
        self._settle_billing()
        self._note_rivals()
        self._ask_about_the_rest()
        self._ask_whose_name()

    def _lacks(self, field: str) -> bool:
        return field not in self.columns and field not in self._given

    def _take(self, field: str, column: Column) -> None:
        self.columns[field] = column.name
        del self._free[column.name]

    def _take_going_by_values(self, field: str, column: Column) -> None:
        self._take(field, column)
        self.assumptions.append(Assumption("byValues", column.name, field))

    def _free_candidates(self, field: str, least: Sureness) -> list[_Candidate]:
        return [
            each
            for each in self._candidates
            if each.meaning.field == field
            and each.meaning.sureness >= least
            and each.column.name in self._free
        ]

    def _take_columns_of_weekdays(self) -> None:
        days = weekday_columns([column.name for column in self._all if column.kind != Kind.DATE])
        if days and self._lacks("weekdays"):
            # Many sheets have no weekend columns; an empty name stands for one.
            self.columns["weekdays"] = [days.get(day, "") for day in range(1, 8)]
            for name in days.values():
                del self._free[name]

    def _take_numbered_weekdays(self) -> None:
        """Such as "vyvoz_1" to "vyvoz_7", with yes or no in them."""
        ticked = {name for name, column in self._free.items() if all(map(is_tick, column.texts))}
        for monday in self._all:
            week = [f"{monday.name[:-1]}{day}" for day in range(1, 8)]
            if monday.name == week[0] and ticked.issuperset(week) and self._lacks("weekdays"):
                self.columns["weekdays"] = week
                self.assumptions.append(Assumption("numberedDays", monday.name, week[-1]))
                for name in week:
                    del self._free[name]

    def _take_days_of_some_weeks(self) -> None:
        """Such as "Sudý týden" and "Lichý týden", with weekdays in them."""
        named = [column for column in self._free.values() if weeks_named_by(column.name)]
        names = [column.name for column in named if column.kind == Kind.WEEKDAYS]
        has_others = any(
            column.kind == Kind.WEEKDAYS for column in self._all if column.name not in names
        )
        if 2 <= len(names) <= 6 and self._lacks("weekdays") and not has_others:
            self.columns["weekdays"] = names
            for name in names:
                del self._free[name]

    def _take_name_in_parts(self) -> None:
        """Beside "Příjmení", "Jméno" is only a first name, which many customers share."""
        first_names = self._free_candidates("firstName", Sureness.VAGUELY)
        surnames = self._free_candidates("surname", Sureness.VAGUELY)
        for first, last in product(first_names, surnames):
            is_clear = Sureness.CLEARLY in (first.meaning.sureness, last.meaning.sureness)
            if is_clear and first.column is not last.column:
                self._take("firstName", first.column)
                self._take("surname", last.column)
                return

    def _take_by_headers(self) -> None:
        # Sorting keeps the order of the file among equals.
        for each in sorted(self._candidates, key=self._precedence, reverse=True):
            field = each.meaning.field
            if each.column.name in self._free and self._lacks(field) and self._is_sure(each):
                self._take(field, each.column)

    def _precedence(self, candidate: _Candidate) -> tuple[object, ...]:
        # A bare "Název" is the place's, unless the file has an IČO and so needs a customer.
        is_registered = any(each.meaning.field in ("ico", "dic") for each in self._candidates)
        second_choice = "place" if is_registered else "customer"
        return *candidate.rank, candidate.meaning.field != second_choice

    def _has_customer(self) -> bool:
        return not all(map(self._lacks, CUSTOMER_FIELDS))

    def _is_sure(self, candidate: _Candidate) -> bool:
        field, column = candidate.meaning.field, candidate.column
        if field in _NAME_PARTS:
            return field == "surname" and candidate.meaning.sureness == Sureness.CLEARLY
        if candidate.meaning.sureness >= Sureness.OF_CUSTOMER:
            # Cells that do not fit are held and seen, unless they plainly are something else.
            is_other_thing = column.kind in _TELLING and column.fit(field) == 0
            return not is_other_thing or not self._lacks(_TELLING[column.kind or Kind.TEXT])
        if candidate.meaning.sureness == Sureness.PARTLY or field == "houseNumber":
            return False
        fit = column.fit(field)
        # An empty "Do" says that nothing has ended yet.
        return field != "postalCode" if fit is None else fit > 0.5

    def _take_vague_house_number(self) -> None:
        """A bare "Č." is one only beside the street, and not where it counts the rows before it."""
        beside = self.columns.get("street") or self.columns.get("city")
        street = next((column for column in self._all if column.name == beside), None)
        for each in self._free_candidates("houseNumber", Sureness.VAGUELY):
            column = each.column
            if each.meaning.sureness != Sureness.VAGUELY or street is None:
                continue
            distance = column.position - street.position
            # The French write it first, but a table's first column is more often an id.
            is_beside = distance == 1 or (distance == -1 and column.position > 0)
            if distance != 1 and is_serial(column.texts):
                self.assumptions.append(Assumption("serialNumber", column.name))
                del self._free[column.name]
            elif street.kind in (Kind.STREET, Kind.WHOLE_ADDRESS):
                del self._free[column.name]
            elif is_beside and self._lacks("houseNumber") and column.fits("houseNumber"):
                self._take_going_by_values("houseNumber", column)

    def _take_by_values(self, has_header: bool) -> None:
        # An overlooked frequency would make every plan weekly.
        telling = _TELLING if has_header else _TELLING | {Kind.STREET: "street"}
        for column in sorted(self._free.values(), key=lambda each: -len(each.texts)):
            field = telling.get(column.kind or Kind.TEXT)
            meanings = meanings_of(column.name)
            if field is None or not self._lacks(field):
                continue
            if field in _OF_PLANS and has_header and not self._has_customer():
                # A list of sites may say what each collects, and still mean no plans.
                self._candidates.append(_Candidate(column, Meaning(field, Sureness.PARTLY)))
                continue
            is_named_otherwise = any(
                each.sureness >= Sureness.OF_CUSTOMER and column.fit(each.field)
                for each in meanings
            )
            has_position = field == "gps" and not all(map(self._lacks, _POSITIONS))
            if not is_named_otherwise and not has_position:
                self._take_going_by_values(field, column)

    def _take_dates_of_pickups(self) -> None:
        if not self._lacks("frequency") or not self._lacks("weekdays"):
            return
        for column in self._free.values():
            if column.kind == Kind.DATE and _PICKUP_DATES.fullmatch(fold(column.name)):
                self._take_going_by_values("frequency", column)
                return

    def _settle_schedule(self) -> None:
        seasons = ("summerFrequency", "winterFrequency")
        week = next((each for each in self._all if each.name == self.columns.get("week")), None)
        if week and week.fits("frequency") and all(map(self._lacks, ("frequency", *seasons))):
            # "Sudý" alone says how often, and "1" does not.
            self.columns["frequency"] = self.columns.pop("week")

        first = self.columns.get("weekdays")
        if isinstance(first, str):
            # "Den 1" and "Den 2" are both days of the plan.
            stem = re.sub(r"[\W\d]", "", first)
            further = [name for name in self._free if re.sub(r"[\W\d]", "", name) == stem][:5]
            if stem and further:
                names = {first, *further}
                self.columns["weekdays"] = [each.name for each in self._all if each.name in names]
                for name in further:
                    del self._free[name]

    def _settle_round(self) -> None:
        """A list of sites has no plans to put into rounds, and without rounds there is no order."""
        if not self._has_customer() and self._lacks("planId"):
            self._give_up("round")
        if self._lacks("round"):
            self._give_up("roundOrder")

    def _settle_billing(self) -> None:
        """Only a plan is billed, and people counted beside no price for them may be one house's."""
        if self._lacks("service") and self._lacks("planId"):
            self._give_up("billing")
        if self._lacks("pricePerInhabitant"):
            self._give_up("inhabitants")
        fee = self.columns.get("monthlyFee")
        if isinstance(fee, str) and "billing" in self.columns and not MONTHLY.search(fold(fee)):
            self.assumptions.append(Assumption("feeAMonth", fee))

    def _give_up(self, field: str) -> None:
        self.columns.pop(field, None)
        self._candidates = [each for each in self._candidates if each.meaning.field != field]

    def _note_rivals(self) -> None:
        for field, chosen in self.columns.items():
            rivals = [
                each.column
                for each in self._free_candidates(field, Sureness.VAGUELY)
                if each.column.texts and self._is_sure(each)
            ]
            if not rivals or not isinstance(chosen, str):
                continue
            self.assumptions += [Assumption("overRival", chosen, rival.name) for rival in rivals]
            # Values that do not fit have settled it.
            close = [rival.name for rival in rivals if rival.fits(field)]
            if close:
                self.questions.append(Question(field, [chosen, *close]))

    def _ask_about_the_rest(self) -> None:
        for field in {each.meaning.field: None for each in self._candidates}:
            names = {
                each.column.name: None
                for each in self._free_candidates(field, Sureness.PARTLY)
                if each.column.fits(field)
                and not (each.column.position == 0 and is_serial(each.column.texts))
            }
            is_idle = field in _NAME_PARTS or (field == "customer" and self._has_customer())
            if names and self._lacks(field) and not is_idle:
                self.questions.append(Question(field, list(names)))

    def _ask_whose_name(self) -> None:
        """Plans need a customer, and a bare "Název" may be theirs and not the place's."""
        is_asked = any(question.field == "customer" for question in self.questions)
        if self._has_customer() or self._lacks("service") or is_asked:
            return
        for each in self._candidates:
            if each.meaning.field == "customer" and each.column.name == self.columns.get("place"):
                self.questions.append(Question("customer", [each.column.name]))
