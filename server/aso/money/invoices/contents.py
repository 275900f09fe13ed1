"""From charges to an invoice's lines and sums.

Each charge is rounded to the haléř, and a line adds them up. VAT is worked out once for each rate,
from the sum of its lines, and rounded half up to the haléř. The total is not rounded to crowns.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from aso.foundation.core.days import month_end
from aso.foundation.core.money import format_money, round_money
from aso.foundation.core.text import czech_sort_key
from aso.foundation.web.schemas import Data

ZERO = Decimal(0)


class Item(NamedTuple):
    """A charge as it is billed. Its numbers are text, so that JSON keeps them exact.

    Invoices store these as lists, so a new field goes last and has a default.
    """

    charge_id: int
    date: str
    place_id: int
    place: str
    description: str
    kind: str
    unit: str | None
    quantity: str
    unit_price: str
    vat_rate: str
    amount: str
    vat_exemption: str | None = None
    # Of a monthly fee.
    covered_from: str | None = None
    covered_to: str | None = None
    covered_days: int | None = None
    is_difference: bool = False

    def taken_back(self) -> "Item":
        return self._replace(
            quantity=plain(ZERO - Decimal(self.quantity)),
            amount=format_money(ZERO - Decimal(self.amount)),
        )

    def without_vat(self) -> "Item":
        return self._replace(vat_rate="0", vat_exemption=None)


class _Sums(NamedTuple):
    net: Decimal
    vat: Decimal


def plain(number: Decimal) -> str:
    return f"{number.normalize():f}"


def net_of(items: Iterable[Item]) -> Decimal:
    return sum((Decimal(item.amount) for item in items), ZERO)


def contents_of(items: Sequence[Item], by_place: bool) -> Data:
    return _contents(items, by_place, _rates(items))


def contents_of_credit(credit: Sequence[Item], standing: Sequence[Item], by_place: bool) -> Data:
    """It takes back just so much VAT that what is left is right, so credits in parts cancel an
    invoice exactly.
    """
    before, after = _rates(standing), _rates([*standing, *credit])
    rates = {}
    for rate in _rates(credit):
        had = before.get(rate, _Sums(ZERO, ZERO))
        rates[rate] = _Sums(after[rate].net - had.net, after[rate].vat - had.vat)
    return _contents(credit, by_place, rates)


def _contents(items: Sequence[Item], by_place: bool, rates: dict[str, _Sums]) -> Data:
    net = sum((sums.net for sums in rates.values()), ZERO)
    vat = sum((sums.vat for sums in rates.values()), ZERO)
    return {
        "items": [list(item) for item in items],
        "lines": _lines(items, by_place),
        "rates": [
            {
                "rate": rate,
                "net": format_money(sums.net),
                "vat": format_money(sums.vat),
                "total": format_money(sums.net + sums.vat),
            }
            for rate, sums in rates.items()
        ],
        "net": net,
        "vat": vat,
        "total": net + vat,
    }


def _rates(items: Iterable[Item]) -> dict[str, _Sums]:
    bases: dict[str, Decimal] = defaultdict(Decimal)
    for item in items:
        bases[item.vat_rate] += Decimal(item.amount)
    return {
        rate: _Sums(bases[rate], ZERO + round_money(bases[rate] * Decimal(rate) / 100))
        for rate in sorted(bases, key=Decimal)
    }


def _lines(items: Iterable[Item], by_place: bool) -> list[Data]:
    groups: dict[object, list[Item]] = defaultdict(list)
    for item in items:
        what = (
            item.description,
            item.kind,
            item.unit,
            item.unit_price,
            item.vat_rate,
            item.vat_exemption,
        )
        coverage = item.covered_from, item.covered_to, item.covered_days, item.is_difference
        groups[by_place and item.place_id, what, coverage].append(item)
    lines = [_line(alike, by_place) for alike in groups.values()]
    return sorted(
        lines,
        key=lambda line: (czech_sort_key(line["place"] or ""), czech_sort_key(line["description"])),
    )


def _line(alike: Sequence[Item], by_place: bool) -> Data:
    item = alike[0]
    return {
        "place": item.place if by_place else None,
        "description": item.description,
        "kind": item.kind,
        "unit": item.unit,
        "quantity": plain(sum((Decimal(each.quantity) for each in alike), ZERO)),
        "unit_price": item.unit_price,
        "vat_rate": item.vat_rate,
        "vat_exemption": item.vat_exemption,
        "net": format_money(net_of(alike)),
        "dates": sorted({each.date for each in alike}),
        "coverage": _coverage(item),
        "is_difference": item.is_difference,
    }


def _coverage(item: Item) -> Data | None:
    if item.covered_from is None:
        return None
    month_days = month_end(date.fromisoformat(item.covered_from)).day
    return {
        "first": item.covered_from,
        "last": item.covered_to,
        "days": item.covered_days,
        "month_days": month_days,
    }
