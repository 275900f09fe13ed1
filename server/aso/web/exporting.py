"""A resource's fields as the columns of a spreadsheet."""

import json
from collections.abc import Callable, Iterable, Mapping
from datetime import date, datetime, time
from decimal import Decimal
from functools import cache
from typing import Any

from flask import Response
from marshmallow import Schema, fields
from marshmallow.utils import get_value
from sqlalchemy import select

from aso.core.database import db
from aso.core.models import table
from aso.core.money import format_money
from aso.core.settings import settings
from aso.web import schemas
from aso.web.access import current_actor
from aso.web.fields import Choice, Money, Verbatim
from aso.web.listing import bad_parameter, json_parameter
from aso.web.references import ids_in, reference_in
from aso.web.spreadsheets import Cell, spreadsheet_response

Column = Callable[[Any], Cell]
PARAMETERS = ("format", "labels")


class ExportRequestSchema(schemas.Schema):
    format = Choice(["xlsx", "csv"], load_default="xlsx")
    labels = Verbatim(8000, metadata={"description": "A JSON object that chooses and names the columns."})


def export_rows(
    name: str, file_format: str, schema: Schema, records: Iterable[Any], own: Mapping[str, Column] | None = None
) -> Response:
    columns = columns_of(schema, requested_labels(), own or {})
    rows = ([cell(record) for _, cell in columns] for record in records)
    return spreadsheet_response(name, file_format, [header for header, _ in columns], rows)


def requested_labels() -> dict[str, str]:
    """Headers by field, and words for values under keys such as `state.done` and `true`."""
    labels = json_parameter("labels", {})
    if not isinstance(labels, dict) or not all(
        isinstance(text, str) and text.isprintable() for text in labels.values()
    ):
        raise bad_parameter("labels", "labels must be a JSON object of texts.")
    return labels


def columns_of(schema: Schema, labels: Mapping[str, str], own: Mapping[str, Column]) -> list[tuple[str, Column]]:
    """Every field under its API name, or with `labels` the fields that it names, in its order."""
    names = {field.data_key or name: name for name, field in schema.dump_fields.items()}
    chosen = [key for key in labels if key in names] or [key for key in names if key not in ("version", "inviteUrl")]
    return [(labels.get(key, key), own.get(key) or _column(schema, names[key], labels)) for key in chosen]


def _column(schema: Schema, name: str, labels: Mapping[str, str]) -> Column:
    field = schema.dump_fields[name]
    reference = reference_in(field)

    @cache
    def name_of(id: int) -> str:
        named = table(reference.table if reference else "").c
        return str(db.session.scalar(select(named.name).where(named.id == id)))

    def cell(record: Any) -> Cell:
        value = record.get(name) if type(record) is dict else field.get_value(record, name, schema.get_attribute, None)
        if value is None:
            return None
        if isinstance(field, fields.Nested) and "name" in field.schema.fields:
            return ", ".join(get_value(each, "name") or "" for each in (value if field.many else [value]))
        if reference and isinstance(value, list) and current_actor().is_admin:
            return ", ".join(map(name_of, ids_in(value)))
        if isinstance(value, list | dict):
            return (
                json.dumps(field.serialize(name, record, accessor=schema.get_attribute), ensure_ascii=False)
                if value
                else None
            )
        if isinstance(field, Money):
            return Decimal(format_money(value))
        if isinstance(value, str):
            return labels.get(f"{field.data_key}.{value}", value)
        return _plain(value, labels)

    return cell


def _plain(value: Any, labels: Mapping[str, str]) -> Cell:
    if isinstance(value, bool):
        return labels.get(str(value).lower(), int(value))
    if isinstance(value, datetime):
        return value.astimezone(settings().timezone)
    if isinstance(value, time):
        return f"{value:%H:%M}"
    if isinstance(value, Decimal):
        return Decimal(f"{value.normalize():f}")
    return value if isinstance(value, int | float | date) else str(value)
