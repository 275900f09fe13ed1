from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from aso.foundation.core import clock
from aso.foundation.core.columns import OneOf
from aso.foundation.core.models import Entity


class JobStatus(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


class Job(Entity):
    """The truth about a piece of long work. The queue only wakes a worker."""

    __tablename__ = "jobs"

    kind: Mapped[str]
    arguments: Mapped[dict[str, Any]] = mapped_column(JSON)
    author_id: Mapped[int] = mapped_column(ForeignKey("ab_user.id"))
    # The call that started it, such as "invoices.run". Its author must still be allowed that when
    # it runs.
    action: Mapped[str | None]
    status: Mapped[JobStatus] = mapped_column(
        OneOf(JobStatus), default=JobStatus.QUEUED, index=True
    )
    progress: Mapped[float] = mapped_column(default=0)
    attempts: Mapped[int] = mapped_column(default=0)
    # False once it has stored something that cancelling would not take back.
    can_cancel: Mapped[bool] = mapped_column(default=True)
    result: Mapped[Any | None] = mapped_column(JSON(none_as_null=True))
    error: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    seen_at: Mapped[datetime] = mapped_column(default=clock.now)


class Upload(Entity):
    """A file that waits for a job, or that one has made."""

    __tablename__ = "uploads"

    name: Mapped[str]
    # Who uploaded it. A file that a job has made has none, and is read only through that job.
    author_id: Mapped[int | None] = mapped_column(ForeignKey("ab_user.id"))
    content: Mapped[bytes] = mapped_column(deferred=True)
    # A file that a job has made is stored in parts, each in a short transaction.
    next_part_id: Mapped[int | None]
    created_at: Mapped[datetime] = mapped_column(default=clock.now)
