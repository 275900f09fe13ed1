"""Finding records by their names and other words."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from sqlalchemy import and_, select

from aso.foundation.core.actor import Actor, Permission, Role
from aso.foundation.core.database import db
from aso.foundation.core.text import fold
from aso.foundation.web.listing import Condition
from aso.money.invoices.models import Invoice
from aso.money.invoices.numbering import spellings_of
from aso.records.accounts.models import User
from aso.records.customers.models import Customer, CustomerPlace
from aso.records.customers.phones import digits_of_phone, has_digits, has_phone
from aso.records.places.models import Place
from aso.work.skips.models import CURRENT, SkipHire

PER_GROUP = 4
_LEAST_DIGITS_OF_AN_INVOICE = 3
_PAGES_OF_ROLES = {Role.ADMIN: "administrators", Role.DRIVER: "drivers", Role.CUSTOMER: "logins"}

Found = TypeVar("Found", Customer, Place, User)


class GroupName(StrEnum):
    CUSTOMERS = "customers"
    PLACES = "places"
    PEOPLE = "people"
    SKIPS = "skips"
    INVOICES = "invoices"


@dataclass(frozen=True)
class SearchItem:
    title: str
    detail: str
    link: str


@dataclass(frozen=True)
class SearchGroup:
    group: GroupName
    items: list[SearchItem]


def search(actor: Actor, text: str) -> list[SearchGroup]:
    """Only the groups that have a match."""
    words = fold(text)
    if not words:
        return []
    if actor.can(Permission.SEE_OFFICE):
        groups = [
            _customers(words),
            _invoices(words),
            _skips(words),
            _places(words),
            _people(words),
        ]
    else:
        groups = [_invoices(words), _places(words)]
    return [group for group in groups if group.items]


def _customers(words: str) -> SearchGroup:
    """After those that match by themselves come those who have a place that does."""
    items = {}
    for customer in _matches(Customer, words, or_else=has_phone(words)):
        details = [customer.phone, customer.ico, customer.city]
        items[customer.id] = _item(customer, page="customers", details=details)
    for customer, former in _successors(words):
        items.setdefault(customer.id, _item(customer, page="customers", details=[former.name]))
    at_places = (
        select(Customer, Place)
        .join(CustomerPlace, CustomerPlace.customer_id == Customer.id)
        .join(Place, Place.id == CustomerPlace.pickup_place_id)
        .where(Customer.is_active, Place.id.in_([place.id for place in _matches(Place, words)]))
        .order_by(Customer.name_key, Customer.id)
        .limit(2 * PER_GROUP)
    )
    for customer, place in db.session.execute(at_places):
        details = [place.street or place.name, place.city]
        items.setdefault(customer.id, _item(customer, page="customers", details=details))
    return SearchGroup(GroupName.CUSTOMERS, list(items.values())[:PER_GROUP])


def _successors(words: str) -> list[tuple[Customer, Customer]]:
    """A caller still gives the name or the phone of a record that was merged away."""
    merged = select(Customer).where(
        Customer.merged_into_id.is_not(None), _has_words(Customer, words) | has_phone(words)
    )
    pairs = []
    for former in db.session.scalars(merged.order_by(Customer.id).limit(PER_GROUP)).all():
        kept = db.session.get(Customer, former.merged_into_id)
        if kept and kept.is_active:
            pairs.append((kept, former))
    return pairs


def _invoices(words: str) -> SearchGroup:
    """By a part of the number, or the variable symbol. The latest come first."""
    typed = "".join(words.split())
    if sum(map(str.isdecimal, typed)) < _LEAST_DIGITS_OF_AN_INVOICE:
        return SearchGroup(GroupName.INVOICES, [])
    has_symbol = Invoice.variable_symbol.in_(spellings_of(typed))
    found = (
        select(Invoice.id, Invoice.number, Customer.name)
        .join(Invoice.customer)
        .where(Invoice.number.icontains(typed, autoescape=True) | has_symbol)
        .order_by(Invoice.id.desc())
        .limit(PER_GROUP)
    )
    items = [
        SearchItem(title=number or "", detail=name, link=f"/invoices/{id}/show")
        for id, number, name in db.session.execute(found)
    ]
    return SearchGroup(GroupName.INVOICES, items)


def _places(words: str) -> SearchGroup:
    items = []
    for place in _matches(Place, words):
        items.append(_item(place, page="pickupPlaces", details=[place.street, place.city]))
    return SearchGroup(GroupName.PLACES, items)


def _people(words: str) -> SearchGroup:
    items = []
    digits = digits_of_phone(words)
    for user in _matches(User, words, or_else=has_digits(User.phone, digits) if digits else None):
        items.append(
            _item(user, page=_PAGES_OF_ROLES[Role(user.role)], details=[user.email, user.phone])
        )
    return SearchGroup(GroupName.PEOPLE, items)


def _skips(words: str) -> SearchGroup:
    """Where the skip with that number is. Only a few hundred are out at a time."""
    numbered = select(SkipHire.id, SkipHire.skip_number).where(
        SkipHire.state.in_(CURRENT), SkipHire.skip_number.is_not(None)
    )
    found = [row for row in db.session.execute(numbered) if words in fold(row.skip_number)]
    found.sort(key=lambda row: (len(row.skip_number), row.skip_number))
    items = []
    for id, number in found[:PER_GROUP]:
        hire = db.session.get_one(SkipHire, id)
        detail = f"{hire.pickup_place.name}, {hire.service.name}"
        items.append(SearchItem(title=number or "", detail=detail, link=f"/skipHires/{id}/show"))
    return SearchGroup(GroupName.SKIPS, items)


def _has_words(model: type[Found], words: str) -> Condition:
    return and_(*(model.search_text.contains(word, autoescape=True) for word in words.split()))


def _matches(model: type[Found], words: str, or_else: Condition | None = None) -> list[Found]:
    """Those whose names start with the words come first."""
    matches = _has_words(model, words)
    if or_else is not None:
        matches |= or_else
    starts_with_words = model.search_name.startswith(words, autoescape=True)
    best = (
        select(model)
        .where(model.is_active, matches)
        .order_by(starts_with_words.desc(), model.name_key, model.id)
        .limit(PER_GROUP)
    )
    return list(db.session.scalars(best))


def _item(record: Found, *, page: str, details: list[str | None]) -> SearchItem:
    return SearchItem(
        title=record.name,
        detail=", ".join(filter(None, details)),
        link=f"/{page}/{record.id}/show",
    )
