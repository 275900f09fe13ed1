from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from enum import StrEnum

from sqlalchemy import Date, ForeignKey, UniqueConstraint, case, false, type_coerce
from sqlalchemy.orm import Mapped, column_property, declared_attr, mapped_column, relationship

from aso.foundation.core.columns import OneOf, UnitPrice
from aso.foundation.core.models import FRESH_IDS, Addressed, Deactivatable, Entity
from aso.records.places.models import Place
from aso.records.services.models import TODAY_IN_SQL, Service
from aso.records.services.skip_rates import HasSkipRates


class VatTreatment(StrEnum):
    CZECH_VAT = "czechVat"
    REVERSE_CHARGE = "reverseCharge"


class InvoiceDetail(StrEnum):
    PLACE = "place"
    SERVICE = "service"


WORK_FIELDS = ("customer_id", "pickup_place_id", "service_id")


class Customer(Addressed, Deactivatable, Entity):
    __tablename__ = "customers"

    ico: Mapped[str | None]
    dic: Mapped[str | None]
    country: Mapped[str] = mapped_column(default="CZ")
    email: Mapped[str | None]
    phone: Mapped[str | None]
    due_days: Mapped[int | None]
    # Their own, which they want on invoices.
    order_number: Mapped[str | None]
    invoice_detail: Mapped[InvoiceDetail] = mapped_column(
        OneOf(InvoiceDetail), default=InvoiceDetail.PLACE
    )
    # Null until someone says. Only a foreign business is asked.
    vat_treatment: Mapped[VatTreatment | None] = mapped_column(OneOf(VatTreatment))
    note: Mapped[str | None]
    external_id: Mapped[str | None] = mapped_column(unique=True)
    is_reminder_exempt: Mapped[bool] = mapped_column(default=False, server_default=false())
    # Who has all that they had. It is no foreign key, since a backup may restore that row later.
    merged_into_id: Mapped[int | None]
    # Billing keeps these: what they owe, and the first due date of their open invoices.
    balance: Mapped[Decimal] = mapped_column(default=Decimal(0), server_default="0")
    due_since: Mapped[date | None] = mapped_column()
    overdue_since: Mapped[date | None] = column_property(
        type_coerce(case((due_since < TODAY_IN_SQL, due_since)), Date)
    )
    pickup_places: Mapped[list[Place]] = relationship(
        secondary="customer_places",
        secondaryjoin=lambda: (CustomerPlace.pickup_place_id == Place.id) & Place.is_active,
        order_by=Place.name_key,
        viewonly=True,
    )

    def other_search_terms(self) -> Iterable[str | None]:
        return self.ico, self.street, self.city, self.email, self.external_id


class OfCustomer:
    customer_id: Mapped[int] = mapped_column(ForeignKey("customers.id"), index=True)

    @declared_attr
    def customer(cls) -> Mapped[Customer]:
        return relationship(Customer)


class AtPlace:
    pickup_place_id: Mapped[int] = mapped_column(ForeignKey("places.id"), index=True)

    @declared_attr
    def pickup_place(cls) -> Mapped[Place]:
        return relationship(Place)


class OfService:
    service_id: Mapped[int] = mapped_column(ForeignKey("services.id"), index=True)

    @declared_attr
    def service(cls) -> Mapped[Service]:
        return relationship(Service)


class Work(OfCustomer, AtPlace, OfService):
    """A service for a customer at a place: what plans, usings, pickups and charges are about."""


class DatedWork(Work):
    """Work of which there are millions. Its table indexes each of these together with its date."""

    customer_id: Mapped[int] = mapped_column(ForeignKey("customers.id"))
    pickup_place_id: Mapped[int] = mapped_column(ForeignKey("places.id"))
    service_id: Mapped[int] = mapped_column(ForeignKey("services.id"))


class CustomerPlace(OfCustomer, AtPlace, Entity):
    __tablename__ = "customer_places"
    __table_args__ = (UniqueConstraint("customer_id", "pickup_place_id"), FRESH_IDS)

    icp: Mapped[str | None]
    contact_phone: Mapped[str | None]


class Offer(OfCustomer, OfService, HasSkipRates, Entity):
    __tablename__ = "offers"

    # Null on an offer for a skip that has only other rates.
    price: Mapped[Decimal | None] = mapped_column(UnitPrice)
    valid_from: Mapped[date | None]
    valid_to: Mapped[date | None]
    # On an offer that a price rise has split off: the start and the id of the one that was first
    # agreed.
    agreed_from: Mapped[date | None]
    agreed_id: Mapped[int | None]

    @property
    def rank(self) -> tuple[date, int]:
        """Of offers that overlap, the one that starts last applies.

        A rise does not make an offer start later.
        """
        return self.agreed_from or self.valid_from or date.min, self.agreed_id or self.id
