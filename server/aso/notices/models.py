from datetime import date, datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from aso.core.models import Base


class Notice(Base):
    """A pickup that has changed, as its customer last knew it. It waits for others, so that they make one mail."""

    __tablename__ = "notices"

    pickup_id: Mapped[int] = mapped_column(ForeignKey("pickups.id"), primary_key=True)
    customer_id: Mapped[int] = mapped_column(ForeignKey("customers.id"), index=True)
    known_date: Mapped[date]
    known_state: Mapped[str]
    noted_at: Mapped[datetime]
