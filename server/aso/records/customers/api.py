from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from sqlalchemy import func, select

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.events import publish
from aso.foundation.core.problems import invalid, not_found
from aso.foundation.web.api import Own, endpoint
from aso.foundation.web.exporting import Wording, by_record, value_of
from aso.foundation.web.references import require_unique
from aso.foundation.web.resource import Resource
from aso.foundation.web.schemas import Data, require_order
from aso.foundation.web.spreadsheets import Cell
from aso.records.accounts.api import deactivated_user, show_invitation
from aso.records.accounts.models import User
from aso.records.accounts.schemas import UserSchema
from aso.records.customers import actions, offers, schemas
from aso.records.customers.events import CustomerActivationChanged
from aso.records.customers.models import Customer, CustomerPlace, Offer
from aso.records.customers.queries import find_link
from aso.records.places.models import Place
from aso.records.places.schemas import PlaceSummarySchema
from aso.records.services.events import PriceChanged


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
    def add_user(self, data: Data) -> User:
        """Gives the customer another login. The answer carries its invitation."""
        user = actions.add_user_to_customer(self.find(data["customer_id"]), data["add_user_model"])
        show_invitation(user, user)
        return user

    def add(self, values: Data) -> Customer:
        person = values.pop("add_user_model", None)
        linked, unlinked = values.pop("link_place_ids", []), values.pop("unlink_place_ids", [])
        customer = super().add(values)
        actions.change_links(self.actor, customer, linked, unlinked)
        if person:
            show_invitation(customer, actions.add_user_to_customer(customer, person))
        return customer

    def change(self, record: Customer, values: Data) -> None:
        person = values.pop("add_user_model", None)
        linked, unlinked = values.pop("link_place_ids", []), values.pop("unlink_place_ids", [])
        super().change(record, values)
        actions.change_links(self.actor, record, linked, unlinked)
        if person:
            show_invitation(record, actions.add_user_to_customer(record, person))

    def check(self, record: Customer) -> None:
        require_unique(record, "external_id")

    def check_readable(self, record: Customer) -> None:
        if not record.is_active:
            raise deactivated_user()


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
    def unlink(self, data: Data) -> CustomerPlace:
        """Takes the two ids in the query or the body, and withdraws the link's future pickups."""
        link = find_link(**data)
        if link is None:
            raise not_found()
        link = self.find(link.id)
        self.remove(link)
        return link

    def add(self, values: Data) -> CustomerPlace:
        return actions.link_place(self.actor, values)

    def remove(self, record: CustomerPlace) -> None:
        actions.unlink_place(self.actor, record)


def _standing(offer: object, wording: Wording) -> Cell:
    today = clock.today()
    if (value_of(offer, "valid_to") or today) < today:
        return wording.cell("standing", "expired")
    return wording.cell(
        "standing", "scheduled" if (value_of(offer, "valid_from") or today) > today else "inForce"
    )


class OfferApi(Resource[Offer]):
    resource_name = "offers"
    model = Offer
    schema = schemas.OfferSchema
    searched_relations = ("customer", "service")
    export_columns = {"standing": by_record("validTo", _standing)}

    def add(self, values: Data) -> Offer:
        values.pop("effective_from", None)
        offer = super().add(values)
        publish(_reach_of(offer))
        return offer

    def change(self, record: Offer, values: Data) -> None:
        since = values.pop("effective_from", None)
        new_price = values.pop("price", record.price)
        reach_before, earlier = _reach_of(record), offers.part_before(record)
        with db.session.no_autoflush:
            super().change(record, values)
            _set_price(record, new_price, since)
        if earlier:
            offers.follow_start(earlier, record)
        for event in {reach_before, _reach_of(record)}:
            publish(event)

    def change_many(self, records: Sequence[Offer], values: Data) -> None:
        # A selection may hold offers that have run out, which a new price has no days of.
        since = values.get("effective_from") or date.min
        super().change_many(
            [offer for offer in records if since <= (offer.valid_to or date.max)], values
        )

    def _update(self, record: Offer, body: Data) -> Offer:
        """Answers with the offer that has the new price, which is a new one if the edit split this
        one.
        """
        newest_before = db.session.scalar(select(func.max(Offer.id)))
        offer = super()._update(record, body)
        continuation = db.session.scalar(select(Offer).where(Offer.id > newest_before))
        return continuation or offer

    def remove(self, record: Offer) -> None:
        offers.drop_rise(record)
        super().remove(record)
        publish(_reach_of(record))

    def check(self, record: Offer) -> None:
        require_order(record, "valid_from", "valid_to")


def _set_price(offer: Offer, price: Decimal, since: date | None) -> None:
    if since is None or since <= (offer.valid_from or date.min):
        offer.price = price
    elif price != offer.price:
        if since > (offer.valid_to or date.max):
            raise invalid("effectiveFrom", "afterValidity")
        offers.continue_offer(offer, since, price)


def _reach_of(offer: Offer) -> PriceChanged:
    return PriceChanged(offer.service_id, offer.customer_id, since=offer.valid_from)
