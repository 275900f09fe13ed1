from typing import Any

from sqlalchemy import JSON
from sqlalchemy.orm import Mapped, mapped_column

from aso.foundation.core.models import Base, Entity, Named


class Imported(Base):
    """What the last import said about a record.

    The next one applies only what differs, so edits made in ASO stay.
    """

    __tablename__ = "imported"

    table_name: Mapped[str] = mapped_column(primary_key=True)
    record_id: Mapped[int] = mapped_column(primary_key=True)
    said: Mapped[dict[str, Any]] = mapped_column(JSON)


class Made(Base):
    """A record that an import has made, under the number by which its later steps know it."""

    __tablename__ = "made_by_imports"

    change_key: Mapped[str] = mapped_column(primary_key=True)
    table_name: Mapped[str] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    record_id: Mapped[int]


class SavedMapping(Named, Entity):
    __tablename__ = "saved_mappings"

    mapping: Mapped[dict[str, Any]] = mapped_column(JSON)
