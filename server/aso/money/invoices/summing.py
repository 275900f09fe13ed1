"""From items to an invoice's lines and sums.

Each charge is rounded to the haléř, and a line adds them up. VAT is worked out once for each rate,
from the sum of its lines, and rounded half up to the haléř. The total is not rounded to crowns.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal

from aso.foundation.core.apportioning import apportion
from aso.foundation.core.days import month_end
from aso.foundation.core.money import HALER, round_money
from aso.foundation.core.packing import pack
from aso.foundation.core.text import czech_sort_key
from aso.money.charges.models import ChargeKind
from aso.money.invoices.contents import (
    ZERO,
    Body,
    Buyer,
    Contents,
    Coverage,
    Head,
    Item,
    Line,
    Seller,
    VatRate,
    charges_vat,
    net_of,
)
from aso.money.invoices.period_fees import with_months_joined
from aso.records.customers.models import InvoiceDetail


def contents_of_invoice(seller: Seller, buyer: Buyer, items: Sequence[Item]) -> Contents:
    if not charges_vat(seller, buyer):
        items = [item.without_vat() for item in items]
    rates = []
    for rate, net in _net_by_rate(items).items():
        vat = vat_of(net, rate)
        rates.append(VatRate(rate=rate, net=net, vat=vat, total=net + vat))
    return _contents(seller, buyer, items, rates)


def contents_of_credit(
    seller: Seller, buyer: Buyer, credited: Sequence[Item], standing: Sequence[Item]
) -> Contents:
    """`standing` is what the invoice bills before this credit note.

    It takes back just so much VAT that what is left is right, so credits in parts cancel an invoice
    exactly.
    """
    standing_nets = _net_by_rate(standing)
    rates = []
    for rate, net in _net_by_rate(credited).items():
        net_before = standing_nets.get(rate, ZERO)
        vat = vat_of(net_before + net, rate) - vat_of(net_before, rate)
        rates.append(VatRate(rate=rate, net=net, vat=vat, total=net + vat))
    return _contents(seller, buyer, credited, rates)


def vat_of(net: Decimal, rate: Decimal) -> Decimal:
    # Adding zero turns -0.00 into 0.00.
    return ZERO + round_money(net * rate / 100)


def vat_of_each(lines: Sequence[Line], rates: Sequence[VatRate]) -> list[Decimal]:
    """Each rate's VAT, shared among its lines so that they add up to it."""
    shares = {}
    for rate in rates:
        # A credit note is shared out as the invoice that it mirrors.
        sign = -1 if rate.net < 0 else 1
        nets = [sign * line.net for line in lines if line.vat_rate == rate.rate]
        signed = [ZERO + sign * share for share in _shares(sign * rate.vat, nets, rate.rate)]
        shares[rate.rate] = iter(signed)
    return [next(shares[line.vat_rate]) for line in lines]


def _shares(vat: Decimal, nets: Sequence[Decimal], rate: Decimal) -> list[Decimal]:
    """A discount has the tax of its own base, and the other lines share what is then left."""
    of_discounts = [vat_of(min(net, ZERO), rate) for net in nets]
    of_others = apportion(vat - sum(of_discounts), [max(net, ZERO) for net in nets], HALER)
    return [own + shared for own, shared in zip(of_discounts, of_others, strict=True)]


def _contents(
    seller: Seller, buyer: Buyer, items: Sequence[Item], rates: list[VatRate]
) -> Contents:
    net = sum((rate.net for rate in rates), ZERO)
    vat = sum((rate.vat for rate in rates), ZERO)
    lines = lines_of(items, buyer)
    return Contents(
        Head(seller=seller, buyer=buyer, rates=rates, net=net, vat=vat, total=net + vat),
        Body(line_count=len(lines), lines=pack(Line, lines), items=pack(Item, items)),
    )


def _net_by_rate(items: Iterable[Item]) -> dict[Decimal, Decimal]:
    """The lowest rate first."""
    nets: dict[Decimal, Decimal] = defaultdict(Decimal)
    for item in items:
        nets[item.vat_rate] += item.amount
    return dict(sorted(nets.items()))


def lines_of(items: Iterable[Item], buyer: Buyer) -> list[Line]:
    by_place = buyer.invoice_detail == InvoiceDetail.PLACE
    groups: dict[object, list[Item]] = defaultdict(list)
    for item in with_months_joined(items):
        if item.tickets is not None and not item.amount and item.kind != ChargeKind.SERVICE:
            # Such as a skip within the tonnes that its haul includes.
            continue
        same_on_one_line = (
            item.place_id if by_place else None,
            item.description,
            item.kind,
            item.unit,
            item.unit_price,
            item.vat_rate,
            item.vat_exemption,
            item.covered_from,
            item.covered_to,
            item.covered_days,
            item.is_difference,
            item.billing,
        )
        groups[same_on_one_line].append(item)
    lines = [_line(alike, by_place) for alike in groups.values()]
    return sorted(lines, key=_place_and_description)


def _place_and_description(line: Line) -> tuple[bytes, bytes]:
    return czech_sort_key(line.place or ""), czech_sort_key(line.description)


def _line(alike: Sequence[Item], by_place: bool) -> Line:
    first = alike[0]
    return Line(
        place=first.place if by_place else None,
        description=first.description,
        kind=first.kind,
        unit=first.unit,
        quantity=sum((item.quantity for item in alike), ZERO),
        unit_price=first.unit_price,
        vat_rate=first.vat_rate,
        vat_exemption=first.vat_exemption,
        net=net_of(alike),
        dates=sorted({item.date for item in alike}),
        coverage=_coverage(first),
        is_difference=first.is_difference,
        tickets=None if first.tickets is None else _tickets_of(alike),
        billing=first.billing,
    )


def _tickets_of(items: Sequence[Item]) -> str:
    numbers = (number for item in items for number in (item.tickets or "").splitlines())
    return "\n".join(dict.fromkeys(numbers))


def _coverage(item: Item) -> Coverage | None:
    if item.covered_from is None or item.covered_to is None or item.covered_days is None:
        return None
    month_days = month_end(item.covered_from).day
    if item.billing:
        # A period's line names its ends, and counts its days only if a pause has taken some.
        month_days = (item.covered_to - item.covered_from).days + 1
    return Coverage(
        first=item.covered_from,
        last=item.covered_to,
        days=item.covered_days,
        month_days=month_days,
    )
