"""How the daily backup last went. It is in the database, since a worker elsewhere may make it."""

from dataclasses import dataclass
from datetime import datetime

import orjson

from aso.foundation.core.database import db, transaction
from aso.foundation.core.models import Fact
from aso.foundation.core.scope import unscoped

FACT = "daily backup"


@dataclass(frozen=True)
class BackupStatus:
    first_tried_at: datetime
    last_tried_at: datetime
    made_at: datetime | None = None
    # The machine and the folder that have that backup.
    kept_in: str | None = None
    # Why the last try that ended failed.
    error: str | None = None
    is_out_of_space: bool = False


@unscoped()
def backup_status() -> BackupStatus | None:
    fact = db.session.get(Fact, FACT)
    if fact is None:
        return None
    values = orjson.loads(fact.value)
    for name in ("first_tried_at", "last_tried_at", "made_at"):
        values[name] = values[name] and datetime.fromisoformat(values[name])
    return BackupStatus(**values)


def store_backup_status(status: BackupStatus) -> None:
    with transaction():
        db.session.merge(Fact(name=FACT, value=orjson.dumps(status).decode()))
