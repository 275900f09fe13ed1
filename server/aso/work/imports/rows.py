"""What one row says about a customer, a place, a service and a plan. Blank cells say nothing."""

import re
from dataclasses import dataclass, field
from typing import Any

from marshmallow import ValidationError

from aso.foundation.core.geography import Point
from aso.foundation.core.text import fold
from aso.foundation.web.schemas import Schema
from aso.records.customers.schemas import CustomerSchema
from aso.records.places.schemas import PickupPlaceSchema
from aso.records.services.schemas import ServiceSchema
from aso.work.imports.cells import code_of, date_of, litres_of, number_of, text_of
from aso.work.imports.coordinates import plausibility_check, position_of
from aso.work.imports.drafts import Said
from aso.work.imports.headers import header_key
from aso.work.imports.mapping import Cells, Line, Sheet
from aso.work.imports.problems import MESSAGES, Held
from aso.work.imports.weekdays import season_of, weekdays_of
from aso.work.plans.schemas import ServicePlanSchema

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
_PLAN_NUMBERS = {"quantity": "quantity", "price": "price", "monthlyFee": "monthly_fee"}

_TOTALS = {"celkem", "soucet", "total", "totals", "grandtotal", "summe", "gesamt", "celkovysoucet"}
_GERMAN_HEADERS = {"tag", "tage", "wochentag", "wochentage", "abholtag"}
_CUSTOMER_SCHEMA = CustomerSchema()
_PLACE_SCHEMA = PickupPlaceSchema()
_SERVICE_SCHEMA = ServiceSchema()
_PLAN_SCHEMA = ServicePlanSchema()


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

    @property
    def position(self) -> Point | None:
        return (self.place["lat"], self.place["lon"]) if "lat" in self.place else None

    @property
    def has_plan(self) -> bool:
        return bool(self.service or self.plan)

    def hold(self, reason: Held) -> None:
        # A traceback would keep its frames in memory, for each of thousands of rows.
        self.held = reason.with_traceback(None)


def read_rows(sheet: Sheet) -> list[Row]:
    # "So" is Saturday in Czech and Sunday in German.
    is_german = header_key(sheet.column_of("weekdays")) in _GERMAN_HEADERS
    rows = []
    for line in sheet.lines():
        row = Row(line.number)
        try:
            _check_shape(line, sheet)
            _read_identity(row, line.cells)
            _read_plan(row, line.cells, is_german)
            if row.plan.get("weekdays") and not sheet.has("frequency"):
                row.plan["frequency"] = "týdně"
        except Held as held:
            row.hold(held)
        rows.append(row)
    _hold_implausible_positions(rows)
    return rows


def _hold_implausible_positions(rows: list[Row]) -> None:
    check = plausibility_check(list({row.position for row in rows if row.position}))
    for row in rows:
        if row.position and not row.held:
            try:
                check(row.position)
            except Held as held:
                row.hold(held)


def _check_shape(line: Line, sheet: Sheet) -> None:
    if any(map(text_of, line.raw[len(sheet.header) :])):
        raise Held(None, "extraCells")
    first_text = next(text for text in map(text_of, line.raw) if text)
    if fold(first_text).rstrip(":").replace(" ", "") in _TOTALS:
        raise Held(None, "totalRow")


def _read_identity(row: Row, cells: Cells) -> None:
    tidied = _tidied(cells)
    row.customer = _texts(_CUSTOMER_SCHEMA, _CUSTOMER, tidied)
    row.place = _texts(_PLACE_SCHEMA, _PLACE, tidied)
    row.service = _texts(_SERVICE_SCHEMA, _SERVICE, tidied)
    if "containerLitres" in cells:
        row.service["container_litres"] = litres_of(cells["containerLitres"])
    position = position_of(cells)
    if position:
        row.place["lat"], row.place["lon"] = position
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
    return f"{text_of(street)} {text_of(cells.get('houseNumber'))}".strip()


def _read_plan(row: Row, cells: Cells, is_german: bool) -> None:
    plan = _texts(_PLAN_SCHEMA, {"planId": "external_id"}, cells)
    for name, attribute in _PLAN_NUMBERS.items():
        if name in cells:
            number = _valid(_PLAN_SCHEMA, name, attribute, round(number_of(name, cells[name]), 4))
            plan[attribute] = f"{number.normalize():f}"
    for name in ("frequency", "driver"):
        if name in cells:
            plan[name] = text_of(cells[name])[:200]
    for name in ("anchor", "validFrom", "validTo"):
        if name in cells:
            plan[name] = date_of(name, cells[name]).isoformat()
    weekdays = weekdays_of(cells.get("weekdays"), is_german)
    if weekdays:
        plan["weekdays"] = weekdays
    if "season" in cells:
        plan["season"] = season_of(cells["season"])
    row.plan = plan
    if "validFrom" in plan and "validTo" in plan and plan["validTo"] < plan["validFrom"]:
        raise Held("validTo", "range", cells["validTo"])


def _texts(schema: Schema, attributes: dict[str, str], cells: Cells) -> Said:
    said = {}
    for name, attribute in attributes.items():
        text = text_of(cells.get(name))
        if text:
            said[attribute] = _valid(schema, name, attribute, text)
    return said


def _valid(schema: Schema, name: str, attribute: str, value: Any) -> Any:
    """An import may store only what the API would take."""
    try:
        return schema.fields[attribute].deserialize(value)
    except ValidationError as error:
        key = str(next(iter(error.messages)))
        raise Held(name, key if key in MESSAGES else "range", value) from error
