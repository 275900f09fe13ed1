from typing import Any

from marshmallow import fields
from sqlalchemy import select

from aso.foundation.core.actor import Permission, Role
from aso.foundation.core.database import db
from aso.foundation.core.text import fold
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.fields import Choice, Text
from aso.foundation.web.schemas import Data, Schema, shown
from aso.records.accounts.models import User
from aso.records.customers.models import Customer
from aso.records.places.models import Place

PER_GROUP = 4
_PAGES_OF_ROLES = {Role.ADMIN: "administrators", Role.DRIVER: "drivers", Role.CUSTOMER: "logins"}


class SearchRequestSchema(Schema):
    q = Text(load_default=None)


class SearchItemSchema(Schema):
    title = fields.String()
    detail = fields.String()
    link = fields.String()


class SearchGroupSchema(Schema):
    group = Choice(["customers", "places", "people"])
    items = shown(SearchItemSchema, many=True)


class SearchApi(Api):
    resource_name = "search"

    @endpoint("GET", takes=SearchRequestSchema, gives=SearchGroupSchema, many=True)
    def read(self, data: Data) -> list[Data]:
        """At most four active records a group, of those that the caller may see."""
        words = fold(data["q"] or "")
        groups = {
            "places": [_item(p, "pickupPlaces", p.street, p.city) for p in _matches(Place, words)]
        }
        if self.actor.can(Permission.SEE_OFFICE):
            customers = [
                _item(customer, "customers", customer.ico, customer.city)
                for customer in _matches(Customer, words)
            ]
            people = [
                _item(user, _PAGES_OF_ROLES[user.role], user.email)
                for user in _matches(User, words)
            ]
            groups = {"customers": customers, **groups, "people": people}
        return [{"group": group, "items": items} for group, items in groups.items() if items]


def _matches(model: Any, words: str) -> list[Any]:
    if not words:
        return []
    has_all = [model.search_text.contains(word, autoescape=True) for word in words.split()]
    best_first = (
        model.search_name.startswith(words, autoescape=True).desc(),
        model.name_key,
        model.id,
    )
    return list(
        db.session.scalars(
            select(model).where(model.is_active, *has_all).order_by(*best_first).limit(PER_GROUP)
        )
    )


def _item(record: Any, page: str, *details: str | None) -> Data:
    return {
        "title": record.name,
        "detail": ", ".join(filter(None, details)),
        "link": f"/{page}/{record.id}/show",
    }
