from collections.abc import Sequence
from typing import Any

from sqlalchemy.orm import selectinload

from aso.services.actions import change_service, create_service
from aso.services.models import Service
from aso.services.schemas import ServiceSchema
from aso.web.resource import Resource
from aso.web.schemas import Data


class ServiceApi(Resource[Service]):
    resource_name = "services"
    model = Service
    schema = ServiceSchema
    default_sort = ("name", "ASC")

    def add(self, values: Data) -> Service:
        return create_service(values)

    def change(self, record: Service, values: Data) -> None:
        change_service(self.actor, record, values)

    def loaders(self) -> Sequence[Any]:
        return [selectinload(Service.prices)]
