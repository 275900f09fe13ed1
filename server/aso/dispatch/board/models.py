import datetime as dt
from typing import Any

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from aso.foundation.core.models import FRESH_IDS, Base


class BoardStep(Base):
    """One action of a dispatcher, with what it takes to undo it. It is kept for a day."""

    __tablename__ = "board_steps"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    author_id: Mapped[int | None] = mapped_column(ForeignKey("ab_user.id"))
    # The name that its author gave it, to undo it by.
    undo_key: Mapped[str | None]
    # The parts of a large change share it, and are undone together.
    change_key: Mapped[str | None]
    made_at: Mapped[dt.datetime]
    is_undone: Mapped[bool] = mapped_column(default=False)
    # What it changed, by which a later step is known to stand in the way of an earlier one's undo.
    pickup_ids: Mapped[list[int]] = mapped_column(JSON)
    route_ids: Mapped[list[int]] = mapped_column(JSON)
    # The stored form of `changes.Changes`.
    changes: Mapped[dict[str, Any]] = mapped_column(JSON, deferred=True)
