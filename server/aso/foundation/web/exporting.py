"""A resource's fields as the columns of a spreadsheet.

A program gets every field under its API name. A screen sends `labels`, which choose the columns and
give their words.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from functools import lru_cache, partial
from itertools import islice
from typing import Any

from flask import Response, request
from marshmallow import Schema, fields
from sqlalchemy import Table, select

from aso.foundation.core.actor import Permission
from aso.foundation.core.database import db
from aso.foundation.core.models import table
from aso.foundation.core.money import format_money
from aso.foundation.core.phrases import LOCALES, Language
from aso.foundation.core.settings import settings
from aso.foundation.web import schemas
from aso.foundation.web.access import current_actor
from aso.foundation.web.fields import Choice, Money, Verbatim
from aso.foundation.web.listing import bad_parameter, json_parameter
from aso.foundation.web.references import ids_in, reference_in
from aso.foundation.web.spreadsheets import Cell, spreadsheet_response

PARAMETERS = ("format", "labels", "language")
_BATCH = 1000
_NAMES_KEPT = 20_000
_COLLECTIONS = (list, dict)


class ExportRequestSchema(schemas.Schema):
    format = Choice(["xlsx", "csv"], load_default="xlsx")
    labels = Verbatim(
        8000, metadata={"description": "A JSON object that chooses and names the columns."}
    )


@dataclass(frozen=True)
class Wording:
    """`labels` holds headers by field, and words for values under keys such as `state.done`."""

    labels: Mapping[str, str]
    language: Language

    def header(self, key: str) -> str:
        return self.labels.get(key, key)

    def cell(self, key: str, value: Any) -> Cell:
        if isinstance(value, str):
            return self.labels.get(f"{key}.{value}", value)
        if isinstance(value, bool):
            word = str(value).lower()
            return self.labels.get(f"{key}.{word}") or self.labels.get(word, int(value))
        if isinstance(value, datetime):
            return value.astimezone(settings().timezone)
        if isinstance(value, time):
            return f"{value:%H:%M}"
        if isinstance(value, Decimal):
            return Decimal(f"{value.normalize():f}")
        return value if value is None or isinstance(value, int | float | date) else str(value)


@dataclass(frozen=True)
class Column:
    """It gives a batch of cells at a time, and only to a caller who may read the field `needs`."""

    needs: str
    cells: Callable[[Sequence[Any], Wording], Iterable[Cell]]


def by_record(needs: str, cell: Callable[[Any, Wording], Cell]) -> Column:
    return Column(needs, lambda records, wording: [cell(record, wording) for record in records])


def value_of(record: Any, name: str) -> Any:
    """Records come as plain rows where their schema allows it, and otherwise as objects."""
    return record[name] if type(record) is dict else getattr(record, name)


def money_cell(amount: Decimal | None) -> Cell:
    return None if amount is None else Decimal(format_money(amount))


def names_in(named: Table) -> Callable[[int], str | None]:
    """Looks up what people call a record, once for each: its name, or else its number."""
    name = named.c.name if "name" in named.c else named.c.number
    return lru_cache(_NAMES_KEPT)(
        lambda id: db.session.scalar(select(name).where(named.c.id == id))
    )


def export_rows(
    name: str,
    file_format: str,
    schema: Schema,
    records: Iterable[Any],
    own: Mapping[str, Column] | None = None,
    source: Table | None = None,
) -> Response:
    """`own` columns replace or add to the schema's.

    `source` is the records' table, whose ids then become names.
    """
    wording = Wording(_requested_labels(), _requested_language())
    columns = _chosen_columns(schema, wording, own or {}, source)
    headers = [wording.header(key) for key in columns]
    return spreadsheet_response(
        name, file_format, headers, _rows(iter(records), list(columns.values()), wording)
    )


def _rows(
    records: Iterator[Any], columns: Sequence[Column], wording: Wording
) -> Iterator[Sequence[Cell]]:
    while batch := list(islice(records, _BATCH)):
        yield from zip(*(column.cells(batch, wording) for column in columns), strict=True)


def requested_format() -> str:
    file_format = request.args.get("format", "xlsx")
    if file_format not in ("csv", "xlsx"):
        raise bad_parameter("format", "format must be csv or xlsx.", "choice")
    return file_format


def _requested_labels() -> dict[str, str]:
    labels = json_parameter("labels", {})
    if not isinstance(labels, dict) or not all(
        isinstance(text, str) and text.isprintable() for text in labels.values()
    ):
        raise bad_parameter("labels", "labels must be a JSON object of texts.")
    return labels


def _requested_language() -> Language:
    users = table("ab_user").c
    locale = request.args.get("language") or db.session.scalar(
        select(users.locale).filter_by(id=current_actor().id)
    )
    if locale not in LOCALES:
        raise bad_parameter("language", f"language must be one of: {', '.join(LOCALES)}.", "choice")
    return Language(locale)


def _chosen_columns(
    schema: Schema, wording: Wording, own: Mapping[str, Column], source: Table | None
) -> dict[str, Column]:
    """Those that the labels name, in their order. Without any, one for each field."""
    of_fields = {
        field.data_key or name: _field_column(schema, name)
        for name, field in schema.dump_fields.items()
    }
    known = _related_columns(schema, source) | of_fields
    known |= {key: column for key, column in own.items() if column.needs in of_fields}
    chosen = [key for key in wording.labels if key in known]
    return {
        key: known[key]
        for key in chosen or of_fields
        if key not in ("version", "inviteUrl") or chosen
    }


def _related_columns(schema: Schema, source: Table | None) -> dict[str, Column]:
    """Parts of a related record, such as `pickupPlace.street`, and names in place of ids."""
    columns = {}
    for name, field in schema.dump_fields.items():
        key = field.data_key or name
        if isinstance(field, fields.Nested) and not field.many:
            for part, inner in field.schema.dump_fields.items():
                if isinstance(inner, fields.String):
                    columns[f"{key}.{inner.data_key}"] = _through(
                        key, name, partial(value_of, name=part)
                    )
        elif source is not None and name in source.c:
            for foreign_key in source.c[name].foreign_keys:
                if _is_named(foreign_key.column.table):
                    columns[key.removesuffix("Id")] = _through(
                        key, name, names_in(foreign_key.column.table)
                    )
    return columns


def _is_named(target: Table) -> bool:
    return "name" in target.c or "number" in target.c


def _through(key: str, name: str, describe: Callable[[Any], Any]) -> Column:
    def cell(record: Any, wording: Wording) -> Cell:
        related = value_of(record, name)
        return None if related is None else wording.cell(key, describe(related))

    return by_record(key, cell)


def _field_column(schema: Schema, name: str) -> Column:
    """What depends only on the field is decided here, and not for each of a million cells."""
    field = schema.dump_fields[name]
    key = field.data_key or name
    is_nested = isinstance(field, fields.Nested)
    is_money = isinstance(field, Money)
    in_words = _namer(field, key)

    def cell(record: Any, wording: Wording) -> Cell:
        if type(record) is dict:
            value = record.get(name)
        else:
            value = field.get_value(record, name, schema.get_attribute, None)
        if value is None:
            return None
        if in_words:
            return in_words(value, wording)
        if is_nested or isinstance(value, _COLLECTIONS):
            whole = value and field.serialize(name, record, accessor=schema.get_attribute)
            return json.dumps(whole, ensure_ascii=False) if whole else None
        return money_cell(value) if is_money else wording.cell(key, value)

    return by_record(key, cell)


def _namer(field: fields.Field[Any], key: str) -> Callable[[Any, Wording], Cell] | None:
    """For a field whose records, or whose ids, are shown by their names."""
    if isinstance(field, fields.Nested) and "name" in field.schema.fields:
        if field.many:
            return lambda records, _: ", ".join(value_of(each, "name") or "" for each in records)
        return lambda record, _: value_of(record, "name") or ""

    is_list_for_office = isinstance(field, fields.List) and current_actor().can(
        Permission.SEE_OFFICE
    )
    reference = reference_in(field) if is_list_for_office else None
    if reference is None or not _is_named(table(reference.table)):
        return None
    name_of = names_in(table(reference.table))

    def names(ids: Any, wording: Wording) -> Cell:
        return ", ".join(name_of(id) or "" for id in ids_in(ids)) or wording.labels.get(
            f"{key}.none"
        )

    return names
