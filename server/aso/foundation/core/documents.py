"""Dataclasses that a column stores whole, as JSON objects with named fields.

A stored object must have every field of its dataclass, so a new field needs a migration.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import is_dataclass
from datetime import date, datetime
from decimal import Decimal
from enum import Enum
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

import orjson
from sqlalchemy import JSON, Dialect, TypeDecorator
from sqlalchemy.types import TypeEngine

Reader = Callable[[Any], Any]


class JsonOf(TypeDecorator[Any]):
    """Such as `JsonOf(Seller)` or `JsonOf(list[Line])`. To change the value, assign a new one."""

    impl = JSON
    cache_ok = True

    def __init__(self, kind: type) -> None:
        super().__init__()
        self.kind = kind

    def process_bind_param(self, value: Any, dialect: Dialect) -> Any:
        # orjson knows dataclasses, dates and enums.
        return _Encoded(orjson.dumps(value, default=_as_plain).decode())

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        return from_json(self.kind, value)


class _Encoded(str):
    """JSON already."""


def to_json(value: Any) -> str:
    """The engine's serialiser, which must not encode a document twice."""
    return str(value) if isinstance(value, _Encoded) else json.dumps(value)


def from_json(kind: Any, value: Any) -> Any:
    read = _reader_of(kind)
    if value is None or read is None:
        return value
    return read(value)


def _as_plain(value: object) -> object:
    # Decimals become text, which keeps them exact.
    return sorted(value) if isinstance(value, frozenset) else str(value)


def is_json(column_type: TypeEngine[Any]) -> bool:
    return isinstance(column_type, JSON | JsonOf)


@cache
def _reader_of(kind: Any) -> Reader | None:
    """What turns a JSON value that is not null into `kind`. None if it is that already."""
    if get_origin(kind) is UnionType:
        [present] = set(get_args(kind)) - {type(None)}
        return _reader_of(present)
    if get_origin(kind) in (list, Sequence):
        return _list_reader(*get_args(kind))
    if get_origin(kind) is frozenset:
        [element_kind] = get_args(kind)
        return lambda elements: frozenset(from_json(element_kind, each) for each in elements)
    if get_origin(kind) is dict or kind in (Any, None):
        return None
    if kind is Decimal:
        return Decimal
    if kind in (date, datetime):
        return kind.fromisoformat  # type: ignore[no-any-return]
    if issubclass(kind, Enum):
        return {member.value: member for member in kind}.__getitem__
    if is_dataclass(kind):
        return _dataclass_reader(kind)
    return None


def _list_reader(element_kind: Any) -> Reader | None:
    read = _reader_of(element_kind)
    if read is None:
        return None
    return lambda elements: [read(element) for element in elements]


def _dataclass_reader(kind: Any) -> Reader:
    readers = {}
    for name, field_kind in get_type_hints(kind).items():
        read_field = _reader_of(field_kind)
        if read_field is not None:
            readers[name] = read_field

    def read(stored: dict[str, Any]) -> Any:
        for name, read_field in readers.items():
            if stored[name] is not None:
                stored[name] = read_field(stored[name])
        return kind(**stored)

    return read
