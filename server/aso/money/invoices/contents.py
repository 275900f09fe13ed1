"""What an invoice says: its parties, items, lines and rates.

An invoice stores its own copy of these, as JSON, so a new field needs a default or a migration.
"""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal

from aso.foundation.core.money import round_money
from aso.foundation.core.packing import Packed
from aso.money.charges.models import ChargeKind
from aso.records.customers.models import InvoiceDetail, VatTreatment
from aso.work.plans.billing import Billing

ZERO = Decimal(0)


@dataclass(frozen=True, kw_only=True)
class Party:
    name: str | None
    ico: str | None
    dic: str | None
    street: str | None
    city: str | None
    postal_code: str | None
    country: str


@dataclass(frozen=True, kw_only=True)
class Seller(Party):
    iban: str | None
    register_entry: str | None
    is_vat_payer: bool
    email: str | None = None
    phone: str | None = None
    website: str | None = None
    logo_id: int | None = None

    @property
    def contacts(self) -> list[str]:
        return [each for each in (self.phone, self.email, self.website) if each]


@dataclass(frozen=True, kw_only=True)
class Buyer(Party):
    invoice_detail: InvoiceDetail
    vat_treatment: VatTreatment | None


# Not frozen, which would make a city's 60,000 items several times slower to build.
@dataclass(kw_only=True)
class Item:
    """A charge as it is billed."""

    charge_id: int
    # The day of supply.
    date: dt.date
    place_id: int
    place: str
    description: str
    kind: ChargeKind
    unit: str | None
    quantity: Decimal
    unit_price: Decimal
    vat_rate: Decimal
    vat_exemption: str | None
    amount: Decimal
    # Of a monthly fee.
    covered_from: dt.date | None
    covered_to: dt.date | None
    covered_days: int | None
    is_difference: bool
    # The numbers of the tickets that weighed it, one on a line. None if it is not by ticket.
    tickets: str | None = None
    # Of a fee that is billed by periods. `month` is the first day of the month that it is for.
    billing: Billing | None = None
    plan_id: int | None = None
    month: dt.date | None = None

    def taken_back(self) -> "Item":
        return replace(self, quantity=-self.quantity, amount=-self.amount)

    def as_credit(self) -> "Item":
        """For a negative charge. On a credit note the quantity has the sign, and not the price."""
        if self.quantity < 0:
            return self
        return replace(self, quantity=-self.quantity, unit_price=-self.unit_price)

    def without_vat(self) -> "Item":
        return replace(self, vat_rate=ZERO, vat_exemption=None)


@dataclass(frozen=True, kw_only=True)
class Coverage:
    """The part of its month, or of its months, that a fee is for."""

    first: dt.date
    last: dt.date
    days: int
    month_days: int


@dataclass(frozen=True, kw_only=True)
class Line:
    """Items that differ only in their dates and quantities, printed as one."""

    # None if the buyer wants a line for each service, whatever the place.
    place: str | None
    description: str
    kind: ChargeKind
    unit: str | None
    quantity: Decimal
    unit_price: Decimal
    vat_rate: Decimal
    vat_exemption: str | None
    net: Decimal
    dates: list[dt.date]
    coverage: Coverage | None
    is_difference: bool
    # As on an item.
    tickets: str | None = None
    billing: Billing | None = None

    @property
    def multiplies_out(self) -> bool:
        """Its charges are rounded one by one, so it may not."""
        return round_money(self.quantity * self.unit_price) == self.net


@dataclass(frozen=True, kw_only=True)
class VatRate:
    """The sums of the lines that have one rate of VAT."""

    rate: Decimal
    net: Decimal
    vat: Decimal
    total: Decimal


@dataclass(frozen=True, kw_only=True)
class Head:
    """Its fields are columns of `Invoice`."""

    seller: Seller
    buyer: Buyer
    rates: list[VatRate]
    net: Decimal
    vat: Decimal
    total: Decimal


@dataclass(frozen=True, kw_only=True)
class Body:
    """Its fields are columns of `InvoiceBody`."""

    line_count: int
    lines: Packed[Line]
    items: Packed[Item]


@dataclass(frozen=True)
class Contents:
    head: Head
    body: Body


def charges_vat(seller: Seller, buyer: Buyer) -> bool:
    return seller.is_vat_payer and buyer.vat_treatment != VatTreatment.REVERSE_CHARGE


def net_of(items: Iterable[Item]) -> Decimal:
    return sum((item.amount for item in items), ZERO)


def plain(number: Decimal) -> str:
    """A quantity or a rate, without trailing zeros."""
    return f"{number.normalize():f}"
