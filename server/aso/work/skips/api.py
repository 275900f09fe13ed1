from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy.orm import selectinload

from aso.foundation.web.api import endpoint
from aso.foundation.web.listing import flag, period_filters
from aso.foundation.web.resource import Resource
from aso.foundation.web.schemas import Data
from aso.records.customers.models import WORK_FIELDS
from aso.work.skips import actions, schemas
from aso.work.skips.models import STANDING, HireState, SkipHire, SkipStock


@dataclass(frozen=True)
class OrderedJob:
    pickup_id: int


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
        "isCurrent": flag(lambda: SkipHire.state.in_([HireState.ORDERED, *STANDING])),
    }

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
