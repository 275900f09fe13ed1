"""Long lists without ORM objects or marshmallow's work for each field, which together cost ten
times the query.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from operator import itemgetter
from typing import Any, ClassVar

import orjson
from flask import Response
from marshmallow import Schema, fields
from sqlalchemy import JSON, Select, inspect, select
from sqlalchemy.orm import MANYTOONE

from aso.foundation.core.database import db
from aso.foundation.core.models import bare_column
from aso.foundation.web.fields import Choice, Coordinate, Reference, Text, Verbatim, Whole

Row = dict[str, Any]
_AS_STORED = (
    fields.Integer,
    fields.String,
    fields.Boolean,
    fields.Float,
    Whole,
    Reference,
    Choice,
    Text,
    Verbatim,
    Coordinate,
)


class VaryingRecord(fields.Nested):
    """A related record, some of whose parts depend on the row that points at it.

    `columns` gives those in SQL.
    """

    columns: ClassVar[Mapping[str, Any]] = {}


class PlainRows:
    """Reads a schema that shows only a model's columns, and those of records that it points at, in
    one query.
    """

    def __init__(self, model: Any, schema: Schema) -> None:
        relations = inspect(model).relationships
        self._names = [name for name in schema.dump_fields if name not in relations]
        self._select: Select[Any] = select(*(getattr(model, name) for name in self._names))
        self._related: list[tuple[str, list[str], slice]] = []
        for name in (name for name in schema.dump_fields if name in relations):
            # A bare table, since the records that a visible row points at are not narrowed.
            target, [key] = relations[name].target.alias(), relations[name].local_columns
            parts = list(dict.fromkeys(["id", *_nested(schema.dump_fields[name]).dump_fields]))
            start = len(self._select.selected_columns)
            self._related.append((name, parts, slice(start, start + len(parts))))
            varying = _varying(schema.dump_fields[name])
            columns = [
                varying[part]
                if part in varying
                else bare_column(target, relations[name].mapper, part)
                for part in parts
            ]
            self._select = self._select.add_columns(*columns)
            self._select = self._select.outerjoin_from(model, target, target.c.id == key)

    def read(
        self, where: Sequence[Any], order: Sequence[Any], first: int = 0, count: int | None = None
    ) -> Iterator[Row]:
        query = self._select.where(*where).order_by(*order).offset(first).limit(count)
        rows = db.session.execute(
            query.execution_options(yield_per=2000) if count is None else query
        )
        for batch in rows.partitions(5000):
            known: dict[str, dict[Sequence[Any], Row | None]] = {
                name: {} for name, *_ in self._related
            }
            for values in batch:
                row = dict(zip(self._names, values, strict=False))
                for name, parts, span in self._related:
                    related = values[span]
                    if related not in known[name]:
                        known[name][related] = (
                            dict(zip(parts, related, strict=True)) if related[0] else None
                        )
                    row[name] = known[name][related]
                yield row


@cache
def plain_rows(model: Any, schema: Schema) -> PlainRows | None:
    """None if the schema shows anything that is worked out."""
    mapper = inspect(model)

    def is_plain(name: str, field: Any) -> bool:
        if relation := mapper.relationships.get(name):
            stored = {*relation.target.c.keys(), *relation.mapper.columns.keys()}
            return relation.direction is MANYTOONE and stored >= _nested(field).dump_fields.keys()
        return name in mapper.columns and not isinstance(mapper.columns[name].type, JSON)

    return (
        PlainRows(model, schema)
        if all(is_plain(*each) for each in schema.dump_fields.items())
        else None
    )


def dump_rows(schema: Schema, rows: Iterable[Row]) -> list[Row]:
    """As `schema.dump`, for rows that have every field. Each distinct value is converted once."""
    return list(map(_dumper(schema), rows))


def large_response(answer: Any, headers: dict[str, str] | None = None) -> Response:
    """Only for stored text, since unlike Flask's own encoder this one refuses broken Unicode."""
    return Response(orjson.dumps(answer), headers=headers, mimetype="application/json")


class ManyRows(fields.Nested):
    """A list of thousands of rows, as a part of an answer."""

    def __init__(self, schema: type[Schema]) -> None:
        super().__init__(schema, many=True, dump_only=True)

    def _serialize(self, value: Any, attr: Any, obj: Any, **kwargs: Any) -> list[Row]:  # type: ignore[override]
        return dump_rows(self.schema, value)


def _varying(field: Any) -> Mapping[str, Any]:
    return field.columns if isinstance(field, VaryingRecord) else {}


def _nested(field: Any) -> Schema:
    schema: Schema = field.schema
    return schema


def _dumper(schema: Schema) -> Callable[[Row], Row]:
    steps = [
        (field.data_key or name, name, _converter(field))
        for name, field in schema.dump_fields.items()
    ]
    return lambda row: {
        key: convert(row[name]) if convert else row[name] for key, name, convert in steps
    }


def _converter(field: Any) -> Callable[[Any], Any] | None:
    if type(field) in _AS_STORED:
        return None
    if not isinstance(field, fields.Nested):
        return cache(partial(field._serialize, attr=None, obj=None))
    dump, dumped = _dumper(field.schema), dict[Any, Row]()
    key_of = itemgetter("id", *_varying(field))
    return lambda row: (
        row and (dumped.get(key_of(row)) or dumped.setdefault(key_of(row), dump(row)))
    )
