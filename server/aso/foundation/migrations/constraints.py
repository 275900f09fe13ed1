"""For migrations: holding a column to the values of its enum, which Alembic does not detect."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import sqlalchemy as sa
from alembic import op
from alembic.operations import BatchOperations


def limit_values(table: str, allowed: Mapping[str, Sequence[str]]) -> None:
    """Give each column a constraint, in place of any that it has. SQLite copies the table."""
    connection = op.get_bind()
    existing = {each["name"] for each in sa.inspect(connection).get_check_constraints(table)}
    with altering(table) as batch:
        for column, values in allowed.items():
            name = f"ck_{table}_{column}"
            if name in existing:
                batch.drop_constraint(name, type_="check")
            batch.create_check_constraint(name, sa.column(column).in_(values))


@contextmanager
def altering(table: str) -> Iterator[BatchOperations]:
    """For changes that make SQLite copy the table. The copy keeps its counter of ids."""
    connection = op.get_bind()
    has_counter = _has_counter(table)
    last_id = connection.scalar(sa.text(_LAST_ID), {"table": table}) if has_counter else None
    with op.batch_alter_table(table, table_kwargs={"sqlite_autoincrement": has_counter}) as batch:
        yield batch

    # The copy counts on from its highest id, and would hand out those of deleted rows again.
    if last_id is not None:
        connection.execute(sa.text(_FORGET_LAST_ID), {"table": table})
        connection.execute(sa.text(_SET_LAST_ID), {"table": table, "id": last_id})


_LAST_ID = "SELECT seq FROM sqlite_sequence WHERE name = :table"
_FORGET_LAST_ID = "DELETE FROM sqlite_sequence WHERE name = :table"
_SET_LAST_ID = "INSERT INTO sqlite_sequence (name, seq) VALUES (:table, :id)"


def _has_counter(table: str) -> bool:
    """Whether it is a SQLite table with AUTOINCREMENT, which reflection does not report."""
    connection = op.get_bind()
    if connection.dialect.name != "sqlite":
        return False
    definition = sa.text("SELECT sql FROM sqlite_master WHERE type = 'table' AND name = :table")
    return "AUTOINCREMENT" in connection.execute(definition, {"table": table}).scalar_one()
