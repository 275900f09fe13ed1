import datetime as dt
from collections.abc import Sequence
from decimal import Decimal
from enum import StrEnum
from typing import Any

from sqlalchemy import column, func, select, table
from sqlalchemy.orm import Mapped, column_property, mapped_column, relationship

from aso.foundation.core import clock
from aso.foundation.core.columns import Exact, OneOf
from aso.foundation.core.models import Entity
from aso.records.customers.models import Work
from aso.records.services.models import Service
from aso.records.services.skip_rates import HasSkipRates
from aso.work.pickups.models import Pickup, SkipAction
from aso.work.skips.jobs import is_open


class HireState(StrEnum):
    ORDERED = "ordered"
    ON_SITE = "onSite"
    # On site, with its removal ordered.
    TO_COLLECT = "toCollect"
    REMOVED = "removed"
    CANCELLED = "cancelled"


STANDING = (HireState.ON_SITE, HireState.TO_COLLECT)
CURRENT = (HireState.ORDERED, *STANDING)


class SkipHire(Work, HasSkipRates, Entity):
    __tablename__ = "skip_hires"

    note: Mapped[str | None]
    # For a haul. Like its other rates, it is null unless it overrides the offer and the list.
    price: Mapped[Decimal | None]
    # What each job is charged for: from the yard and back.
    distance_km: Mapped[Decimal | None]

    # `following.py` derives all of these from the jobs.
    state: Mapped[HireState] = mapped_column(
        OneOf(HireState), default=HireState.ORDERED, index=True
    )
    # The delivery's, planned or done.
    date: Mapped[dt.date]
    delivered_on: Mapped[dt.date | None]
    removed_on: Mapped[dt.date | None]
    # The day of the last finished job, while the skip is on site.
    standing_since: Mapped[dt.date | None]
    # Of the skip that is on site, or was there last.
    skip_number: Mapped[str | None]

    jobs: Mapped[list[Pickup]] = relationship(viewonly=True, order_by=(Pickup.date, Pickup.id))

    @property
    def delivery(self) -> Pickup:
        return next(job for job in self.jobs if job.skip_action == SkipAction.DELIVER)

    @property
    def pickup_id(self) -> int:
        return self.delivery.id

    @property
    def next_job(self) -> Pickup | None:
        return next((job for job in self.jobs if is_open(job)), None)

    @property
    def days_standing(self) -> int | None:
        if self.standing_since is None:
            return None
        return max((clock.today() - self.standing_since).days, 0)

    @property
    def is_standing_too_long(self) -> bool:
        return (self.days_standing or 0) > self.service.standing_days


# Charges belong to a higher wing, so their table is only named here.
_charges = table("charges", column("skip_hire_id"), column("amount", Exact()))
_are_its_own = _charges.c.skip_hire_id == SkipHire.id
# The sum of its charges so far, invoiced or not, and how many of them have no amount yet.
SkipHire.earned = column_property(
    select(func.coalesce(func.sum(_charges.c.amount), 0)).where(_are_its_own).scalar_subquery()
)
SkipHire.unpriced_count = column_property(
    select(func.count()).where(_are_its_own, _charges.c.amount.is_(None)).scalar_subquery()
)


def _hires_of_size(litres: Any, states: Sequence[HireState]) -> Any:
    hires, services = SkipHire.__table__, Service.__table__
    counted = select(func.count()).select_from(hires.join(services))
    of_size = counted.where(services.c.container_litres == litres, hires.c.state.in_(states))
    return column_property(of_size.correlate_except(hires, services).scalar_subquery())


class SkipStock(Entity):
    """How many skips of one size the hauler owns."""

    __tablename__ = "skip_stocks"

    container_litres: Mapped[int] = mapped_column(unique=True)
    owned: Mapped[int]
    on_site: Mapped[int] = _hires_of_size(container_litres, STANDING)
    ordered: Mapped[int] = _hires_of_size(container_litres, [HireState.ORDERED])
