"""Files in the database. Each is a chain of parts, so that no write of one is long."""

import os
from collections.abc import Iterator
from typing import IO

from aso.foundation.core.database import db
from aso.foundation.core.pacing import short_transaction
from aso.foundation.core.problems import not_found
from aso.foundation.jobs.models import Upload

PART_BYTES = 4_000_000


def store_file(name: str, file: IO[bytes], author_id: int | None = None) -> int:
    """Call it between transactions. Gives the id of the first part, which stands for the file."""
    size = file.seek(0, os.SEEK_END)
    part_id = None
    # From its end, since each part names the next.
    for start in reversed(range(0, max(size, 1), PART_BYTES)):
        file.seek(start)
        content = file.read(PART_BYTES)
        part = Upload(name=name, author_id=author_id, content=content, next_part_id=part_id)
        with short_transaction():
            db.session.add(part)
            db.session.flush()
            part_id = part.id
    assert part_id
    return part_id


def find_file(id: int) -> Upload:
    part = db.session.get(Upload, id)
    if part is None:
        raise not_found()
    return part


def parts_of(id: int) -> Iterator[bytes]:
    part_id: int | None = id
    while part_id:
        part = find_file(part_id)
        yield part.content
        part_id = part.next_part_id


def content_of(id: int) -> bytes:
    return b"".join(parts_of(id))


def forget_file(id: int) -> None:
    part_id: int | None = id
    while part_id:
        part = find_file(part_id)
        db.session.delete(part)
        part_id = part.next_part_id
