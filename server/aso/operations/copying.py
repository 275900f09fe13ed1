"""Copying every row from one database to another, of either kind."""

from collections.abc import Container

from sqlalchemy import Connection, Integer, Table, func, insert, select

from aso.foundation.core.database import db

_TABLES_WITH_FILES = ("photos", "uploads", "mails", "invoice_bodies", "road_map_parts")


def copy_rows(source: Connection, target: Connection, left_empty: Container[str] = ()) -> None:
    """They replace whatever the target holds."""
    for table in reversed(db.metadata.sorted_tables):
        target.execute(table.delete())
    for table in db.metadata.sorted_tables:
        if table.name in left_empty:
            continue
        rows_at_once = 10 if table.name in _TABLES_WITH_FILES else 2000
        # In the order of ids, since a credit note points at its invoice.
        query = select(table).order_by(*table.primary_key)
        rows = source.execute(query.execution_options(yield_per=rows_at_once))
        for batch in rows.mappings().partitions():
            target.execute(insert(table), [dict(row) for row in batch])


def continue_ids(connection: Connection) -> None:
    """Makes new records get ids past those that were copied."""
    for table in db.metadata.sorted_tables:
        if "id" in table.c and isinstance(table.c.id.type, Integer):
            _set_last_id(connection, table, _last_id(connection, table))


def _last_id(connection: Connection, table: Table) -> int:
    """Deleted records count too, or a new one would inherit the history of one of them."""
    history = db.metadata.tables["audit_entries"].c
    in_table = connection.scalar(select(func.max(table.c.id)))
    in_history = connection.scalar(
        select(func.max(history.record_id)).where(history.table_name == table.name)
    )
    return max(in_table or 0, in_history or 0)


def _set_last_id(connection: Connection, table: Table, last_id: int) -> None:
    if connection.dialect.name == "postgresql":
        # Flask-AppBuilder's tables name their sequences themselves, in the same way.
        connection.execute(select(func.setval(f"{table.name}_id_seq", last_id + 1, False)))
    else:
        connection.exec_driver_sql("DELETE FROM sqlite_sequence WHERE name = ?", (table.name,))
        connection.exec_driver_sql(
            "INSERT INTO sqlite_sequence VALUES (?, ?)", (table.name, last_id)
        )
