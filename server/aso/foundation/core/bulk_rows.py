"""Writing thousands of rows past the ORM, at a fraction of its cost for each."""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Mapping, Sequence
from typing import Any, TypeVar

import psycopg
from sqlalchemy import Column, ColumnDefault, Table, bindparam, func, select, update
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm.attributes import instance_state

from aso.foundation.core.database import batches, db
from aso.foundation.core.documents import is_json

Model = TypeVar("Model")
Row = Mapping[str, Any]

# Fewer rows than this do not repay a statement of their own.
_LEAST_ALIKE = 20


def insert_rows(table: Table, rows: Sequence[Row]) -> None:
    """All rows must name the same columns. The others get their defaults, if those are plain.

    It does not flush the session, since the history is written during a flush.
    """
    if not rows:
        return
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    for column in table.c:
        if column.name not in columns and isinstance(column.default, ColumnDefault):
            assert column.default.is_scalar
            columns[column.name] = [column.default.arg] * len(rows)
    stored = [_as_stored(table.c[name], values) for name, values in columns.items()]
    _insert(table, list(columns), list(zip(*stored, strict=True)))


def insert_giving_ids(table: Table, rows: Sequence[Row]) -> Sequence[int]:
    """In the order of the rows. With one writer at a time, the newest ids are theirs."""
    db.session.flush()
    newest = db.session.scalar(select(func.max(table.c.id))) or 0
    insert_rows(table, rows)
    added = select(table.c.id).where(table.c.id > newest).order_by(table.c.id)
    return db.session.scalars(added).all()


def update_records(table: Table, changes: Mapping[int, Row]) -> None:
    """Sets each record's columns by its id, and raises its version."""
    raised = update(table).values(version=table.c.version + 1)
    alike: dict[Hashable, list[int]] = defaultdict(list)
    for id, values in changes.items():
        alike[_key_of(values)].append(id)

    odd: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for ids in alike.values():
        values = changes[ids[0]]
        if len(ids) >= _LEAST_ALIKE or not values:
            for batch in batches(ids, 10_000):
                db.session.execute(raised.where(table.c.id.in_(batch)).values(**values))
        else:
            odd[tuple(values)] += [{**values, "record": id} for id in ids]
    for rows in odd.values():
        db.session.execute(raised.where(table.c.id == bindparam("record")), rows)


def loaded(model: type[Model], ids: Container[int]) -> list[Model]:
    """The session's objects for these rows, which must be expired after a write past the ORM."""
    # Its key is read, and not its id, which would load an expired one.
    return [
        instance
        for instance in db.session
        if isinstance(instance, model) and any(id in ids for id in _identity_of(instance))
    ]


def _identity_of(instance: object) -> tuple[Any, ...]:
    return instance_state(instance).identity or ()


def _key_of(values: Row) -> Hashable:
    key = tuple(values.items())
    try:
        hash(key)
    except TypeError:
        # It sets a list or a dictionary.
        return repr(key)
    return key


def _as_stored(column: Column[Any], values: list[Any]) -> list[Any]:
    dialect = db.engine.dialect
    convert: Callable[[Any], Any] | None = column.type.dialect_impl(dialect).bind_processor(dialect)
    if convert is None:
        return values
    if is_json(column.type):
        # Rows often share one list or dictionary.
        by_identity = {id(value): value for value in values}
        documents = {key: convert(value) for key, value in by_identity.items()}
        return [documents[id(value)] for value in values]
    # A column has few different values: some dates, a state, a quantity.
    converted = {value: convert(value) for value in set(values)}
    return [converted[value] for value in values]


def _insert(table: Table, names: Sequence[str], rows: list[tuple[Any, ...]]) -> None:
    connection = db.session.connection()
    target = f"{table.name} ({', '.join(map(connection.dialect.identifier_preparer.quote, names))})"
    if connection.dialect.name == "sqlite":
        places = ", ".join("?" * len(names))
        connection.exec_driver_sql(f"INSERT INTO {target} VALUES ({places})", rows)
        return
    statement = f"COPY {target} FROM STDIN"
    try:
        with connection.connection.cursor().copy(statement) as copy:
            for row in rows:
                copy.write_row(row)
    except psycopg.Error as error:
        # As SQLAlchemy would, so that a full disk or a lost connection is known for what it is.
        raise DBAPIError.instance(statement, None, error, psycopg.Error) from error
