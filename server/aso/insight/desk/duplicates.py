"""Customers that a new caller may already be."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import ColumnElement, func, or_, select

from aso.foundation.core.database import db
from aso.foundation.core.text import fold
from aso.records.accounts.models import User
from aso.records.customers.models import Customer, CustomerPlace
from aso.records.customers.phones import digits_of_phone, has_phone
from aso.records.places.models import Place

MOST_SHOWN = 5
_MOST_COMPARED = 500
_LEAST_DIGITS_OF_A_PHONE = 9
_LEGAL_FORMS = {"spol", "sro", "vos", "ing", "mgr", "gmbh"}


class Likeness(StrEnum):
    """The surest first."""

    ICO = "ico"
    PHONE = "phone"
    EMAIL = "email"
    NAME = "name"
    ADDRESS = "address"


@dataclass(frozen=True, kw_only=True)
class Caller:
    name: str | None = None
    ico: str | None = None
    phone: str | None = None
    email: str | None = None
    street: str | None = None
    city: str | None = None


@dataclass(frozen=True)
class Duplicate:
    customer: Customer
    same: list[Likeness]
    # Theirs at the caller's address.
    pickup_place_id: int | None


def likely_duplicates(caller: Caller) -> list[Duplicate]:
    """Deactivated customers count too, since they may have come back."""
    places = _places_at(caller)
    found = {
        Likeness.ICO: _ids_where(Customer.ico == caller.ico) if caller.ico else [],
        Likeness.PHONE: _with_phone(caller.phone or ""),
        Likeness.EMAIL: _with_email(caller.email or ""),
        Likeness.NAME: _with_name(caller.name or ""),
        Likeness.ADDRESS: sorted({*places, *_at_address(Customer, caller)}),
    }
    same = defaultdict(list)
    for likeness, ids in found.items():
        for id in ids:
            same[id].append(likeness)

    # The sort is stable, so of those with as many likenesses the surest stays first.
    duplicates = []
    for id in sorted(same, key=lambda id: -len(same[id])):
        customer = db.session.get_one(Customer, id)
        if customer.merged_into_id is None:
            duplicates.append(Duplicate(customer, same[id], places.get(id)))
        if len(duplicates) == MOST_SHOWN:
            break
    return duplicates


def _ids_where(condition: ColumnElement[bool]) -> Sequence[int]:
    return db.session.scalars(select(Customer.id).where(condition).limit(_MOST_COMPARED)).all()


def _with_phone(phone: str) -> Sequence[int]:
    is_whole = len(digits_of_phone(phone) or "") >= _LEAST_DIGITS_OF_A_PHONE
    return _ids_where(has_phone(phone)) if is_whole else []


def _with_email(email: str) -> Sequence[int]:
    if "@" not in email:
        return []
    of_logins = select(User.customer_id).where(func.lower(User.email) == email.lower())
    return _ids_where((func.lower(Customer.email) == email.lower()) | Customer.id.in_(of_logins))


def _with_name(name: str) -> list[int]:
    """The same words in any order, whatever the accents and the legal form."""
    words = _words_of_name(name)
    if not words:
        return []
    has_each = [Customer.search_name.contains(word, autoescape=True) for word in words]
    named = select(Customer.id, Customer.name).where(*has_each).limit(_MOST_COMPARED)
    return [id for id, other in db.session.execute(named) if _words_of_name(other) == words]


def _words_of_name(name: str) -> set[str]:
    # Single letters are those of "s.r.o." and "a.s.".
    return {word for word in _words(name) if len(word) > 1 or word.isdecimal()} - _LEGAL_FORMS


def _words(text: str | None) -> list[str]:
    return re.findall(r"\w+", fold(text or ""))


def _places_at(caller: Caller) -> dict[int, int]:
    """By customer."""
    links = select(CustomerPlace.customer_id, CustomerPlace.pickup_place_id).where(
        CustomerPlace.pickup_place_id.in_(_at_address(Place, caller)),
        CustomerPlace.pickup_place.has(Place.is_active),
    )
    return dict(db.session.execute(links).all())


def _at_address(model: type[Customer] | type[Place], caller: Caller) -> list[int]:
    """The same house: "Lipová 12" is also "Lipová 845/12". A missing town matches any."""
    street, numbers = _street_and_numbers(caller.street)
    if not numbers:
        return []
    has_each = [model.search_text.contains(word, autoescape=True) for word in street]
    has_a_number = [model.search_text.contains(each, autoescape=True) for each in numbers]
    near = select(model.id, model.street, model.city).where(*has_each, or_(*has_a_number))
    ids = []
    for id, other_address, city in db.session.execute(near.limit(_MOST_COMPARED)):
        other_street, other_numbers = _street_and_numbers(other_address)
        is_same_town = not city or not caller.city or _words(city) == _words(caller.city)
        is_same_house = numbers <= other_numbers or (other_numbers and other_numbers <= numbers)
        if other_street == street and is_same_house and is_same_town:
            ids.append(id)
    return ids


def _street_and_numbers(address: str | None) -> tuple[list[str], set[str]]:
    words = _words(address)
    numbers = {word for word in words if word[0].isdecimal()}
    return [word for word in words if word not in numbers], numbers
