from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import select

from aso.foundation.core.actor import Actor, Role
from aso.foundation.core.database import db
from aso.foundation.core.events import gathering, publish
from aso.foundation.core.models import set_fields
from aso.foundation.core.partial import UNSET, Maybe, given
from aso.foundation.core.problems import Problem, invalid, invalid_fields
from aso.records.accounts.actions import NewUser, create_user
from aso.records.accounts.logins import end_logins
from aso.records.accounts.models import User
from aso.records.customers.events import CustomerActivationChanged, PlaceLinkChanged
from aso.records.customers.models import Customer, CustomerPlace
from aso.records.customers.queries import find_link
from aso.records.places.events import PlaceAdded


@dataclass(frozen=True, kw_only=True)
class NewLink:
    customer_id: int
    pickup_place_id: int
    icp: Maybe[str | None] = UNSET
    contact_phone: Maybe[str | None] = UNSET


def add_user_to_customer(customer: Customer, *, name: str, email: str) -> User:
    db.session.flush()
    if not customer.is_active:
        raise invalid("addUserModel", "inactive")
    try:
        return create_user(
            NewUser(name=name, email=email, role=Role.CUSTOMER, customer_id=customer.id)
        )
    except Problem as problem:
        # The customer has an `email` of its own, which is not at fault.
        errors = {f"addUserModel.{field}": key for field, key in (problem.errors or {}).items()}
        raise invalid_fields(errors | {"addUserModel": next(iter(errors.values()))}) from problem


def link_place(actor: Actor, new: NewLink) -> CustomerPlace:
    """Linking them again changes the link that they have."""
    link = find_link(new.customer_id, new.pickup_place_id) or CustomerPlace()
    set_fields(link, given(new))
    db.session.add(link)
    publish(PlaceLinkChanged(actor, link))
    return link


def unlink_place(actor: Actor, link: CustomerPlace) -> None:
    db.session.delete(link)
    publish(PlaceLinkChanged(actor, link))


def change_links(
    actor: Actor, customer: Customer, linked: Collection[int], unlinked: Collection[int]
) -> None:
    """A link that a colleague has made or removed meanwhile is no fault."""
    if not linked and not unlinked:
        return
    db.session.flush()
    of_customer = select(CustomerPlace).where(CustomerPlace.customer_id == customer.id)
    stored = {link.pickup_place_id: link for link in db.session.scalars(of_customer)}
    with gathering():
        for place_id in sorted(set(linked) - stored.keys()):
            link = CustomerPlace(customer_id=customer.id, pickup_place_id=place_id)
            db.session.add(link)
            publish(PlaceLinkChanged(actor, link))
        for place_id in sorted(stored.keys() & set(unlinked)):
            unlink_place(actor, stored[place_id])


def link_new_place(event: PlaceAdded) -> None:
    link_place(event.actor, NewLink(customer_id=event.customer_id, pickup_place_id=event.place.id))


def suspend_logins(event: CustomerActivationChanged) -> None:
    users = db.session.scalars(select(User).where(User.customer_id == event.record.id)).all()
    for user in users:
        user.is_suspended = not event.record.is_active
    end_logins([user.id for user in users if user.is_suspended])
