"""Erasing who a customer was. Sums and weights stay, and issued invoices keep their own copy."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, time
from functools import partial
from typing import Any

from sqlalchemy import ColumnElement, Select, Text, cast, delete, func, literal, select, update

from aso.dispatch.board.anonymising import forget_places
from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.core.days import each_day
from aso.foundation.core.events import publish
from aso.foundation.core.models import set_fields, table
from aso.foundation.jobs.computing import computed_apart
from aso.foundation.steps.kinds import accept_prepared, stepped
from aso.foundation.steps.waiting import start_writing_between_changes
from aso.foundation.web.idempotency import StoredAnswer
from aso.insight.privacy.obstacles import require_no_obstacle
from aso.insight.privacy.traces import (
    addresses_of,
    former_link_ids,
    merged_into,
    shared_among,
    unshared_places_of,
)
from aso.money.invoices.delivery import ABOUT_INVOICE
from aso.money.invoices.models import Invoice
from aso.money.payments.bank.privacy import erase_payer
from aso.money.reminders.delivery import ABOUT_REMINDER
from aso.records.accounts.logins import end_logins
from aso.records.accounts.mail import about
from aso.records.accounts.models import User
from aso.records.audit.trail import note_changed
from aso.records.customers.events import CustomerActivationChanged
from aso.records.customers.models import Customer
from aso.records.places.models import Place

# The fields that are emptied.
_OF_CUSTOMER = (
    "street",
    "city",
    "postal_code",
    "external_id",
    "ico",
    "dic",
    "email",
    "phone",
    "note",
    "order_number",
)
_OF_PLACE = ("street", "city", "postal_code", "external_id", "lat", "lon", "access_note")
_OF_USER = ("phone", "password", "invitation_digest", "totp_secret", "recovery_digests")
# By table, the free text on a customer's rows.
_NOTES = {
    "customer_places": ("icp", "contact_phone"),
    "plans": ("note", "external_id"),
    "usings": ("note",),
    "skip_hires": ("note",),
    "pickups": ("note",),
    "charges": ("description", "reason"),
    "payments": ("note",),
    "complaints": ("description", "answer"),
}


@dataclass(frozen=True)
class _Rows:
    """A customer's rows of one table."""

    ids: Sequence[int]
    # Of the whole table, when they were listed.
    last_id: int


@dataclass(frozen=True)
class _Traces:
    place_ids: Sequence[int]
    addresses: set[str]
    # Of the customer's and their logins', when these were found.
    length_of_histories: int


def anonymise(actor: Actor, customer: Customer) -> None:
    """A city has thousands of places and a million pickups, which are listed before it writes."""
    require_no_obstacle(customer)
    listed = computed_apart(partial(_rows_of, customer.id))
    for name, rows in listed.items():
        if erase_notes.is_large(rows.ids):
            erase_notes.prepare(actor, rows.ids, name)
    while True:
        traces = computed_apart(partial(_traces_of, customer.id))
        # An invoice that is half issued has taken its charges, and is still a draft.
        start_writing_between_changes()
        if _length_of_histories(customer.id) == traces.length_of_histories:
            break
        db.session.rollback()

    require_no_obstacle(customer)
    _erase_customer(actor, customer, traces)
    accept_prepared()
    for name, rows in listed.items():
        not_prepared = [] if erase_notes.is_large(rows.ids) else rows.ids
        erase_notes(actor, [*not_prepared, *_ids_since(name, rows.last_id, customer.id)], name)


def _rows_of(customer_id: int) -> dict[str, _Rows]:
    listed = {}
    for name in _NOTES:
        ids = sorted(db.session.scalars(_ids_in(name, customer_id)))
        listed[name] = _Rows(ids, db.session.scalar(select(func.max(table(name).c.id))) or 0)
    return listed


def _ids_since(table_name: str, last_id: int, customer_id: int) -> list[int]:
    # Naming the customer in the query would lead it through all of their rows.
    rows = table(table_name).c
    newer = db.session.execute(select(rows.id, rows.customer_id).where(rows.id > last_id))
    return [id for id, owner_id in newer if owner_id == customer_id]


def _traces_of(customer_id: int) -> _Traces:
    customer = db.session.get_one(Customer, customer_id)
    return _Traces(
        place_ids=[place.id for place in unshared_places_of(customer_id)],
        addresses=addresses_of(customer, _users_of(customer)),
        length_of_histories=_length_of_histories(customer_id),
    )


def _length_of_histories(customer_id: int) -> int:
    """A new place, login or address each make an entry."""
    trail = table("audit_entries").c
    user_ids = db.session.scalars(_ids_in("ab_user", customer_id)).all()
    of_customer = (trail.table_name == "customers") & (trail.record_id == customer_id)
    of_logins = (trail.table_name == "ab_user") & trail.record_id.in_(user_ids)
    return db.session.scalar(select(func.count(trail.id)).where(of_customer | of_logins)) or 0


def _users_of(customer: Customer) -> Sequence[User]:
    return db.session.scalars(select(User).filter_by(customer_id=customer.id)).all()


def _erase_customer(actor: Actor, customer: Customer, traces: _Traces) -> None:
    customer.is_active = False
    publish(CustomerActivationChanged(actor, customer))
    users = _users_of(customer)
    _erase_mail(customer, users, traces.addresses)
    _erase_reminders(customer)
    _erase_people(customer, users)
    erase_payer(customer.id)
    _erase("customer_notes", table("customer_notes").c.customer_id == customer.id)
    drafts = delete(Invoice).where(Invoice.customer_id == customer.id, Invoice.number.is_(None))
    db.session.execute(drafts)
    # The flush enters the old values in the history, which must then go too.
    db.session.flush()
    _erase_histories(customer, users)
    _erase_bookmarks(customer, traces.place_ids)
    note_changed("customers", {customer.id: {"name": (None, customer.name)}})
    for merged in merged_into(customer.id):
        _erase_merged(actor, merged)
    erase_kept_answers(actor, _days_of_kept_answers(), customer.id, traces.place_ids)
    anonymise_places(actor, traces.place_ids, customer.id)


def _erase_merged(actor: Actor, merged: Customer) -> None:
    """It has nothing left but its own record."""
    _erase_mail(merged, [], addresses_of(merged, []))
    _erase_people(merged, [])
    db.session.flush()
    _erase_histories(merged, [])
    _erase_bookmarks(merged, [])
    erase_kept_answers(actor, _days_of_kept_answers(), merged.id, [])


def _erase_mail(customer: Customer, users: Sequence[User], addresses: set[str]) -> None:
    mails = table("mails").c
    invoices = table("invoices")
    of_invoices = select(literal(ABOUT_INVOICE) + cast(invoices.c.id, Text)).where(
        invoices.c.customer_id == customer.id
    )
    _erase("mails", mails.about.in_([about(user) for user in users]) | mails.about.in_(of_invoices))
    # Mail that is filed under nobody, or under a login that they no longer have.
    _erase("mails", mails.recipient.in_(addresses))
    # A refusal quotes the address.
    db.session.execute(update(invoices).filter_by(customer_id=customer.id).values(send_error=None))
    trail = table("audit_entries").c
    of_theirs = (trail.table_name == "invoices") & trail.record_id.in_(
        _ids_in("invoices", customer.id)
    )
    _erase("audit_entries", of_theirs & cast(trail.changes, Text).contains('"send_error"'))


def _erase_reminders(customer: Customer) -> None:
    """Each has its own copy of their name and address."""
    reminders = table("reminders").c
    theirs = reminders.customer_id == customer.id
    filed_under = select(literal(ABOUT_REMINDER) + cast(reminders.id, Text)).where(theirs)
    _erase("mails", table("mails").c.about.in_(filed_under))
    _erase("reminders", theirs)


def _erase_people(customer: Customer, users: Sequence[User]) -> None:
    set_fields(customer, dict.fromkeys(_OF_CUSTOMER))
    customer.name = f"#{customer.id}"
    for user in users:
        set_fields(user, dict.fromkeys(_OF_USER))
        user.name = f"#{user.id}"
        user.email = user.username = f"{user.id}@anonymous.invalid"
        user.is_active = False
    ids = [user.id for user in users]
    end_logins(ids)
    for name in ("calendar_feeds", "bookmarks", "stored_answers"):
        _erase(name, table(name).c.user_id.in_(ids))


@stepped(size=150)
def anonymise_places(_: Actor, place_ids: Sequence[int], customer_id: int) -> None:
    # Another customer may have come to one since.
    ids = set(place_ids) - shared_among(place_ids, customer_id)
    for place in db.session.scalars(select(Place).where(Place.id.in_(ids))).all():
        set_fields(place, dict.fromkeys(_OF_PLACE))
        place.name = f"#{place.id}"
        place.is_active = False
    _erase("address_matches", table("address_matches").c.place_id.in_(ids))
    forget_places(ids)
    db.session.flush()
    _erase_history("places", list(ids))


@stepped(size=1000)
def erase_notes(_: Actor, ids: Sequence[int], table_name: str) -> None:
    """With the rows' history, and a pickup's photos and what its reports say."""
    rows = table(table_name)
    emptied = update(rows).where(rows.c.id.in_(ids)).values(dict.fromkeys(_NOTES[table_name]))
    db.session.execute(emptied.values(version=rows.c.version + 1))
    _erase_history(table_name, ids)
    if table_name == "pickups":
        reports = table("reports")
        theirs = reports.c.pickup_id.in_(ids)
        db.session.execute(update(reports).where(theirs).values(note=None, lat=None, lon=None))
        _erase("photos", table("photos").c.report_id.in_(select(reports.c.id).where(theirs)))
        # They name houses. The pickup keeps how many bins were left.
        exceptions = table("bin_exceptions").c
        at_houses = select(exceptions.id).where(exceptions.pickup_id.in_(ids))
        _erase_history("bin_exceptions", db.session.scalars(at_houses).all())
        _erase("bin_exceptions", exceptions.pickup_id.in_(ids))


def _erase_histories(customer: Customer, users: Sequence[User]) -> None:
    _erase_history("customer_places", former_link_ids(customer.id))
    _erase_history("customers", [customer.id])
    _erase_history("ab_user", [user.id for user in users])


def _erase_history(table_name: str, ids: Sequence[int]) -> None:
    """With what the last import said of these records."""
    for kept_in in ("audit_entries", "imported", "import_traces"):
        entries = table(kept_in).c
        _erase(kept_in, (entries.table_name == table_name) & entries.record_id.in_(ids))


def _erase_bookmarks(customer: Customer, place_ids: Sequence[int]) -> None:
    """Anyone's bookmark of their pages has their name for its title."""
    pages = {f"/customers/{customer.id}"} | {f"/pickupPlaces/{id}" for id in place_ids}
    bookmarks = table("bookmarks").c
    for link in db.session.scalars(select(bookmarks.link)).all():
        path = link.partition("?")[0]
        record_page = "/".join(path.split("/")[:3])
        if record_page in pages:
            _erase("bookmarks", bookmarks.link == link)


def _days_of_kept_answers() -> list[date]:
    first = db.session.scalar(select(func.min(StoredAnswer.created_at)))
    last = db.session.scalar(select(func.max(StoredAnswer.created_at)))
    return list(each_day(clock.day_of(first), clock.day_of(last))) if first and last else []


@stepped(size=2)
def erase_kept_answers(
    _: Actor, days: Sequence[date], customer_id: int, place_ids: Sequence[int]
) -> None:
    """Answers kept for repeated requests name them too, and every report leaves one."""
    answers = table("stored_answers").c
    of_days = answers.created_at.between(
        clock.instant_of(days[0], time.min), clock.instant_of(days[-1], time.max)
    )
    of_customer = cast(answers.body, Text).contains(f'"customerId": {customer_id},')
    has_their_id = answers.body["id"].as_integer().in_(place_ids)
    of_places = answers.path.endswith("/pickupPlaces") & has_their_id
    of_bookmarks = answers.path.endswith("/bookmarks")
    _erase("stored_answers", of_days & (of_customer | of_places | of_bookmarks))


def _ids_in(table_name: str, customer_id: int) -> Select[Any]:
    return select(table(table_name).c.id).where(table(table_name).c.customer_id == customer_id)


def _erase(table_name: str, condition: ColumnElement[bool]) -> None:
    db.session.execute(delete(table(table_name)).where(condition))
