from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from aso.foundation.core import clock
from aso.foundation.core.models import Entity
from aso.records.accounts.models import User


class BugReport(Entity):
    __tablename__ = "bug_reports"

    description: Mapped[str]
    page: Mapped[str | None]
    is_resolved: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime] = mapped_column(default=clock.now)
    author_id: Mapped[int] = mapped_column(ForeignKey("ab_user.id"))
    author: Mapped[User] = relationship(User)
