"""Column types that behave alike on SQLite and PostgreSQL."""

from datetime import UTC, datetime
from decimal import Decimal
from enum import StrEnum
from typing import Any

from flask_appbuilder.security.sqla.models import Role
from sqlalchemy import (
    BigInteger,
    CheckConstraint,
    Column,
    DateTime,
    Dialect,
    Table,
    Text,
    TypeDecorator,
    event,
)


class Exact(TypeDecorator[Decimal]):
    """A decimal stored in ten-thousandths, since SQLite would add up floats."""

    impl = BigInteger
    cache_ok = True

    def process_bind_param(self, value: Decimal | None, dialect: Dialect) -> int | None:
        return None if value is None else round(value * 10_000)

    def process_result_value(self, value: int | None, dialect: Dialect) -> Decimal | None:
        return None if value is None else Decimal(value).scaleb(-4)


class UnitPrice(TypeDecorator[Decimal]):
    """A price that may be for a kilogram. With seven decimals, one for a tonne loses nothing."""

    impl = BigInteger
    cache_ok = True

    def process_bind_param(self, value: Decimal | None, dialect: Dialect) -> int | None:
        return None if value is None else round(value * 10_000_000)

    def process_result_value(self, value: int | None, dialect: Dialect) -> Decimal | None:
        return None if value is None else Decimal(value).scaleb(-7)


class Instant(TypeDecorator[datetime]):
    """An aware datetime, stored in UTC."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class OneOf(TypeDecorator[StrEnum]):
    """A member of an enum, stored as its text. Its column gets a constraint."""

    impl = Text
    cache_ok = True

    def __init__(self, enum: type[StrEnum]) -> None:
        super().__init__()
        self.enum = enum
        # A look-up here is several times quicker than calling the enum, which long lists notice.
        self._members: dict[str | None, StrEnum | None] = {None: None} | {
            member.value: member for member in enum
        }

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return None if value is None else str(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> StrEnum | None:
        return self._members[value]


@event.listens_for(Column, "after_parent_attach")
def _limit_to_its_enum(column: Column[Any], table: Table) -> None:
    """A new table's migration gets it by itself. Any other needs `migrations/constraints.py`."""
    # Alembic copies a table with its constraints, and the copy must not get a second one.
    is_ours = isinstance(table, Table) and table.metadata is Role.metadata
    if is_ours and isinstance(column.type, OneOf):
        values = ", ".join(f"'{member}'" for member in column.type.enum)
        name = f"ck_{table.name}_{column.name}"
        table.append_constraint(CheckConstraint(f"{column.name} IN ({values})", name=name))
