from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from aso.core.models import Base


class Feed(Base):
    """The secret in the address of one login's calendar feed."""

    __tablename__ = "calendar_feeds"

    user_id: Mapped[int] = mapped_column(ForeignKey("ab_user.id"), primary_key=True)
    token: Mapped[str] = mapped_column(unique=True)
