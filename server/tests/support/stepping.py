"""Making a small company's changes large, cutting them short, and comparing what is stored."""

import os
import signal
from collections import Counter
from datetime import datetime

from sqlalchemy import event, insert, select

from aso.foundation.core.database import db, transaction
from aso.foundation.steps import kinds
from aso.foundation.web import resource
from tests.support.installation import empty_tables

# They tell how the work was done, and not what came of it.
_BOOKKEEPING = {"step_series", "steps", "import_traces", "jobs", "stored_answers", "logins"}
# They are random, or hold ids.
_ARBITRARY = {"id", "uuid", "fingerprint", "key", "change_key"}


def use_steps_of(size, monkeypatch):
    for kind in kinds.KINDS.values():
        monkeypatch.setitem(vars(kind), "size", min(size, kind.size))
    for api in resource._RESOURCES.values():
        monkeypatch.setattr(api, "records_in_a_step", size)


def all_rows(app):
    with app.app_context():
        return {
            table: db.session.execute(select(table).order_by(*table.primary_key)).mappings().all()
            for table in db.metadata.sorted_tables
            if table.name != "ab_role"
        }


def put_back(app, rows_by_table):
    empty_tables(app)
    with app.app_context(), transaction():
        for table, rows in rows_by_table.items():
            if rows:
                db.session.execute(insert(table), [dict(row) for row in rows])


def comparable(rows_by_table):
    """Without times, and with each reference as a rank, since a lost transaction uses ids up."""
    ranks = {
        table.name: {row["id"]: rank for rank, row in enumerate(rows)}
        for table, rows in rows_by_table.items()
        if "id" in table.c
    }

    def shown(table, row, column):
        value = row[column.name]
        targets = [key.column.table.name for key in column.foreign_keys]
        if column.name == "record_id" and "table_name" in row:
            targets = [row["table_name"]]
        if targets and targets[0] in ranks:
            return ranks[targets[0]].get(value)
        return None if isinstance(value, datetime) or column.name in _ARBITRARY else value

    return {
        table.name: Counter(
            repr({column.name: shown(table, row, column) for column in table.c}) for row in rows
        )
        for table, rows in rows_by_table.items()
        if table.name not in _BOOKKEEPING
    }


def commits_of(app, act):
    with app.app_context():
        engine = db.engine
    commits = []

    def count(_):
        commits.append(None)

    event.listen(engine, "commit", count)
    try:
        act()
    finally:
        event.remove(engine, "commit", count)
    return len(commits)


def kill_during(app, act, commit):
    """Acts in another process, which is killed when it is about to make that commit."""
    with app.app_context():
        engine = db.engine
    # A connection must not cross the fork.
    engine.dispose()
    child = os.fork()
    if child == 0:
        try:
            turns = iter(range(1, commit))
            event.listen(
                engine, "commit", lambda _: next(turns, 0) or os.kill(os.getpid(), signal.SIGKILL)
            )
            act()
        finally:
            os._exit(1)
    _, status = os.waitpid(child, 0)
    assert os.waitstatus_to_exitcode(status) == -signal.SIGKILL
