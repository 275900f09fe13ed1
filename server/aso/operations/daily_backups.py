"""The backup that a worker makes each day, on either database."""

import errno
import shutil
import socket
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from sqlalchemy import func, select

from aso.foundation.core import clock
from aso.foundation.core.backup_status import BackupStatus, backup_status, store_backup_status
from aso.foundation.core.database import db
from aso.foundation.core.process_locks import try_holding
from aso.foundation.core.settings import SetupError, settings
from aso.foundation.core.snapshots import backup_folder, whole_or_nothing
from aso.operations.backup_files import copy_from_postgres, copy_from_sqlite, opened
from aso.operations.backup_photos import add_photos, live_photos, remove_unneeded_photos
from aso.operations.backups import has_data

_RETRY_AFTER = timedelta(minutes=15)


class _TooLittleSpace(SetupError):
    pass


def daily_backups() -> list[Path]:
    """Oldest first, since their names hold ISO dates."""
    return sorted(backup_folder().glob("daily-*.sqlite3"))


def back_up_daily() -> None:
    # After a lost database, copies of an empty one must not push out the good ones.
    if not settings().backup_days or not has_data():
        return
    path = backup_folder() / f"daily-{clock.today()}.sqlite3"
    if not _is_due(path):
        return
    with try_holding("daily-backup") as has_turn:
        # Another worker may have finished in the meantime.
        if has_turn and _is_due(path):
            _back_up_and_record(path)


def _is_due(path: Path) -> bool:
    status = backup_status()
    db.session.rollback()
    if status is None:
        return True
    if status.error:
        return abs(clock.now() - status.last_tried_at) >= _RETRY_AFTER
    if status.made_at is None or clock.day_of(status.made_at) != clock.today():
        return True
    # Today's is made again if it has been deleted.
    return status.kept_in == _here() and not path.exists()


def _back_up_and_record(path: Path) -> None:
    now = clock.now()
    earlier = backup_status() or BackupStatus(first_tried_at=now, last_tried_at=now)
    status = replace(earlier, last_tried_at=now)
    store_backup_status(status)
    try:
        if not path.exists():
            _write(path)
        _rotate()
    except Exception as error:
        db.session.rollback()
        cause = getattr(error, "orig", error)
        store_backup_status(
            replace(status, error=str(cause) or repr(cause), is_out_of_space=_is_for_space(cause))
        )
        raise
    store_backup_status(
        replace(status, made_at=now, kept_in=_here(), error=None, is_out_of_space=False)
    )


def _write(path: Path) -> None:
    for left_by_a_crash in path.parent.glob("daily-*.partial*"):
        left_by_a_crash.unlink()
    _require_space(path.parent)
    copy = copy_from_postgres if settings().postgres_url else copy_from_sqlite
    with whole_or_nothing(path) as partial:
        copy(partial, left_empty={"photos"})
        db.session.rollback()
        with opened(partial) as backup:
            add_photos(backup, path.parent)


def _require_space(folder: Path) -> None:
    """Filling the disk would stop the very work that a backup is there to keep."""
    rows_bytes = _database_bytes()
    new_photo_bytes = 0
    for _, file in live_photos():
        rows_bytes -= file.size
        if not file.is_in(folder):
            new_photo_bytes += file.size
    if shutil.disk_usage(folder).free < 2 * max(rows_bytes, 0) + new_photo_bytes:
        raise _TooLittleSpace("There is too little free space for the daily backup.")


def _database_bytes() -> int:
    if settings().postgres_url:
        return int(db.session.scalar(select(func.pg_database_size(func.current_database()))) or 0)
    # The pages of deleted photos stay in the file until they are used again.
    pragma = db.session.connection().exec_driver_sql
    pages = pragma("PRAGMA page_count").scalar_one() - pragma("PRAGMA freelist_count").scalar_one()
    return int(pages * pragma("PRAGMA page_size").scalar_one())


def _rotate() -> None:
    days = settings().backup_days
    for old in daily_backups()[:-days]:
        old.unlink()
    kept = daily_backups()
    if len(kept) == days:
        _remove_copies_from_before_upgrades(older_than=kept[0])
    remove_unneeded_photos(kept, backup_folder())


def _remove_copies_from_before_upgrades(older_than: Path) -> None:
    """Each is whole, so it would keep all its photos, and those of anonymised people, for good."""
    for copy in backup_folder().glob("before-upgrade-from-*.sqlite3"):
        day = clock.day_of(datetime.fromtimestamp(copy.stat().st_mtime, UTC))
        if f"daily-{day}" < older_than.stem:
            copy.unlink()


def _is_for_space(error: object) -> bool:
    return (
        isinstance(error, _TooLittleSpace)
        or getattr(error, "errno", None) == errno.ENOSPC
        or getattr(error, "sqlite_errorname", None) == "SQLITE_FULL"
    )


def _here() -> str:
    return f"{socket.gethostname()}:{backup_folder()}"
