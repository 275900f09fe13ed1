from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import Any

from sqlalchemy import Date, ForeignKey, ScalarSelect, bindparam, select
from sqlalchemy.orm import Mapped, column_property, mapped_column, relationship

from aso.foundation.core import clock
from aso.foundation.core.columns import OneOf, UnitPrice
from aso.foundation.core.dated import Timeline
from aso.foundation.core.models import Base, Deactivatable, Entity, Named
from aso.records.services.skip_rates import SKIP_RATES, HasSkipRates


class BillBy(StrEnum):
    QUANTITY = "quantity"
    WEIGHT = "weight"


class WeightFrom(StrEnum):
    DRIVER = "driver"
    TICKET = "ticket"


USUAL_TERMS = {
    "bill_by": BillBy.QUANTITY,
    "weight_from": WeightFrom.DRIVER,
    "vat_rate": Decimal(21),
    "express_surcharge": None,
    "waste_code": None,
    **dict.fromkeys(SKIP_RATES),
}
TERM_FIELDS = tuple(USUAL_TERMS)
# For a column that SQL works out. The clock is asked anew for each query.
TODAY_IN_SQL = bindparam("today", callable_=clock.today, type_=Date, unique=True)


class ListPrice(Base):
    __tablename__ = "list_prices"

    id: Mapped[int] = mapped_column(primary_key=True)
    service_id: Mapped[int] = mapped_column(ForeignKey("services.id"), index=True)
    valid_from: Mapped[date]
    price: Mapped[Decimal] = mapped_column(UnitPrice)


class ServiceTerms(HasSkipRates, Base):
    """What decides a service's money and records from a date on.

    A row is replaced, never edited.
    """

    __tablename__ = "service_terms"

    id: Mapped[int] = mapped_column(primary_key=True)
    service_id: Mapped[int] = mapped_column(ForeignKey("services.id"), index=True)
    # Null on the first terms, which reach back without limit.
    effective_from: Mapped[date | None]
    bill_by: Mapped[BillBy] = mapped_column(OneOf(BillBy))
    # It counts only for a service that is billed by weight.
    weight_from: Mapped[WeightFrom] = mapped_column(OneOf(WeightFrom), server_default="driver")
    vat_rate: Mapped[Decimal]
    express_surcharge: Mapped[Decimal | None]
    waste_code: Mapped[str | None]

    @property
    def start(self) -> date:
        return self.effective_from or date.min

    @property
    def is_by_ticket(self) -> bool:
        return self.bill_by == BillBy.WEIGHT and self.weight_from == WeightFrom.TICKET

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in TERM_FIELDS}


def term_on(name: str, service_id: Any, day: Any) -> ScalarSelect[Any]:
    """One of a service's terms on a day, in SQL.

    It reads a bare table, which no caller's scope narrows.
    """
    terms = ServiceTerms.__table__.alias()
    has_started = terms.c.effective_from.is_(None) | (terms.c.effective_from <= day)
    started = select(terms.c[name]).where(terms.c.service_id == service_id, has_started)
    latest = started.order_by(terms.c.effective_from.desc().nulls_last()).limit(1)
    return latest.correlate_except(terms).scalar_subquery()


def _todays(name: str, service_id: Any) -> Any:
    return column_property(term_on(name, service_id, TODAY_IN_SQL))


class Service(Named, Deactivatable, Entity):
    __tablename__ = "services"

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)
    unit: Mapped[str | None]
    # Why it is free of VAT, for the lines of an invoice whose rate is 0.
    vat_exemption: Mapped[str | None]
    # The accountant's, for the Pohoda file.
    posting_code: Mapped[str | None]
    cost_centre: Mapped[str | None]
    container_litres: Mapped[int | None]
    typical_kg: Mapped[Decimal | None]
    minutes: Mapped[Decimal | None]
    needs_pickup: Mapped[bool] = mapped_column(default=True)
    is_orderable: Mapped[bool] = mapped_column(default=True)
    # A skip is hired, and not planned or ordered by the lift. Its size is `container_litres`.
    is_skip: Mapped[bool] = mapped_column(default=False)
    # A skip that waits longer than this for its next job stands too long.
    standing_days: Mapped[int] = mapped_column(default=14)
    prices: Mapped[list[ListPrice]] = relationship(
        order_by=ListPrice.valid_from, cascade="all, delete-orphan"
    )
    terms: Mapped[list[ServiceTerms]] = relationship(
        order_by=ServiceTerms.effective_from.asc().nulls_first(), cascade="all, delete-orphan"
    )

    # Today's terms, for showing. They cannot be written, and dated work takes `terms_on` or
    # `term_on` instead.
    bill_by: Mapped[BillBy] = _todays("bill_by", id)
    weight_from: Mapped[WeightFrom] = _todays("weight_from", id)
    vat_rate: Mapped[Decimal] = _todays("vat_rate", id)
    express_surcharge: Mapped[Decimal | None] = _todays("express_surcharge", id)
    waste_code: Mapped[str | None] = _todays("waste_code", id)
    delivery_price: Mapped[Decimal | None] = _todays("delivery_price", id)
    price_per_km: Mapped[Decimal | None] = _todays("price_per_km", id)
    price_per_tonne: Mapped[Decimal | None] = _todays("price_per_tonne", id)
    included_kg: Mapped[Decimal | None] = _todays("included_kg", id)
    rent_per_day: Mapped[Decimal | None] = _todays("rent_per_day", id)
    free_days: Mapped[int | None] = _todays("free_days", id)

    def __init__(self, **values: Any) -> None:
        first_terms = {name: values.pop(name, usual) for name, usual in USUAL_TERMS.items()}
        super().__init__(**values, terms=[ServiceTerms(**first_terms)])

    @property
    def price(self) -> Decimal | None:
        return self.price_on(clock.today())

    @property
    def timeline(self) -> Timeline:
        return {terms.start: terms.values() for terms in self.terms}

    def price_on(self, day: date) -> Decimal | None:
        for entry in reversed(self.prices):
            if entry.valid_from <= day:
                return entry.price
        return None

    def terms_on(self, day: date) -> ServiceTerms:
        return next(terms for terms in reversed(self.terms) if terms.start <= day)

    def other_search_terms(self) -> Iterable[str | None]:
        return dict.fromkeys(terms.waste_code for terms in self.terms)
