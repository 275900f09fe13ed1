from collections.abc import Sequence
from datetime import date
from typing import Any

from sqlalchemy.orm import selectinload

from aso.foundation.web.api import Own, endpoint
from aso.foundation.web.listing import Condition
from aso.foundation.web.resource import Resource, require_version
from aso.foundation.web.schemas import Data
from aso.records.services import actions
from aso.records.services.agreements import is_on_offer_to
from aso.records.services.events import ServiceActivationChanged
from aso.records.services.export import SERVICE_COLUMNS
from aso.records.services.models import Service
from aso.records.services.schemas import ServiceSchema, ServiceTermsChangeSchema, TermsChangeRequest


class ServiceApi(Resource[Service]):
    resource_name = "services"
    model = Service
    schema = ServiceSchema
    activation_event = ServiceActivationChanged
    default_sort = ("name", "ASC")
    export_columns = SERVICE_COLUMNS

    @endpoint("PUT", "/<int:id>/terms/<day>", takes=ServiceTermsChangeSchema, gives=Own)
    def edit_change(self, id: int, day: date, data: TermsChangeRequest) -> Service:
        """Edits the change of terms that starts on that day. `effectiveFrom` moves it."""
        service = self.find(id)
        require_version(service, data.version)
        actions.edit_change(service, day, data)
        return self._settled(service)

    @endpoint("DELETE", "/<int:id>/terms/<day>", gives=Own)
    def drop_change(self, id: int, day: date) -> Service:
        """Drops the change of terms that starts on that day."""
        service = self.find(id)
        actions.drop_change(service, day)
        return self._settled(service)

    def add(self, values: Data) -> Service:
        return actions.create_service(_fields_of(values))

    def change(self, record: Service, values: Data) -> None:
        actions.change_service(self.actor, record, _fields_of(values))

    def default_conditions(self, asked: Data) -> Sequence[Condition]:
        """A customer's list also leaves out what they can no longer order."""
        conditions = list(super().default_conditions(asked))
        if self.actor.customer_id and "id" not in asked:
            conditions.append(is_on_offer_to(self.actor.customer_id))
        return conditions

    def loaders(self) -> Sequence[Any]:
        return [selectinload(Service.prices), selectinload(Service.terms)]


def _fields_of(values: Data) -> actions.ServiceFields:
    if "prices" in values:
        values = values | {"prices": [actions.DatedPrice(**entry) for entry in values["prices"]]}
    return actions.ServiceFields(**values)
