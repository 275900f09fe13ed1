"""Finding records by their names and other words."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from sqlalchemy import select

from aso.foundation.core.actor import Actor, Permission, Role
from aso.foundation.core.database import db
from aso.foundation.core.text import fold
from aso.records.accounts.models import User
from aso.records.customers.models import Customer
from aso.records.places.models import Place
from aso.work.skips.models import CURRENT, SkipHire

PER_GROUP = 4
_PAGES_OF_ROLES = {Role.ADMIN: "administrators", Role.DRIVER: "drivers", Role.CUSTOMER: "logins"}

Found = TypeVar("Found", Customer, Place, User)


class GroupName(StrEnum):
    CUSTOMERS = "customers"
    PLACES = "places"
    PEOPLE = "people"
    SKIPS = "skips"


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
        groups = [_customers(words), _places(words), _people(words), _skips(words)]
    else:
        groups = [_places(words)]
    return [group for group in groups if group.items]


def _customers(words: str) -> SearchGroup:
    items = []
    for customer in _matches(Customer, words):
        items.append(_item(customer, page="customers", details=[customer.ico, customer.city]))
    return SearchGroup(GroupName.CUSTOMERS, items)


def _places(words: str) -> SearchGroup:
    items = []
    for place in _matches(Place, words):
        items.append(_item(place, page="pickupPlaces", details=[place.street, place.city]))
    return SearchGroup(GroupName.PLACES, items)


def _people(words: str) -> SearchGroup:
    items = []
    for user in _matches(User, words):
        items.append(_item(user, page=_PAGES_OF_ROLES[Role(user.role)], details=[user.email]))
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


def _matches(model: type[Found], words: str) -> list[Found]:
    """Those whose names start with the words come first."""
    has_each_word = [model.search_text.contains(word, autoescape=True) for word in words.split()]
    starts_with_words = model.search_name.startswith(words, autoescape=True)
    best = (
        select(model)
        .where(model.is_active, *has_each_word)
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
