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


class SavedMapping(Named, Entity):
    __tablename__ = "saved_mappings"

    mapping: Mapped[dict[str, Any]] = mapped_column(JSON)
