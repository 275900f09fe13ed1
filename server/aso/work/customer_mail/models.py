from datetime import date, datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from aso.foundation.core.models import Base


class ToldCustomer(Base):
    """A customer of whom ASO keeps what they were told.

    It starts with their first login, from what is true then.
    """

    __tablename__ = "told_customers"

    customer_id: Mapped[int] = mapped_column(ForeignKey("customers.id"), primary_key=True)
    # The first and the last change that wait to be told. They wait for others, so that they make
    # one mail.
    first_change_at: Mapped[datetime | None] = mapped_column(index=True)
    last_change_at: Mapped[datetime | None]
    # Raised whenever they are told something, so that two servers do not both tell it.
    revision: Mapped[int] = mapped_column(default=0)


class ToldSite(Base):
    """What a customer knows of their pickups and orders at one place."""

    __tablename__ = "told_sites"

    customer_id: Mapped[int] = mapped_column(ForeignKey("customers.id"), primary_key=True)
    pickup_place_id: Mapped[int] = mapped_column(
        ForeignKey("places.id"), primary_key=True, index=True
    )
    # Packed by `memory.py`, since a city's year is a million of them. Null while they know of none.
    visits: Mapped[bytes | None]
    # The last rule date that they know of. Later ones come into sight as time passes, which is no
    # news.
    through: Mapped[date | None]
    # Something happened here since, which may or may not be news.
    is_touched: Mapped[bool] = mapped_column(default=False)
