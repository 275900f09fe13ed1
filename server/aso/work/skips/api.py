import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy.orm import selectinload

from aso.foundation.core.actor import Permission
from aso.foundation.web.api import endpoint
from aso.foundation.web.listing import flag, period_filters
from aso.foundation.web.resource import Resource
from aso.foundation.web.schemas import Data
from aso.records.customers.models import WORK_FIELDS
from aso.work.skips import actions, queries, schemas
from aso.work.skips.models import CURRENT, SkipHire, SkipStock


@dataclass(frozen=True)
class OrderedJob:
    pickup_id: int


@dataclass(frozen=True)
class WantedSkip:
    service_id: int
    date: dt.date


class SkipHireApi(Resource[SkipHire]):
    resource_name = "skipHires"
    model = SkipHire
    schema = schemas.SkipHireSchema
    default_sort = ("date", "ASC")
    records_in_a_step = 10
    fixed_fields = WORK_FIELDS
    searched_relations = ("customer", "pickup_place", "service")
    searched_columns = ("skip_number",)
    filters = {
        **period_filters(SkipHire.date),
        "isCurrent": flag(lambda: SkipHire.state.in_(CURRENT)),
    }
    office_filters = {"isStandingTooLong": flag(queries.is_standing_too_long)}

    @endpoint(
        "POST",
        "/<int:id>/jobs",
        takes=schemas.NewJobSchema,
        gives=schemas.OrderedJobSchema,
        status=201,
    )
    def order_job(self, id: int, data: actions.NewJob) -> OrderedJob:
        """Orders an exchange, an emptying or the removal of a skip that has been delivered."""
        return OrderedJob(actions.order_job(self.actor, self.find(id), data))

    @endpoint(
        "GET",
        "/availability",
        takes=schemas.AvailabilityRequestSchema,
        gives=schemas.AvailabilitySchema,
    )
    def availability(self, data: WantedSkip) -> queries.Availability:
        """Whether a skip of that service's size is free on that day. It never stops an order."""
        found = queries.availability(data.service_id, data.date)
        if self.actor.can(Permission.SEE_OFFICE):
            return found
        return queries.Availability(is_free=found.is_free)

    def sorts(self) -> dict[str, Any]:
        sorts = super().sorts()
        if "standingSince" in sorts:
            sorts["standingSince"] = queries.longest_standing_first()
        return sorts

    def implied_fields(self) -> Data:
        return {"customerId": self.actor.customer_id} if self.actor.customer_id else {}

    def add(self, values: Data) -> SkipHire:
        return actions.order_skip(self.actor, actions.NewHire(**values))

    def change(self, record: SkipHire, values: Data) -> None:
        actions.change_hire(self.actor, record, actions.HireChange(**values))

    def remove(self, record: SkipHire) -> None:
        actions.cancel_hire(self.actor, record)

    def loaders(self) -> Sequence[Any]:
        return [*super().loaders(), selectinload(SkipHire.jobs)]


class SkipStockApi(Resource[SkipStock]):
    resource_name = "skipStocks"
    model = SkipStock
    schema = schemas.SkipStockSchema
    default_sort = ("containerLitres", "ASC")
