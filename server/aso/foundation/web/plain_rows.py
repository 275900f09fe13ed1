"""Long lists without the ORM and marshmallow, which together cost ten times the query."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from operator import itemgetter
from typing import Any, ClassVar, NamedTuple

import orjson
from flask import Response
from marshmallow import Schema, fields
from sqlalchemy import Select, inspect, select
from sqlalchemy.orm import MANYTOONE, RelationshipProperty

from aso.foundation.core.database import db
from aso.foundation.core.documents import is_json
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


class _Related(NamedTuple):
    name: str
    parts: list[str]
    # Where its parts stand among the selected columns.
    span: slice


class PlainRows:
    """Reads a model's columns, and those of the records that it points at, in one query."""

    def __init__(self, model: Any, schema: Schema) -> None:
        relations = inspect(model).relationships
        self._names = [name for name in schema.dump_fields if name not in relations]
        self._select: Select[Any] = select(*(getattr(model, name) for name in self._names))
        self._related: list[_Related] = []
        for name, field in schema.dump_fields.items():
            if name in relations:
                self._join(model, relations[name], field)

    def _join(self, model: Any, relation: RelationshipProperty[Any], field: Any) -> None:
        # A bare table, since the records that a visible row points at are not narrowed.
        target = relation.target.alias()
        [key] = relation.local_columns
        parts = list(dict.fromkeys(["id", *_nested(field).dump_fields]))
        varying = _varying(field)
        start = len(self._select.selected_columns)
        for part in parts:
            if part in varying:
                self._select = self._select.add_columns(varying[part])
            else:
                self._select = self._select.add_columns(bare_column(target, relation.mapper, part))
        self._select = self._select.outerjoin_from(model, target, target.c.id == key)
        self._related.append(_Related(relation.key, parts, slice(start, start + len(parts))))

    def read(
        self, where: Sequence[Any], order: Sequence[Any], first: int = 0, count: int | None = None
    ) -> Iterator[Row]:
        query = self._select.where(*where).order_by(*order).offset(first).limit(count)
        if count is None:
            query = query.execution_options(yield_per=2000)
        for batch in db.session.execute(query).partitions(5000):
            rows = [dict(zip(self._names, values, strict=False)) for values in batch]
            for related in self._related:
                _add_related(rows, batch, related)
            yield from rows


def _add_related(rows: list[Row], selected: Sequence[Any], related: _Related) -> None:
    """Rows that point at the same record share its dictionary."""
    known: dict[Sequence[Any], Row | None] = {}
    for row, values in zip(rows, selected, strict=True):
        own = values[related.span]
        if own not in known:
            has_id = own[0] is not None
            known[own] = dict(zip(related.parts, own, strict=True)) if has_id else None
        row[related.name] = known[own]


@cache
def plain_rows(model: Any, schema: Schema) -> PlainRows | None:
    """None if the schema shows anything that is worked out."""
    mapper = inspect(model)

    def is_plain(name: str, field: Any) -> bool:
        if relation := mapper.relationships.get(name):
            stored = {*relation.target.c.keys(), *relation.mapper.columns.keys()}
            return relation.direction is MANYTOONE and stored >= _nested(field).dump_fields.keys()
        return name in mapper.columns and not is_json(mapper.columns[name].type)

    if all(is_plain(name, field) for name, field in schema.dump_fields.items()):
        return PlainRows(model, schema)
    return None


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
    dump = _dumper(field.schema)
    key_of = itemgetter("id", *_varying(field))
    dumped: dict[Any, Row] = {}

    def dump_once(row: Row | None) -> Row | None:
        if row is None:
            return None
        key = key_of(row)
        if key not in dumped:
            dumped[key] = dump(row)
        return dumped[key]

    return dump_once
