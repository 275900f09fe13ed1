"""Daily backups share one copy of each photo, in the folder `photos` beside them.

Such a backup has its photos' rows without their content, and a table that names their files.
"""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import (
    Column,
    Connection,
    Integer,
    MetaData,
    Table,
    Text,
    delete,
    func,
    insert,
    inspect,
    select,
    update,
)
from sqlalchemy.exc import DatabaseError

from aso.foundation.core.database import db
from aso.foundation.core.snapshots import whole_or_nothing
from aso.operations.backup_files import opened
from aso.work.pickups.models import Photo, Report
from aso.work.weighings.models import Weighing

FOLDER = "photos"
_ROWS_AT_ONCE = 2000
_FILES = Table(
    "photo_files",
    MetaData(),
    Column("photo_id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("size", Integer, nullable=False),
)


@dataclass(frozen=True)
class PhotoFile:
    photo_id: int
    name: str
    size: int

    def path_in(self, backups: Path) -> Path:
        # Only the last parts count, so that no backup names a file outside its folder.
        name = Path(self.name)
        return backups / FOLDER / name.parent.name.strip(".") / name.name

    def is_in(self, backups: Path) -> bool:
        path = self.path_in(backups)
        return path.is_file() and path.stat().st_size == self.size


@dataclass(frozen=True)
class Owner:
    """What a photo shows. It has one of these two."""

    report_id: int | None
    weighing_id: int | None


def live_photos() -> Iterator[tuple[Owner, PhotoFile]]:
    """No content is read, and no transaction lasts."""
    arrived_at = func.coalesce(Report.received_at, Weighing.created_at)
    photos = (
        select(Photo.id, Photo.report_id, Photo.weighing_id, arrived_at, func.length(Photo.content))
        .outerjoin(Report, Report.id == Photo.report_id)
        .outerjoin(Weighing, Weighing.id == Photo.weighing_id)
        .order_by(Photo.id)
        .limit(_ROWS_AT_ONCE)
    )
    last_id = 0
    while rows := db.session.execute(photos.where(Photo.id > last_id)).all():
        db.session.rollback()
        for id, report_id, weighing_id, at, size in rows:
            # An id alone could come again after a restore, for another photo.
            name = f"{at:%Y-%m}/{id}-{at:%d%H%M%S%f}-{size}.jpg"
            yield Owner(report_id, weighing_id), PhotoFile(id, name, size)
        last_id = rows[-1].id


def add_photos(backup: Connection, backups: Path) -> None:
    """To a backup that has all its other rows. Only photos that are new to the folder are read."""
    _FILES.create(backup)
    last_report_id = backup.scalar(select(func.max(Report.id))) or 0
    ticket_ids = set(backup.scalars(select(Weighing.id)))
    for owner, file in live_photos():
        if owner.report_id:
            is_in_backup = owner.report_id <= last_report_id
        else:
            is_in_backup = owner.weighing_id in ticket_ids
        if is_in_backup and (file.is_in(backups) or _write(file, backups)):
            backup.execute(insert(Photo), {"id": file.photo_id, "content": b""} | vars(owner))
            backup.execute(insert(_FILES), vars(file))


def _write(file: PhotoFile, backups: Path) -> bool:
    """False if the photo has just been deleted."""
    content = db.session.scalar(select(Photo.content).where(Photo.id == file.photo_id))
    db.session.rollback()
    if content is None:
        return False
    path = file.path_in(backups)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with whole_or_nothing(path) as partial, partial.open("wb") as written:
        written.write(content)
        written.flush()
        os.fsync(written.fileno())
    return True


def missing_photos(backup: Connection, backups: Path) -> list[PhotoFile]:
    return [file for file in _files_of(backup) if not file.is_in(backups)]


def take_photos_in(backup: Connection, backups: Path) -> None:
    """Makes a daily backup a whole one, without the photos whose files are missing."""
    for file in _files_of(backup):
        if file.is_in(backups):
            content = file.path_in(backups).read_bytes()
            backup.execute(update(Photo).where(Photo.id == file.photo_id).values(content=content))
        else:
            backup.execute(delete(Photo).where(Photo.id == file.photo_id))


def remove_unneeded_photos(kept: Sequence[Path], backups: Path) -> None:
    needed: set[str] = set()
    for path in kept:
        try:
            with opened(path) as backup:
                needed.update(file.name for file in _files_of(backup))
        except DatabaseError:
            # A damaged backup may yet be mended, and nothing says which photos it needs.
            return
    for path in (backups / FOLDER).glob("*/*"):
        if f"{path.parent.name}/{path.name}" not in needed:
            path.unlink()


def _files_of(backup: Connection) -> list[PhotoFile]:
    """A whole backup has none."""
    if not inspect(backup).has_table(_FILES.name):
        return []
    return [PhotoFile(*row) for row in backup.execute(select(_FILES))]
