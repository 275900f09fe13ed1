"""The list dialect of ra-data-simple-rest: `filter`, `sort`, `range` and Content-Range."""

import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from flask import request
from marshmallow import ValidationError, fields
from sqlalchemy import ColumnElement, false, or_

from aso.foundation.core.problems import Problem
from aso.foundation.web.fields import MAX_ID, MAX_IDS, AnyDay

MAX_ROWS = 20_000

Condition = ColumnElement[bool]


@dataclass(frozen=True)
class Filter:
    """With `any_of`, the condition gets a list of values, among which null may stand."""

    field: fields.Field[Any]
    condition: Callable[[Any], Condition]
    any_of: bool = False


def is_any_of(column: Any, values: Collection[Any]) -> Condition:
    given = [value for value in values if value is not None]
    conditions = [column.is_(None)] if None in values else []
    if given:
        # SQLite matches a partial index with `=`, and not with IN.
        conditions.append(column == given[0] if len(given) == 1 else column.in_(given))
    return or_(false(), *conditions)


def equals(column: Any, field: fields.Field[Any]) -> Filter:
    return Filter(field, lambda values: is_any_of(column, values), any_of=True)


def flag(condition: Callable[[], Condition]) -> Filter:
    return Filter(fields.Boolean(), lambda wanted: condition() if wanted else ~condition())


def period_filters(column: Any) -> dict[str, Filter]:
    return {
        "fromDate": Filter(AnyDay(), lambda day: column >= day),
        "toDate": Filter(AnyDay(), lambda day: column <= day),
    }


def bad_parameter(name: str, message: str, key: str = "invalid") -> Problem:
    return Problem(400, "BAD_PARAMETER", message, {name[:100]: key})


def too_many_rows(total: int) -> Problem:
    message = (
        f"{total} rows match, and the limit is {MAX_ROWS}. Narrow the filter or ask for a range."
    )
    return Problem(400, "TOO_MANY_ROWS", message)


def unknown_filter(name: str, known: Collection[str]) -> Problem:
    message = f"There is no filter {name[:100]!r}. Use one of: {', '.join(sorted(known))}."
    return bad_parameter(name, message, "unknownField")


def json_filter() -> dict[str, Any]:
    given = json_parameter("filter", {})
    if not isinstance(given, dict):
        raise bad_parameter("filter", "filter must be a JSON object.")
    return given


def requested_filter(besides: Collection[str] = ()) -> dict[str, Any]:
    given = json_filter()
    for name, values in request.args.lists():
        if name not in ("filter", "sort", "range", *besides):
            plain = [None if value == "null" and name != "q" else value for value in values]
            given[name] = plain if len(plain) > 1 else plain[0]
    return given


def parse_filter(given: Mapping[str, Any], known: Mapping[str, Filter]) -> dict[str, Any]:
    values = {}
    for name, raw in given.items():
        if name not in known:
            raise unknown_filter(name, known)
        if raw == "" or (raw is None and not known[name].any_of):
            continue
        try:
            values[name] = _parse_value(known[name], raw)
        except ValidationError as error:
            raise bad_parameter(
                name, f"The filter {name} has a value that it cannot take."
            ) from error
    return values


def _parse_value(known: Filter, raw: Any) -> Any:
    if not known.any_of:
        return known.field.deserialize(raw)
    items = raw if isinstance(raw, list) else [raw]
    if len(items) > MAX_IDS:
        raise ValidationError("tooMany")
    return [None if item is None else known.field.deserialize(item) for item in items]


def requested_order(known: Mapping[str, Any], default: tuple[str, str]) -> list[Any]:
    match json_parameter("sort", list(default)):
        case [str(name), str(direction)] if name in known and direction.upper() in ("ASC", "DESC"):
            # The id settles ties, so that pages neither repeat nor skip a row.
            columns = [known[name], known["id"]]
            if direction.upper() == "ASC":
                return [_with_nulls(column.asc(), column, "nulls_first") for column in columns]
            return [_with_nulls(column.desc(), column, "nulls_last") for column in columns]
    message = f'sort must be like ["id","ASC"], with one of: {", ".join(sorted(known))}.'
    raise bad_parameter("sort", message)


def _with_nulls(order: Any, column: Any, placement: str) -> Any:
    # Said of a column without nulls, it would keep PostgreSQL from using the index.
    return getattr(order, placement)() if getattr(column, "nullable", True) else order


def requested_range() -> tuple[int, int]:
    match json_parameter("range", [0, MAX_ID]):
        case [int(first), int(last)] if 0 <= first <= min(last, MAX_ID):
            return int(first), int(last)
    raise bad_parameter("range", "range must be like [0,24]: the first and the last row.")


def content_range(name: str, first: int, count: int, total: int) -> dict[str, str]:
    return {"Content-Range": f"{name} {f'{first}-{first + count - 1}' if count else '*'}/{total}"}


def json_parameter(name: str, default: Any) -> Any:
    try:
        return json.loads(request.args[name]) if request.args.get(name) else default
    except (ValueError, RecursionError) as error:
        raise bad_parameter(name, f"{name} is not valid JSON.") from error
