from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from aso.foundation.core.models import FRESH_IDS, Base

ROUTE_CHANGED = 0
EXPRESS_ORDERED = 1
TRUCK_FULL = 2
# No express pickup waits for a driver any more.
EXPRESS_SETTLED = 3
# A customer has ordered a skip, or a job on one.
SKIP_REQUESTED = 4


class Notification(Base):
    __tablename__ = "notifications"
    __table_args__ = (Index(None, "is_delivered", "user_id"), FRESH_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("ab_user.id"))
    code: Mapped[int]
    payload: Mapped[dict[str, Any]] = mapped_column(JSON)
    created_at: Mapped[datetime]
    is_delivered: Mapped[bool] = mapped_column(default=False)
