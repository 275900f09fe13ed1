from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from aso.foundation.core.columns import OneOf
from aso.foundation.core.models import Base
from aso.records.accounts.models import User


class AuditAction(StrEnum):
    CREATED = "created"
    CHANGED = "changed"
    DELETED = "deleted"


class AuditEntry(Base):
    __tablename__ = "audit_entries"
    __table_args__ = (Index(None, "table_name", "record_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    table_name: Mapped[str]
    record_id: Mapped[int]
    action: Mapped[AuditAction] = mapped_column(OneOf(AuditAction))
    at: Mapped[datetime]
    # Null for the command line.
    author_id: Mapped[int | None] = mapped_column(ForeignKey("ab_user.id"))
    # For each attribute, its values before and after.
    changes: Mapped[dict[str, list[Any]]] = mapped_column(JSON)
    author: Mapped[User | None] = relationship(User, lazy="joined")
