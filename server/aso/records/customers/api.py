from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.problems import conflict, not_found
from aso.foundation.web.api import Own, endpoint
from aso.foundation.web.listing import Condition
from aso.foundation.web.resource import Resource
from aso.foundation.web.schemas import Data
from aso.records.accounts.api import deactivated_user, show_invitation
from aso.records.accounts.models import User
from aso.records.accounts.schemas import UserSchema
from aso.records.customers import actions, schemas
from aso.records.customers.events import CustomerActivationChanged
from aso.records.customers.models import Customer, CustomerPlace
from aso.records.customers.phones import has_phone
from aso.records.customers.queries import find_link
from aso.records.places.models import Place
from aso.records.places.schemas import PlaceSummarySchema


@dataclass(frozen=True, kw_only=True)
class _Extras:
    """What a customer's form sends beside the customer's own fields."""

    # The name and the e-mail of a new login.
    person: dict[str, str] | None
    linked_ids: Sequence[int]
    unlinked_ids: Sequence[int]


def _pop_extras(values: Data) -> _Extras:
    return _Extras(
        person=values.pop("add_user_model", None),
        linked_ids=values.pop("link_place_ids", []),
        unlinked_ids=values.pop("unlink_place_ids", []),
    )


class CustomerApi(Resource[Customer]):
    resource_name = "customers"
    model = Customer
    schema = schemas.CustomerSchema
    activation_event = CustomerActivationChanged
    default_sort = ("customerName", "ASC")

    @endpoint(
        "POST",
        "/addUserToCustomer",
        takes=schemas.NewCustomerUserSchema,
        gives=UserSchema,
        status=201,
    )
    def add_user(self, data: schemas.NewCustomerUser) -> User:
        """Gives the customer another login. The answer carries its invitation."""
        user = actions.add_user_to_customer(self.find(data.customer_id), **data.add_user_model)
        show_invitation(user, user)
        return user

    def matches_words(self, words: str) -> Condition:
        return super().matches_words(words) | has_phone(words)

    def add(self, values: Data) -> Customer:
        extras = _pop_extras(values)
        customer = super().add(values)
        self._apply(customer, extras)
        return customer

    def change(self, record: Customer, values: Data) -> None:
        if record.merged_into_id:
            raise conflict("CUSTOMER_MERGED", "This customer has been merged into another.")
        extras = _pop_extras(values)
        super().change(record, values)
        self._apply(record, extras)

    def check_readable(self, record: Customer) -> None:
        if not record.is_active:
            raise deactivated_user()

    def _apply(self, customer: Customer, extras: _Extras) -> None:
        actions.change_links(self.actor, customer, extras.linked_ids, extras.unlinked_ids)
        if extras.person:
            show_invitation(customer, actions.add_user_to_customer(customer, **extras.person))


class CustomerPlaceApi(Resource[CustomerPlace]):
    resource_name = "customersPickupPlaces"
    model = CustomerPlace
    schema = schemas.CustomerPlaceSchema
    fixed_fields = ("customer_id", "pickup_place_id")
    searched_relations = ("customer", "pickup_place")

    @endpoint("GET", "/pickupPlaces/<int:id>", gives=PlaceSummarySchema, many=True)
    def places(self, id: int) -> Sequence[Place]:
        """The active places of the customer with this id."""
        customer = db.session.scalar(select(Customer).where(Customer.id == id))
        if customer is None:
            raise not_found()
        return customer.pickup_places

    @endpoint("DELETE", takes=schemas.LinkKeySchema, gives=Own)
    def unlink(self, data: schemas.LinkKey) -> CustomerPlace:
        """Takes the two ids in the query or the body, and withdraws the link's future pickups."""
        link = find_link(data.customer_id, data.pickup_place_id)
        if link is None:
            raise not_found()
        link = self.find(link.id)
        self.remove(link)
        return link

    def add(self, values: Data) -> CustomerPlace:
        return actions.link_place(self.actor, actions.NewLink(**values))

    def remove(self, record: CustomerPlace) -> None:
        actions.unlink_place(self.actor, record)
