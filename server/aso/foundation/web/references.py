"""Every id in a write must name a record that the caller can see and that can take new work."""

from collections.abc import Iterable
from typing import Any

from marshmallow import Schema, fields
from sqlalchemy import inspect, select
from sqlalchemy.orm.attributes import get_history

from aso.foundation.core.database import db
from aso.foundation.core.models import Record, model_of
from aso.foundation.core.problems import invalid
from aso.foundation.web.fields import Reference
from aso.foundation.web.schemas import Data, camel_case


def check_references(schema: Schema, data: Data, record: object = None, prefix: str = "") -> None:
    """Ids that `record` already holds pass, so that it stays editable once they are deactivated."""
    for name, field in schema.load_fields.items():
        if isinstance(field, fields.List) and isinstance(field.inner, fields.Nested):
            for number, item in enumerate(data.get(name, ())):
                check_references(field.inner.schema, item, prefix=f"{field.data_key}.{number}.")
        reference = reference_in(field)
        if reference is None or name not in data:
            continue
        ids = set(ids_in(data[name])) - set(ids_in(getattr(record, name, None)))
        if ids:
            _check(prefix + (field.data_key or name), reference, ids)


def require_unique_columns(record: Record, names: Iterable[str]) -> None:
    """Of those names, checks the columns that the model declares unique."""
    columns = inspect(type(record), raiseerr=True).columns
    for name in names:
        if name in columns and columns[name].unique:
            require_unique(record, name)


def require_unique(record: Record, name: str) -> None:
    value = getattr(record, name)
    if value is None or not get_history(record, name).added:
        return
    model = type(record)
    # Other records of the same bulk change are not stored yet.
    unstored = [other for other in db.session.dirty if type(other) is model and other is not record]
    if any(getattr(other, name) == value for other in unstored):
        raise invalid(camel_case(name), "taken")
    others = select(model.id).where(getattr(model, name) == value, model.id != record.id)
    if db.session.scalar(others):
        raise invalid(camel_case(name), "taken")


def _check(name: str, reference: Reference, ids: set[int]) -> None:
    model: Any = model_of(reference.table)
    matching = select(model).where(model.id.in_(ids)).filter_by(**reference.where)
    found = db.session.scalars(matching).all()
    if len(found) < len(ids):
        raise invalid(name, "notFound")
    if not all(getattr(row, "is_active", True) for row in found):
        raise invalid(name, "inactive")


def reference_in(field: Any) -> Reference | None:
    if isinstance(field, fields.List):
        field = field.inner
    elif isinstance(field, fields.Dict):
        field = field.value_field
    return field if isinstance(field, Reference) else None


def ids_in(value: Any) -> list[int]:
    """Of one reference, a list of them, or a dictionary whose values they are."""
    if isinstance(value, dict):
        value = list(value.values())
    elif not isinstance(value, list):
        value = [value]
    return [id for id in value if id is not None]
