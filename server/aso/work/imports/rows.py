"""What one row says about a customer, a place, a service and a plan. Blank cells say nothing."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from marshmallow import ValidationError

from aso.foundation.core.geography import Point
from aso.foundation.core.text import fold
from aso.foundation.web.schemas import Schema
from aso.records.customers.schemas import CustomerSchema
from aso.records.places.schemas import PickupPlaceSchema
from aso.records.services.schemas import ServiceSchema
from aso.records.villages.schemas import MAX_INHABITANTS
from aso.work.imports.cells import code_of, date_of, litres_of, number_of, text_of
from aso.work.imports.coordinates import plausibility_check, position_of
from aso.work.imports.drafts import Said
from aso.work.imports.fee_cells import billing_of, keep_one_fee
from aso.work.imports.hints import Hints
from aso.work.imports.mapping import Cells, Line, Sheet
from aso.work.imports.problems import MESSAGES, Held
from aso.work.imports.row_schedules import Schedule, Schedules
from aso.work.imports.schedule_cells import FIELDS, wording_of
from aso.work.imports.schedules.wording import Rules, Wording
from aso.work.plans.export import BETWEEN_ROUNDS
from aso.work.plans.recurrence import Rule, weekdays_of
from aso.work.plans.schemas import ServicePlanSchema
from aso.work.rounds.schemas import RoundSchema

# The import's fields, and the attribute of the record that each fills.
_CUSTOMER = {
    "customer": "name",
    "ico": "ico",
    "dic": "dic",
    "email": "email",
    "phone": "phone",
    "billingStreet": "street",
    "billingCity": "city",
    "billingPostalCode": "postal_code",
}
_PLACE = {
    "place": "name",
    "placeId": "external_id",
    "street": "street",
    "city": "city",
    "postalCode": "postal_code",
    "accessNote": "access_note",
}
_SERVICE = {"service": "name", "wasteCode": "waste_code"}
_PLAN_NUMBERS = {
    "quantity": "quantity",
    "price": "price",
    "monthlyFee": "monthly_fee",
    "quarterlyFee": "quarterly_fee",
    "yearlyFee": "yearly_fee",
    "pricePerInhabitant": "price_per_inhabitant",
    "pricePerTonne": "price_per_tonne",
}

_TOTALS = {"celkem", "soucet", "total", "totals", "grandtotal", "summe", "gesamt", "celkovysoucet"}
# A fault in one of these leaves no doubt of the row's customer, place and service.
_DETAILS = {
    *FIELDS,
    *_PLAN_NUMBERS,
    *("dic", "email", "phone", "accessNote", "wasteCode", "driver", "validFrom", "validTo"),
    *("round", "roundOrder", "billing", "inhabitants"),
}
_CUSTOMER_SCHEMA = CustomerSchema()
_PLACE_SCHEMA = PickupPlaceSchema()
_SERVICE_SCHEMA = ServiceSchema()
_PLAN_SCHEMA = ServicePlanSchema()
_ROUND_SCHEMA = RoundSchema()


@dataclass(slots=True)
class Row:
    # As a spreadsheet shows it.
    number: int
    customer: Said = field(default_factory=dict)
    place: Said = field(default_factory=dict)
    service: Said = field(default_factory=dict)
    plan: Said = field(default_factory=dict)
    # Which of several alike bins this is, counted from 1.
    occurrence: int | None = None
    held: Held | None = None
    # Once fixed, it may be of another customer, place or service than it seems.
    is_in_doubt: bool = False

    # Its schedule cells as typed, and the rules that they give.
    wording: str = ""
    rules: Rules | None = None
    weekdays: list[int] = field(default_factory=list)
    # Of an unclear schedule: the least text that must be explained, and its likely meanings.
    question: str = ""
    suggested: list[Rules] = field(default_factory=list)
    # By its own cells alone. An earlier file's may complete it, and `schedules` then reads both.
    schedule: Schedule | None = None
    schedules: Schedules | None = None

    @property
    def position(self) -> Point | None:
        return (self.place["lat"], self.place["lon"]) if "lat" in self.place else None

    @property
    def has_plan(self) -> bool:
        return bool(self.service or self.plan)

    def hold(self, reason: Held) -> None:
        """The first reason is the one told."""
        # A traceback would keep its frames in memory, for each of thousands of rows.
        self.held = self.held or reason.with_traceback(None)
        self.is_in_doubt |= reason.field not in _DETAILS and reason.code != "resembles"

    def take(self, schedule: Schedule) -> None:
        self.rules = schedule.rules
        self.weekdays = schedule.weekdays
        self.question = schedule.question
        self.suggested = schedule.suggested


def read_rows(sheet: Sheet) -> list[Row]:
    rows = []
    wordings: list[Wording | None] = []
    known: dict[str, Wording] = {}
    hints = Hints(sheet)
    for line in sheet.lines():
        row = Row(line.number)
        try:
            _check_shape(line, sheet)
        except Held as held:
            row.hold(held)
        _read_cells(row, line.cells)
        rows.append(row)
        hints.take_heading(line)
        wording = _wording_of(row, line.cells, sheet, known)
        wordings.append(wording and hints.added_to(wording, line))
    # Only the whole file shows its language.
    schedules = Schedules(sheet, known.values())
    for row, wording in zip(rows, wordings, strict=True):
        if wording and (wording.cells or wording.anchor):
            _read_schedule(row, wording, schedules)
        if "round" in row.plan:
            _check_rounds(row)
    _hold_implausible_positions(rows)
    _hold_other_populations(rows)
    return rows


def _wording_of(row: Row, cells: Cells, sheet: Sheet, known: dict[str, Wording]) -> Wording | None:
    typed = repr([cells.get(name) for name in FIELDS])
    try:
        if typed not in known:
            known[typed] = wording_of(cells, sheet)
    except Held as held:
        row.hold(held)
    return known.get(typed)


def _read_schedule(row: Row, wording: Wording, schedules: Schedules) -> None:
    row.schedules = schedules
    row.schedule = schedules.of(wording)
    row.wording = row.schedule.text
    row.plan |= row.schedule.said
    row.take(row.schedule)


def _hold_implausible_positions(rows: list[Row]) -> None:
    check = plausibility_check(list({row.position for row in rows if row.position}))
    for row in rows:
        if row.position:
            try:
                check(row.position)
            except Held as held:
                row.hold(held)


def _hold_other_populations(rows: list[Row]) -> None:
    first_said: dict[object, int] = {}
    for row in rows:
        count = row.plan.get("inhabitants")
        if count and row.customer:
            customer = row.customer.get("ico") or row.customer.get("name")
            if first_said.setdefault(customer, count) != count:
                row.hold(Held("inhabitants", "otherPopulation", count))


def _check_shape(line: Line, sheet: Sheet) -> None:
    if any(map(text_of, line.raw[len(sheet.header) :])):
        raise Held(None, "extraCells")
    first_text = next(text for text in map(text_of, line.raw) if text)
    if fold(first_text).rstrip(":").replace(" ", "") in _TOTALS:
        raise Held(None, "totalRow")


def _read_cells(row: Row, cells: Cells) -> None:
    """It reads on past a fault, since the other cells say which bin a held row is."""
    tidied = _tidied(cells)
    row.customer = _texts(row, _CUSTOMER_SCHEMA, _CUSTOMER, tidied)
    row.place = _texts(row, _PLACE_SCHEMA, _PLACE, tidied)
    row.service = _texts(row, _SERVICE_SCHEMA, _SERVICE, tidied)
    row.plan = _texts(row, _PLAN_SCHEMA, {"planId": "external_id"}, cells)
    for step in _STEPS:
        try:
            step(row, cells)
        except Held as held:
            row.hold(held)


def _read_size(row: Row, cells: Cells) -> None:
    if "containerLitres" in cells:
        row.service["container_litres"] = _litres_of(cells["containerLitres"])


def _read_position(row: Row, cells: Cells) -> None:
    position = position_of(cells)
    if position:
        row.place["lat"], row.place["lon"] = position


def _read_occurrence(row: Row, cells: Cells) -> None:
    if "occurrence" in cells:
        row.occurrence = max(1, int(number_of("occurrence", cells["occurrence"])))


def _tidied(cells: Cells) -> Cells:
    # An IČO of zeros stands for none.
    has_ico = re.search("[1-9]", text_of(cells.get("ico")))
    return cells | {
        "ico": cells["ico"] if has_ico else "",
        "street": _street_and_number(cells),
        "wasteCode": code_of(cells.get("wasteCode"), lengths=(6, 8)),
        "postalCode": code_of(cells.get("postalCode"), lengths=(5,)),
    }


def _street_and_number(cells: Cells) -> str:
    street = cells.get("street")
    if "houseNumber" in cells and "street" not in cells:
        # A village without streets numbers its houses under its own name.
        street = cells.get("city")
    number = text_of(cells.get("houseNumber"))
    # The street's cell may have the number already.
    return f"{text_of(street).removesuffix(f' {number}')} {number}".strip()


def _read_terms(row: Row, cells: Cells) -> None:
    plan = row.plan
    for name, attribute in _PLAN_NUMBERS.items():
        if name in cells:
            number = _valid(_PLAN_SCHEMA, name, attribute, round(number_of(name, cells[name]), 4))
            plan[attribute] = f"{number.normalize():f}"
    if "driver" in cells:
        plan["driver"] = text_of(cells["driver"])[:200]
    for name in ("validFrom", "validTo"):
        if name in cells:
            plan[name] = date_of(name, cells[name]).isoformat()
    if "validFrom" in plan and "validTo" in plan and plan["validTo"] < plan["validFrom"]:
        raise Held("validTo", "range", cells["validTo"])


def _read_billing(row: Row, cells: Cells) -> None:
    fee_field = keep_one_fee(row.plan)
    if "billing" in cells and row.has_plan:
        billing = billing_of(text_of(cells["billing"]), fee_field)
        if billing is None:
            raise Held("billing", "billing", cells["billing"])
        row.plan["billing"] = billing.value


def _read_population(row: Row, cells: Cells) -> None:
    if "inhabitants" in cells and row.has_plan:
        count = number_of("inhabitants", cells["inhabitants"])
        if count % 1 or not 0 <= count <= MAX_INHABITANTS:
            raise Held("inhabitants", "range", cells["inhabitants"])
        # A firm's row in a sheet of villages has a zero here.
        if count:
            row.plan["inhabitants"] = int(count)


def _read_round(row: Row, cells: Cells) -> None:
    """A plan whose days are in different rounds lists them, in the order of its days."""
    if not row.has_plan:
        return
    if "round" in cells:
        names = [name.strip() for name in text_of(cells["round"]).split(BETWEEN_ROUNDS)]
        row.plan["round"] = [
            name and _valid(_ROUND_SCHEMA, "round", "name", name) for name in names
        ]
    if "roundOrder" in cells:
        cell = cells["roundOrder"]
        parts = cell.split(BETWEEN_ROUNDS) if isinstance(cell, str) else [cell]
        row.plan["roundOrder"] = [_position_of(part) for part in parts]


def _position_of(cell: Any) -> str:
    # Czech and German write "12." for the twelfth.
    typed = cell.strip().removesuffix(".") if isinstance(cell, str) else cell
    return "" if typed == "" else f"{number_of('roundOrder', typed).normalize():f}"


def _check_rounds(row: Row) -> None:
    days = len(weekdays_of(map(Rule.from_json, row.rules or ())))
    for name in ("round", "roundOrder"):
        if days and len(row.plan.get(name, ())) not in (0, 1, days):
            row.hold(Held(name, "roundsAndDays", f" {BETWEEN_ROUNDS} ".join(row.plan[name])))


_STEPS: tuple[Callable[[Row, Cells], None], ...] = (
    _read_size,
    _read_position,
    _read_occurrence,
    _read_terms,
    _read_billing,
    _read_population,
    _read_round,
)
_litres_of = lru_cache(maxsize=256, typed=True)(litres_of)


def _texts(row: Row, schema: Schema, attributes: dict[str, str], cells: Cells) -> Said:
    said = {}
    for name, attribute in attributes.items():
        text = text_of(cells[name]) if name in cells else ""
        try:
            if text:
                said[attribute] = _valid(schema, name, attribute, text)
        except Held as held:
            row.hold(held)
    return said


# A file repeats its names and prices on thousands of rows.
@lru_cache(maxsize=4096)
def _valid(schema: Schema, name: str, attribute: str, value: Any) -> Any:
    """An import may store only what the API would take."""
    try:
        return schema.fields[attribute].deserialize(value)
    except ValidationError as error:
        key = str(next(iter(error.messages)))
        raise Held(name, key if key in MESSAGES else "range", value) from error
