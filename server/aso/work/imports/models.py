from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from aso.foundation.core import clock
from aso.foundation.core.documents import JsonOf
from aso.foundation.core.models import FRESH_IDS, Base, Entity, Named
from aso.records.accounts.models import User


class Imported(Base):
    """What the last import said about a record.

    The next one applies only what differs, so edits made in ASO stay.
    """

    __tablename__ = "imported"

    table_name: Mapped[str] = mapped_column(primary_key=True)
    record_id: Mapped[int] = mapped_column(primary_key=True)
    said: Mapped[dict[str, Any]] = mapped_column(JSON)


class ImportRun(Base):
    """An import that has made or changed something, for as long as it can be undone."""

    __tablename__ = "import_runs"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    change_key: Mapped[str] = mapped_column(unique=True)
    file_name: Mapped[str]
    # Null for the command line.
    author_id: Mapped[int | None] = mapped_column(ForeignKey("ab_user.id"))
    at: Mapped[datetime] = mapped_column(default=clock.now)
    # As in its report.
    created: Mapped[dict[str, int]] = mapped_column(JSON)
    updated: Mapped[dict[str, int]] = mapped_column(JSON)
    is_undone: Mapped[bool] = mapped_column(default=False)
    author: Mapped[User | None] = relationship(User, lazy="joined")


class Trace(Base):
    """What an import did to one record."""

    __tablename__ = "import_traces"
    __table_args__ = (Index(None, "table_name", "record_id"),)

    change_key: Mapped[str] = mapped_column(primary_key=True)
    table_name: Mapped[str] = mapped_column(primary_key=True)
    # By which the import's later steps know the record. It is negative for one that it made.
    reference: Mapped[int] = mapped_column(primary_key=True)
    record_id: Mapped[int]
    # What it takes to put a changed record back, or what a new one took over.
    before: Mapped[dict[str, Any]] = mapped_column(JsonOf(dict))
    # What earlier files had said of it.
    said_before: Mapped[dict[str, Any]] = mapped_column(JsonOf(dict))
    # Later entries of the record's history are someone else's.
    last_entry_id: Mapped[int]

    @property
    def is_made(self) -> bool:
        return self.reference < 0


class SavedMapping(Named, Entity):
    __tablename__ = "saved_mappings"

    mapping: Mapped[dict[str, Any]] = mapped_column(JSON)
