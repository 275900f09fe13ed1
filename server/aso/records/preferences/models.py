from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from aso.foundation.core.models import Base


class Bookmark(Base):
    __tablename__ = "bookmarks"

    user_id: Mapped[int] = mapped_column(ForeignKey("ab_user.id"), primary_key=True)
    link: Mapped[str] = mapped_column(primary_key=True)
    title: Mapped[str]
