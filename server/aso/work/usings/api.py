from collections.abc import Sequence
from typing import Any

from sqlalchemy.orm import selectinload

from aso.foundation.web.api import endpoint
from aso.foundation.web.exporting import Column
from aso.foundation.web.listing import period_filters
from aso.foundation.web.resource import Resource
from aso.foundation.web.schemas import Data
from aso.records.customers.models import WORK_FIELDS
from aso.work.usings import actions
from aso.work.usings.costs import exported_costs
from aso.work.usings.models import Using
from aso.work.usings.queries import Orderable, orderable_services
from aso.work.usings.schemas import OrderableServiceSchema, ServiceUsingSchema


class UsingApi(Resource[Using]):
    resource_name = "serviceUsings"
    model = Using
    export_columns = {"cost": Column("price", exported_costs)}
    schema = ServiceUsingSchema
    default_sort = ("date", "ASC")
    fixed_fields = WORK_FIELDS
    searched_relations = ("customer", "pickup_place", "service")
    filters = period_filters(Using.date)

    @endpoint("GET", "/orderable", gives=OrderableServiceSchema, many=True)
    def orderable(self) -> list[Orderable]:
        """The services that the calling customer may order, for today or later."""
        assert self.actor.customer_id is not None
        return orderable_services(self.actor.customer_id)

    def implied_fields(self) -> Data:
        return {"customerId": self.actor.customer_id} if self.actor.customer_id else {}

    def add(self, values: Data) -> Using:
        return actions.place_order(self.actor, actions.NewOrder(**values))

    def change(self, record: Using, values: Data) -> None:
        actions.change_order(self.actor, record, actions.OrderChange(**values))

    def remove(self, record: Using) -> None:
        actions.cancel_order(self.actor, record)

    def loaders(self) -> Sequence[Any]:
        return [*super().loaders(), selectinload(Using.pickup)]
