"""What stored records have in common."""

from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from functools import cache
from typing import Any

from flask_appbuilder.security.sqla.models import Role
from sqlalchemy import ColumnElement, FromClause, Table, Text, and_, event, inspect, true
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column, registry
from sqlalchemy.sql.util import ClauseAdapter

from aso.foundation.core.columns import Exact, Instant
from aso.foundation.core.text import czech_sort_key, fold

# Flask-AppBuilder's tables and ours share one schema. SQLite can only alter constraints that have
# names.
Role.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
}

# Without it SQLite gives a new row the id of a deleted one.
FRESH_IDS = {"sqlite_autoincrement": True}


class Base(DeclarativeBase):
    registry = registry(
        metadata=Role.metadata, type_annotation_map={str: Text, Decimal: Exact, datetime: Instant}
    )


class Record:
    """A row that the API serves. Every change raises its version."""

    id: Mapped[int]
    version: Mapped[int] = mapped_column(default=1)


class Entity(Record, Base):
    __abstract__ = True
    __table_args__: Any = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)


class Deactivatable:
    is_active: Mapped[bool] = mapped_column(default=True)


class Named:
    """A record that people find by name. A column `x_key` holds the Czech sort order of `x`."""

    name: Mapped[str] = mapped_column(Text)
    name_key: Mapped[bytes]
    search_name: Mapped[str] = mapped_column(Text)
    search_text: Mapped[str] = mapped_column(Text)

    def other_search_terms(self) -> Iterable[str | None]:
        return ()

    @classmethod
    def has_words(cls, words: str) -> ColumnElement[bool]:
        has_each = [cls.search_text.contains(word, autoescape=True) for word in fold(words).split()]
        return and_(true(), *has_each)

    def refresh_keys(self) -> None:
        self.search_name = fold(self.name)
        self.search_text = fold(" ".join(filter(None, [self.name, *self.other_search_terms()])))
        self.name_key = czech_sort_key(self.name)


class Addressed(Named):
    street: Mapped[str | None]
    city: Mapped[str | None]
    postal_code: Mapped[str | None]
    street_key: Mapped[bytes]
    city_key: Mapped[bytes]

    def refresh_keys(self) -> None:
        super().refresh_keys()
        self.street_key = czech_sort_key(self.street or "")
        self.city_key = czech_sort_key(self.city or "")


class Fact(Base):
    """Something true of the whole installation, such as that it is the demo."""

    __tablename__ = "facts"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


@event.listens_for(Session, "before_flush")
def _keep_derived_columns(session: Session, *_: Any) -> None:
    changed = [row for row in session.dirty if session.is_modified(row)]
    for row in changed:
        if isinstance(row, Record):
            row.version += 1
    for row in [*session.new, *changed]:
        if isinstance(row, Named):
            row.refresh_keys()


def set_fields(record: object, values: dict[str, Any]) -> None:
    for name, value in values.items():
        setattr(record, name, value)


def table(name: str) -> Table:
    """A bare table. Queries on it are not scoped, and may name a table of a higher package."""
    return Base.metadata.tables[name]


def bare_column(source: FromClause, model: Any, name: str) -> ColumnElement[Any]:
    """A model's column on its bare table, or on an alias of it.

    It may be one that SQL works out.
    """
    if name in source.c:
        return source.c[name]
    worked_out: ColumnElement[Any] = ClauseAdapter(source).traverse(
        inspect(model).columns[name].element
    )
    return worked_out


def record_models() -> list[type[Record]]:
    return [model for model in _subclasses(Record) if inspect(model, raiseerr=False) is not None]


@cache
def model_of(table_name: str) -> type[Record]:
    for model in record_models():
        if inspect(model, True).local_table.name == table_name:
            return model
    raise LookupError(f"No model has a table named {table_name}.")


def _subclasses(cls: type[Record]) -> list[type[Record]]:
    return [found for child in cls.__subclasses__() for found in (child, *_subclasses(child))]


def named_like(reference: Any, table_name: str, words: str) -> ColumnElement[bool]:
    """Whether `reference` points at a record with `words` in its name. Far quicker than a join."""
    named = table(table_name)
    matches = named.select().with_only_columns(named.c.id)
    condition: ColumnElement[bool] = reference.in_(
        matches.where(named.c.search_name.contains(fold(words), autoescape=True))
    )
    return condition
