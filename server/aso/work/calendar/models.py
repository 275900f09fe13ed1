from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from aso.foundation.core.models import Base


class Feed(Base):
    """One login's calendar feed.

    The token in its address is made from the seed and the secret key, and not stored.
    """

    __tablename__ = "calendar_feeds"

    user_id: Mapped[int] = mapped_column(ForeignKey("ab_user.id"), primary_key=True)
    seed: Mapped[str]
    # Of the token, so that calendars stay subscribed after a restore under another key.
    digest: Mapped[str] = mapped_column(unique=True)
    # The projected pickups that it has listed, packed by `feed_entries.py`.
    remembered: Mapped[bytes | None]
