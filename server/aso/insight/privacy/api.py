import json
import tempfile
from collections.abc import Iterator
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from flask import Response, send_file
from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.collection import Collection
from aso.insight.privacy.anonymising import anonymise
from aso.insight.privacy.traces import history_of, places_of
from aso.money.charges.api import ChargeApi
from aso.money.invoices.api import InvoiceApi
from aso.records.accounts.api import UserApi
from aso.records.customers.api import CustomerApi, CustomerPlaceApi, OfferApi
from aso.records.customers.models import Customer
from aso.records.customers.schemas import CustomerSchema
from aso.records.places.api import PlaceApi
from aso.work.complaints.api import ComplaintApi
from aso.work.pickups.api import PickupApi
from aso.work.pickups.models import Photo, Pickup, Report
from aso.work.pickups.schemas import HistoryEntrySchema
from aso.work.plans.api import PlanApi
from aso.work.usings.api import UsingApi

_OF_CUSTOMERS: tuple[type[Collection[Any]], ...] = (
    *(
        UserApi,
        CustomerPlaceApi,
        OfferApi,
        PlanApi,
        UsingApi,
        PickupApi,
        ChargeApi,
        InvoiceApi,
        ComplaintApi,
    ),
)


class PrivacyApi(Api):
    resource_name = "privacy"
    route_base = "/api/customers"

    @endpoint("GET", "/<int:id>/personalData")
    def export(self, id: int) -> Response:
        """A zip of the customer's records: a file of JSON lines for each resource, and the photos."""
        customer = CustomerApi().find(id)
        file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
        with ZipFile(file, "w", ZIP_DEFLATED) as archive:
            for name, records in _records_of(customer):
                with archive.open(f"{name}.jsonl", "w", force_zip64=True) as lines:
                    lines.writelines(
                        json.dumps(record, ensure_ascii=False).encode() + b"\n"
                        for record in records
                    )
            photos = (
                select(Photo.id, Photo.content)
                .join(Report)
                .join(Pickup)
                .where(Pickup.customer_id == id)
            )
            for photo_id, content in db.session.execute(photos.execution_options(yield_per=10)):
                archive.writestr(f"photos/{photo_id}.jpg", content)
        file.seek(0)
        return send_file(file, as_attachment=True, download_name=f"customer-{id}.zip")

    @endpoint("POST", "/<int:id>/anonymise", gives=CustomerSchema)
    def anonymise(self, id: int) -> Customer:
        """It cannot be undone. Issued invoices stay whole."""
        customer = CustomerApi().find(id)
        anonymise(self.actor, customer)
        return customer


def _records_of(customer: Customer) -> Iterator[tuple[str, Iterator[Any]]]:
    yield "customers", iter([CustomerSchema().dump(customer)])
    yield "pickupPlaces", map(PlaceApi().visible_schema().dump, places_of(customer.id))
    yield (
        "history",
        (
            {"at": entry.at.isoformat(), "changes": entry.changes}
            for entry in history_of(customer.id)
        ),
    )
    for api in (kind() for kind in _OF_CUSTOMERS):
        theirs = (
            select(api.model).where(api.model.customer_id == customer.id).options(*api.loaders())
        )
        yield (
            api.resource_name,
            map(
                api.visible_schema().dump,
                db.session.scalars(theirs.execution_options(yield_per=1000)),
            ),
        )
    reports = (
        select(Report)
        .join(Pickup)
        .where(Pickup.customer_id == customer.id)
        .execution_options(yield_per=1000)
    )
    entry = HistoryEntrySchema(exclude=["author"])
    yield (
        "reports",
        (
            entry.dump(report) | {"pickupId": report.pickup_id}
            for report in db.session.scalars(reports)
        ),
    )
