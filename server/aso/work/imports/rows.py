"""What one row says about a customer, a place, a service and a plan. Blank cells say nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from marshmallow import ValidationError

from aso.foundation.core.geography import Point
from aso.foundation.core.text import fold
from aso.foundation.web.schemas import Data, Schema
from aso.records.customers.schemas import CustomerSchema
from aso.records.places.schemas import PickupPlaceSchema
from aso.records.services.schemas import ServiceSchema
from aso.work.imports.cells import code_of, date_of, litres_of, number_of, text_of
from aso.work.imports.coordinates import plausibility_check, position_of
from aso.work.imports.headers import header_key
from aso.work.imports.mapping import Sheet
from aso.work.imports.problems import MESSAGES, Held
from aso.work.imports.weekdays import season_of, weekdays_of
from aso.work.plans.schemas import ServicePlanSchema

_CUSTOMER = {"customer": "name", "ico": "ico", "dic": "dic", "email": "email", "phone": "phone"}
_CUSTOMER |= {"billingStreet": "street", "billingCity": "city", "billingPostalCode": "postal_code"}
_PLACE = {"place": "name", "placeId": "external_id", "street": "street", "city": "city"}
_PLACE |= {"postalCode": "postal_code", "accessNote": "access_note"}
_SERVICE = {"service": "name", "wasteCode": "waste_code"}
_PLAN_NUMBERS = {"quantity": "quantity", "price": "price", "monthlyFee": "monthly_fee"}
_TOTALS = {"celkem", "soucet", "total", "totals", "grandtotal", "summe", "gesamt", "celkovysoucet"}
_GERMAN_HEADERS = {"tag", "tage", "wochentag", "wochentage", "abholtag"}
_SCHEMAS = CustomerSchema(), PickupPlaceSchema(), ServiceSchema(), ServicePlanSchema()


@dataclass(slots=True)
class Row:
    """Its values are JSON, so that the next import can tell what has changed."""

    number: int
    customer: Data = field(default_factory=dict)
    place: Data = field(default_factory=dict)
    service: Data = field(default_factory=dict)
    plan: Data = field(default_factory=dict)
    # Which of several alike bins this is, counted from 1.
    occurrence: int | None = None
    held: Held | None = None

    @property
    def position(self) -> Point | None:
        return (self.place["lat"], self.place["lon"]) if "lat" in self.place else None


def read_rows(sheet: Sheet) -> list[Row]:
    rows = list(_each_row(sheet))
    check = plausibility_check(list({row.position for row in rows if row.position}))
    for row in rows:
        try:
            if row.position and not row.held:
                check(row.position)
        except Held as held:
            row.held = held
    return rows


def _each_row(sheet: Sheet) -> Iterator[Row]:
    is_german = header_key(sheet.column_of("weekdays")) in _GERMAN_HEADERS
    for number, cells, raw in sheet.records():
        row = Row(number)
        try:
            if any(map(text_of, raw[len(sheet.header) :])):
                raise Held(None, "extraCells")
            if (
                next(fold(text) for text in map(text_of, raw) if text).rstrip(":").replace(" ", "")
                in _TOTALS
            ):
                raise Held(None, "totalRow")
            _read_identity(row, cells)
            _read_plan(row, cells, is_german)
            if row.plan.get("weekdays") and not sheet.has("frequency"):
                row.plan["frequency"] = "týdně"
        except Held as held:
            row.held = held.with_traceback(None)
        yield row


def _read_identity(row: Row, cells: Data) -> None:
    customers, places, services, _ = _SCHEMAS
    street = " ".join(
        filter(None, [text_of(cells.get("street")), text_of(cells.get("houseNumber"))])
    )
    if "houseNumber" in cells and "street" not in cells:
        street = f"{text_of(cells.get('city'))} {street}".strip()
    tidied = {
        "ico": cells["ico"] if re.search("[1-9]", text_of(cells.get("ico"))) else "",
        "street": street,
        "wasteCode": code_of(cells.get("wasteCode"), (6, 8)),
        "postalCode": code_of(cells.get("postalCode"), (5,)),
    }
    row.customer = _texts(customers, _CUSTOMER, cells | tidied)
    row.place = _texts(places, _PLACE, cells | tidied)
    row.service = _texts(services, _SERVICE, cells | tidied)
    if "containerLitres" in cells:
        row.service["container_litres"] = litres_of(cells["containerLitres"])
    if position := position_of(cells):
        row.place["lat"], row.place["lon"] = position
    if "occurrence" in cells:
        row.occurrence = max(1, int(number_of("occurrence", cells["occurrence"])))


def _read_plan(row: Row, cells: Data, is_german: bool) -> None:
    schema = _SCHEMAS[3]
    plan = _texts(schema, {"planId": "external_id"}, cells)
    for name, attribute in _PLAN_NUMBERS.items():
        if name in cells:
            number = round(number_of(name, cells[name]), 4)
            plan[attribute] = f"{_valid(schema, name, attribute, number).normalize():f}"
    plan |= {name: text_of(cells[name])[:200] for name in ("frequency", "driver") if name in cells}
    plan |= {
        name: date_of(name, cells[name]).isoformat()
        for name in ("anchor", "validFrom", "validTo")
        if name in cells
    }
    if weekdays := weekdays_of(cells.get("weekdays"), is_german):
        plan["weekdays"] = weekdays
    if "season" in cells:
        plan["season"] = season_of(cells["season"])
    row.plan = plan
    if plan.get("validTo", "9") < plan.get("validFrom", ""):
        raise Held("validTo", "range", cells["validTo"])


def _texts(schema: Schema, attributes: dict[str, str], cells: Data) -> Data:
    texts = {name: text_of(cells.get(name)) for name in attributes}
    return {
        attributes[name]: _valid(schema, name, attributes[name], text)
        for name, text in texts.items()
        if text
    }


def _valid(schema: Schema, name: str, attribute: str, value: Any) -> Any:
    """An import may store only what the API would take."""
    try:
        return schema.fields[attribute].deserialize(value)
    except ValidationError as error:
        key = str(next(iter(error.messages)))
        raise Held(name, key if key in MESSAGES else "range", value) from error
