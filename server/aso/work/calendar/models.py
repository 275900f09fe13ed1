from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from aso.foundation.core.models import Base


class Subscription(Base):
    """A calendar link, and what it last said.

    The token in its address is made from the seed and the secret key, and not stored.
    """

    __abstract__ = True

    seed: Mapped[str]
    # Of the token, so that calendars stay subscribed after a restore under another key.
    digest: Mapped[str] = mapped_column(unique=True)
    # The projected pickups that it has listed, packed by `feed_entries.py`.
    remembered: Mapped[bytes | None] = mapped_column(deferred=True)
    # In their place, while it has too many pickups to list each. Packed by `feed_days.py`.
    remembered_days: Mapped[bytes | None] = mapped_column(deferred=True)
    # Of its events. They are stamped with `changed_at`, so an unchanged feed has the same bytes.
    content_digest: Mapped[str | None]
    changed_at: Mapped[datetime | None]


class Feed(Subscription):
    """One login's feed of all its customer's places."""

    __tablename__ = "calendar_feeds"

    user_id: Mapped[int] = mapped_column(ForeignKey("ab_user.id"), primary_key=True)


class PlaceFeed(Subscription):
    """One login's feed of one place. It ends with that login's `Feed`."""

    __tablename__ = "place_feeds"

    user_id: Mapped[int] = mapped_column(
        ForeignKey("calendar_feeds.user_id", ondelete="CASCADE"), primary_key=True
    )
    place_id: Mapped[int] = mapped_column(
        ForeignKey("places.id", ondelete="CASCADE"), primary_key=True
    )
