"""The tables that hold a customer's id, by their foreign keys, and moving their rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Column, ColumnElement, update

from aso.foundation.core.database import db
from aso.foundation.core.models import Base


@dataclass(frozen=True)
class Merge:
    """The first is emptied into the second."""

    emptied_id: int
    kept_id: int


# Their rows cannot simply get another id. A table that is unique by customer must be among these.
WITH_RULES_OF_THEIR_OWN = {
    "ab_user",
    "customer_fees",
    "customer_places",
    "offers",
    "populations",
    "told_customers",
    "told_sites",
}


def customer_columns() -> list[Column[Any]]:
    columns = []
    for table in Base.metadata.sorted_tables:
        for key in table.foreign_keys:
            if key.column.table.name == "customers":
                columns.append(key.parent)
    return columns


def move_rows_at(merge: Merge, place_ids: Sequence[int]) -> None:
    for column in _plain_columns():
        if "pickup_place_id" in column.table.c:
            # The sum keeps SQLite off the customer's index, which for a city has a million rows.
            theirs = column + 0 == merge.emptied_id
            _move(column, theirs & column.table.c.pickup_place_id.in_(place_ids), merge)


def move_other_rows(merge: Merge) -> None:
    for column in _plain_columns():
        _move(column, column == merge.emptied_id, merge)


def _plain_columns() -> list[Column[Any]]:
    return [each for each in customer_columns() if each.table.name not in WITH_RULES_OF_THEIR_OWN]


def _move(column: Column[Any], which: ColumnElement[bool], merge: Merge) -> None:
    values: dict[str, Any] = {column.name: merge.kept_id}
    if "version" in column.table.c:
        values["version"] = column.table.c.version + 1
    db.session.execute(update(column.table).where(which).values(values))
