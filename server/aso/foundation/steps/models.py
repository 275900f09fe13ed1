from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.columns import OneOf
from aso.foundation.core.documents import JsonOf
from aso.foundation.core.models import FRESH_IDS, Base


class SeriesState(StrEnum):
    # Its steps are still being stored. If that never ends, none of them is taken.
    PREPARED = "prepared"
    OPEN = "open"
    ENDED = "ended"


class StepState(StrEnum):
    WAITING = "waiting"
    DONE = "done"
    # By a fault of ASO's own. It keeps its item, and each start of the worker tries it again.
    FAILED = "failed"


class Series(Base):
    """One function's work on many items. A large change is all the series that share its key."""

    __tablename__ = "step_series"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    change_key: Mapped[str] = mapped_column(index=True)
    # The call that started the change, such as "servicePlans.bulk".
    action: Mapped[str | None]
    actor: Mapped[Actor] = mapped_column(JsonOf(Actor))
    kind: Mapped[str]
    details: Mapped[dict[str, Any]] = mapped_column(JsonOf(dict), deferred=True)
    # The series of one queue run one after another, in the order in which they were accepted.
    queue: Mapped[str | None]
    state: Mapped[SeriesState] = mapped_column(OneOf(SeriesState), index=True)
    step_count: Mapped[int]
    done_count: Mapped[int] = mapped_column(default=0)
    created_at: Mapped[datetime] = mapped_column(default=clock.now)


class Step(Base):
    __tablename__ = "steps"
    __table_args__ = (Index(None, "series_id", "state", "position"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    series_id: Mapped[int] = mapped_column(ForeignKey("step_series.id"))
    # Of its first item in the series.
    position: Mapped[int]
    state: Mapped[StepState] = mapped_column(OneOf(StepState), default=StepState.WAITING)
    items: Mapped[list[Any]] = mapped_column(JsonOf(list))
    # Its part of the call's answer.
    answer: Mapped[dict[str, Any] | None] = mapped_column(JsonOf(dict))
