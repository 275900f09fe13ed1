from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from aso.foundation.core import clock
from aso.foundation.core.models import Entity
from aso.records.accounts.models import User
from aso.records.customers.models import OfCustomer


class CustomerNote(OfCustomer, Entity):
    """What the office keeps for itself: a note of a call, an attached file, or both."""

    __tablename__ = "customer_notes"

    created_at: Mapped[datetime] = mapped_column(default=clock.now)
    author_id: Mapped[int | None] = mapped_column(ForeignKey("ab_user.id"))
    text: Mapped[str | None]
    # It holds the name and the contacts of a customer who was merged into this one.
    is_of_merge: Mapped[bool] = mapped_column(default=False)
    # It has all three of these, or none.
    file_name: Mapped[str | None]
    file_size: Mapped[int | None]
    content: Mapped[bytes | None] = mapped_column(deferred=True)

    author: Mapped[User | None] = relationship(User)
