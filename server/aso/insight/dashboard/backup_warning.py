"""Whether the daily backup needs an admin's attention."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.backup_status import BackupStatus, backup_status
from aso.foundation.core.database import db
from aso.foundation.core.models import table
from aso.foundation.core.settings import settings

# A day, the hour that autumn adds to one, and time to make the next.
_OVERDUE_AFTER = timedelta(hours=27)
_TURNED_OFF_AFTER = timedelta(days=7)


class BackupTrouble(StrEnum):
    NO_SPACE = "noSpace"
    FAILED = "failed"
    OVERDUE = "overdue"


@dataclass(frozen=True)
class BackupWarning:
    trouble: BackupTrouble
    last_made_at: datetime | None


def backup_warning() -> BackupWarning | None:
    status = backup_status()
    if not _are_backups_expected(status):
        return None
    made_at = status.made_at if status else None
    if status and status.error:
        trouble = BackupTrouble.NO_SPACE if status.is_out_of_space else BackupTrouble.FAILED
        return BackupWarning(trouble, made_at)
    waiting_since = made_at or (status.first_tried_at if status else _first_use())
    if waiting_since and clock.now() - waiting_since > _OVERDUE_AFTER:
        return BackupWarning(BackupTrouble.OVERDUE, made_at)
    return None


def _are_backups_expected(status: BackupStatus | None) -> bool:
    if settings().backup_days:
        return True
    # This machine makes none, but another one on the same PostgreSQL may.
    if status is None or not settings().postgres_url:
        return False
    return clock.now() - status.last_tried_at < _TURNED_OFF_AFTER


def _first_use() -> datetime | None:
    history = table("audit_entries").c
    at: datetime | None = db.session.scalar(select(history.at).order_by(history.id).limit(1))
    return at
