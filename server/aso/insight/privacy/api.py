from flask import Response

from aso.foundation.core.problems import conflict
from aso.foundation.jobs.file_making import download
from aso.foundation.web.api import Api, endpoint
from aso.insight.privacy.anonymising import anonymise
from aso.insight.privacy.personal_data import write_personal_data
from aso.records.customers.api import CustomerApi
from aso.records.customers.models import Customer
from aso.records.customers.schemas import CustomerSchema


class PrivacyApi(Api):
    resource_name = "privacy"
    route_base = "/api/customers"

    @endpoint("GET", "/<int:id>/personalData")
    def export(self, id: int) -> Response:
        """A zip of the customer's records: JSON lines for each resource, and the photos."""
        CustomerApi().find(id)
        return download(write_personal_data, id, f"customer-{id}.zip")

    @endpoint("POST", "/<int:id>/anonymise", gives=CustomerSchema, slow=True)
    def anonymise(self, id: int) -> Customer:
        """It cannot be undone. Issued invoices stay whole."""
        customer = CustomerApi().find(id)
        if customer.merged_into_id:
            raise conflict("CUSTOMER_MERGED", "Anonymise the customer who has their data now.")
        anonymise(self.actor, customer)
        return customer
