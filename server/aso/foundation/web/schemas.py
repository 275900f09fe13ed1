"""What every schema shares: camelCase names, ignored read-only fields, and errors as keys."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property
from typing import Any

import marshmallow
from marshmallow import ValidationError, fields, pre_load

from aso.foundation.core.problems import invalid, invalid_fields
from aso.foundation.web.dumping import record_dumper
from aso.foundation.web.fields import AnyDay, Day, Text, Whole

Data = dict[str, Any]


def camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.title() for word in rest)


class Schema(marshmallow.Schema):
    error_messages = {"unknown": "unknownField", "type": "invalid"}

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.data_key = field_obj.data_key or camel_case(field_name)

    def _serialize(self, obj: Any, *, many: bool = False) -> Any:
        if many and obj is not None:
            return list(map(self._dump_record, obj))
        return self._dump_record(obj)

    @cached_property
    def _dump_record(self) -> Callable[[Any], Data]:
        return record_dumper(self)

    def _init_fields(self) -> None:
        """Marshmallow calls it again on a copy that is to show fewer fields."""
        vars(self).pop("_dump_record", None)
        super()._init_fields()

    @pre_load
    def drop_read_only(self, data: Any, **_: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        read_only = {field.data_key for field in self.fields.values() if field.dump_only}
        return {key: value for key, value in data.items() if key not in read_only}


class RecordSchema(Schema):
    id = fields.Integer(dump_only=True)
    version = Whole()


class AddressSchema(Schema):
    street = Text()
    city = Text()
    postal_code = Text(20)


class NameSchema(Schema):
    id = fields.Integer()
    name = fields.String()


class PeriodSchema(Schema):
    from_date = AnyDay()
    to_date = AnyDay()

    @marshmallow.validates_schema
    def is_in_order(self, data: Data, **_: Any) -> None:
        if "from_date" in data and "to_date" in data and data["to_date"] < data["from_date"]:
            raise ValidationError("beforeStart", "to_date")


class BoundedPeriodSchema(PeriodSchema):
    """For a call whose work grows with the number of days."""

    longest_days = 400

    from_date = Day(required=True)
    to_date = Day(required=True)

    @marshmallow.validates_schema
    def is_short_enough(self, data: Data, **_: Any) -> None:
        if (data["to_date"] - data["from_date"]).days >= self.longest_days:
            raise ValidationError("periodTooLong", "to_date")


@cache
def instance_of(schema: type[Schema]) -> Schema:
    """Shared, since making one copies every field, also of the schemas inside it."""
    return schema()


def shown(schema: type[Schema], **kwargs: Any) -> fields.Nested:
    """A related record, as a read-only part of this one."""
    return fields.Nested(schema, dump_only=True, **kwargs)


def load(schema: marshmallow.Schema, body: Any, partial: bool = False) -> Data:
    try:
        # Naming the fields keeps nested objects whole, which `partial=True` would not.
        data: Data = schema.load(body, partial=tuple(schema.fields) if partial else None)
    except ValidationError as error:
        raise invalid_fields(error_keys(error)) from error
    return data


def error_keys(error: ValidationError) -> dict[str, str]:
    """One key per field. A fault deep in a field is listed under its path and under the field."""
    keys: dict[str, str] = {}
    for path, message in _leaves(error.normalized_messages(), ()):
        key = "invalid" if " " in message else message
        if message in (fields.Field.default_error_messages[name] for name in ("required", "null")):
            key = "required"
        keys.setdefault(path[0] if path else "body", key)
        keys.setdefault(".".join(path) or "body", key)
    return dict(list(keys.items())[:100])


def _leaves(messages: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    if isinstance(messages, dict):
        for name, inner in messages.items():
            yield from _leaves(inner, path if name == "_schema" else (*path, str(name)[:100]))
    elif isinstance(messages, list):
        yield from _leaves(messages[0], path)
    else:
        yield path, str(messages)


def require_order(record: object, start: str, end: str) -> None:
    first, last = getattr(record, start), getattr(record, end)
    if first is not None and last is not None and last < first:
        raise invalid(camel_case(end), "beforeStart")
