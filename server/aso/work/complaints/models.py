from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from aso.foundation.core import clock
from aso.foundation.core.columns import OneOf
from aso.foundation.core.models import Entity
from aso.records.customers.models import Work


class ComplaintKind(StrEnum):
    MISSED = "missed"
    BAD = "bad"


class Complaint(Work, Entity):
    __tablename__ = "complaints"

    pickup_id: Mapped[int] = mapped_column(ForeignKey("pickups.id"), index=True)
    kind: Mapped[ComplaintKind] = mapped_column(OneOf(ComplaintKind))
    description: Mapped[str | None]
    created_at: Mapped[datetime] = mapped_column(default=clock.now)
    answer: Mapped[str | None]
    is_resolved: Mapped[bool] = mapped_column(default=False)
    # The order of the free repeat visit.
    service_using_id: Mapped[int | None] = mapped_column(ForeignKey("usings.id"))
