"""All that is stored about a customer, for them to take away."""

import json
from collections.abc import Iterable, Iterator
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.jobs.file_making import file_kind
from aso.foundation.web.collection import Collection
from aso.insight.privacy.traces import history_of, merged_into, places_of
from aso.money.charges.api import ChargeApi
from aso.money.invoices.api import InvoiceApi
from aso.money.payments.api import PaymentApi
from aso.money.payments.bank.privacy import bank_items_of
from aso.money.payments.bank.schemas import BankItemSchema
from aso.money.reminders.api import ReminderApi
from aso.records.accounts.api import UserApi
from aso.records.customers.api import CustomerApi, CustomerPlaceApi
from aso.records.customers.models import Customer
from aso.records.customers.offer_api import OfferApi
from aso.records.customers.schemas import CustomerSchema
from aso.records.notes.api import CustomerNoteSchema
from aso.records.notes.models import CustomerNote
from aso.records.places.api import PlaceApi
from aso.records.villages.api import CustomerFeeApi, PopulationApi
from aso.work.complaints.api import ComplaintApi
from aso.work.pickups.api import PickupApi
from aso.work.pickups.bin_exception_api import BinExceptionApi
from aso.work.pickups.models import Photo, Pickup, Report
from aso.work.pickups.schemas import HistoryEntrySchema
from aso.work.plans.api import PlanApi
from aso.work.skips.api import SkipHireApi
from aso.work.usings.api import UsingApi

# The resources whose records each belong to one customer.
_OF_CUSTOMERS: tuple[type[Collection[Any]], ...] = (
    UserApi,
    CustomerPlaceApi,
    OfferApi,
    PopulationApi,
    CustomerFeeApi,
    PlanApi,
    UsingApi,
    SkipHireApi,
    PickupApi,
    BinExceptionApi,
    ChargeApi,
    InvoiceApi,
    PaymentApi,
    ReminderApi,
    ComplaintApi,
)


@file_kind
def write_personal_data(file: IO[bytes], customer_id: int) -> None:
    """A zip with a file of JSON lines for each resource, as the API shows it, and the photos."""
    customer = CustomerApi().find(customer_id)
    places = map(PlaceApi().visible_schema().dump, places_of(customer.id))
    records = [customer, *merged_into(customer.id)]
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        _write_lines(archive, "customers", map(CustomerSchema().dump, records))
        _write_lines(archive, "pickupPlaces", places)
        _write_lines(archive, "history", _history(customer))
        for api_class in _OF_CUSTOMERS:
            _write_lines(archive, api_class.resource_name, _records(api_class(), customer))
        _write_lines(archive, "bankItems", map(BankItemSchema().dump, bank_items_of(customer.id)))
        _write_lines(archive, "reports", _reports(customer))
        _write_photos(archive, customer)
        _write_notes(archive, customer)


def _history(customer: Customer) -> Iterator[object]:
    for entry in history_of(customer.id):
        yield {"at": entry.at.isoformat(), "changes": entry.changes}


def _records(api: Collection[Any], customer: Customer) -> Iterator[object]:
    schema = api.visible_schema()
    theirs = select(api.model).where(api.model.customer_id == customer.id).options(*api.loaders())
    for record in db.session.scalars(theirs.execution_options(yield_per=1000)):
        yield schema.dump(record)


def _reports(customer: Customer) -> Iterator[object]:
    # Who reported is the driver's personal data, and not the customer's.
    schema = HistoryEntrySchema(exclude=["author"])
    theirs = select(Report).join(Pickup).where(Pickup.customer_id == customer.id)
    for report in db.session.scalars(theirs.execution_options(yield_per=1000)):
        yield schema.dump(report) | {"pickupId": report.pickup_id}


def _write_lines(archive: ZipFile, name: str, records: Iterable[object]) -> None:
    with archive.open(f"{name}.jsonl", "w", force_zip64=True) as lines:
        for record in records:
            lines.write(json.dumps(record, ensure_ascii=False).encode() + b"\n")


def _write_photos(archive: ZipFile, customer: Customer) -> None:
    photos = (
        select(Photo.id, Photo.content)
        .join(Report)
        .join(Pickup)
        .where(Pickup.customer_id == customer.id)
    )
    for id, content in db.session.execute(photos.execution_options(yield_per=10)):
        archive.writestr(f"photos/{id}.jpg", content)


def _write_notes(archive: ZipFile, customer: Customer) -> None:
    theirs = select(CustomerNote).filter_by(customer_id=customer.id).order_by(CustomerNote.id)
    # Who wrote a note is the clerk's personal data.
    schema = CustomerNoteSchema(exclude=["author"])
    _write_lines(archive, "notes", map(schema.dump, db.session.scalars(theirs)))
    files = theirs.with_only_columns(CustomerNote.id, CustomerNote.file_name, CustomerNote.content)
    for id, name, content in db.session.execute(files.execution_options(yield_per=2)):
        if content is not None:
            archive.writestr(f"files/{id} {name}", content)
