"""Long lists of dataclasses that a column stores small, and that are packed before the lock.

The bytes are deflated JSON. For each field it has the distinct `values`, and in `rows` which of
them each element has. A new field needs a default, which older lists then get.
"""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from typing import Any, Generic, TypeVar, cast, get_type_hints

import orjson
from sqlalchemy import Dialect, LargeBinary, TypeDecorator

from aso.foundation.core.documents import from_json

T = TypeVar("T")


@dataclass(frozen=True)
class Packed(Generic[T]):
    kind: type[T]
    content: bytes

    def unpack(self) -> list[T]:
        return [self.kind(**row) for row in self.rows()]

    def rows(
        self, show: Callable[[str, Any], Any] = lambda _, value: value
    ) -> list[dict[str, Any]]:
        """By field. `show` is called with a field's name once for each of its distinct values."""
        stored = orjson.loads(zlib.decompress(self.content))
        names = _fields_of(cast(Any, self.kind))
        count = len(next(iter(stored.values()))["rows"])
        columns = []
        for name, kind in names.items():
            if name not in stored:
                columns.append([show(name, getattr(self.kind, name))] * count)
                continue
            values = [show(name, from_json(kind, value)) for value in stored[name]["values"]]
            columns.append([values[position] for position in stored[name]["rows"]])
        return [dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]

    def equals(self, other: "Packed[T]") -> bool:
        """Equal lists may differ in their bytes, as by a number's trailing zeros."""
        return self.content == other.content or self.rows() == other.rows()


def pack(kind: type[T], elements: Sequence[T]) -> Packed[T]:
    stored = {}
    for name in _fields_of(cast(Any, kind)):
        column = list(map(attrgetter(name), elements))
        if column and isinstance(column[0], list):
            column = [tuple(value) for value in column]
        positions: dict[object, int] = {}
        rows = [positions.setdefault(value, len(positions)) for value in column]
        stored[name] = {"values": list(positions), "rows": rows}
    # Decimals become text, which keeps them exact.
    return Packed(kind, zlib.compress(orjson.dumps(stored, default=str), level=1))


class PackedList(TypeDecorator[Packed[Any]]):
    impl = LargeBinary
    cache_ok = True

    def __init__(self, kind: type) -> None:
        super().__init__()
        self.kind = kind

    def process_bind_param(self, value: Packed[Any] | None, dialect: Dialect) -> bytes | None:
        return None if value is None else value.content

    def process_result_value(self, value: Any, dialect: Dialect) -> Packed[Any] | None:
        return None if value is None else Packed(self.kind, bytes(value))


@cache
def _fields_of(kind: Any) -> dict[str, Any]:
    return get_type_hints(kind)
