"""From charges to an invoice's lines and sums.

Each charge is rounded to the haléř, and a line adds them up. VAT is worked out once for each rate, from the sum of its
lines, and rounded half up to the haléř. The total is not rounded to crowns.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from aso.core.money import format_money, round_money
from aso.core.text import czech_sort_key
from aso.web.schemas import Data

ZERO = Decimal(0)


class Item(NamedTuple):
    """A charge as it is billed. Its numbers are text, so that JSON keeps them exact."""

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


def plain(number: Decimal) -> str:
    return f"{number.normalize():f}"


def contents_of(items: Sequence[Item], by_place: bool) -> Data:
    return _contents(items, _lines(items, by_place, 1), _rates(items))


def contents_of_credit(credited: Sequence[Item], left: Sequence[Item], by_place: bool) -> Data:
    """It takes back just so much VAT that what is left is right, so credits in parts cancel an invoice exactly."""
    before, after = _rates([*credited, *left]), _rates(left)
    rates = {
        rate: (after.get(rate, (ZERO, ZERO))[0] - net, after.get(rate, (ZERO, ZERO))[1] - vat)
        for rate, (net, vat) in before.items()
        if any(item.vat_rate == rate for item in credited)
    }
    return _contents(credited, _lines(credited, by_place, -1), rates)


def _contents(items: Sequence[Item], lines: list[Data], rates: dict[str, tuple[Decimal, Decimal]]) -> Data:
    net, vat = (sum((sums[index] for sums in rates.values()), ZERO) for index in (0, 1))
    return {
        "items": [list(item) for item in items],
        "lines": lines,
        "rates": [
            {
                "rate": rate,
                "net": format_money(sums[0]),
                "vat": format_money(sums[1]),
                "total": format_money(sums[0] + sums[1]),
            }
            for rate, sums in rates.items()
        ],
        "net": net,
        "vat": vat,
        "total": net + vat,
    }


def _rates(items: Iterable[Item]) -> dict[str, tuple[Decimal, Decimal]]:
    bases: dict[str, Decimal] = defaultdict(Decimal)
    for item in items:
        bases[item.vat_rate] += Decimal(item.amount)
    return {rate: (bases[rate], round_money(bases[rate] * Decimal(rate) / 100)) for rate in sorted(bases, key=Decimal)}


def _lines(items: Iterable[Item], by_place: bool, sign: int) -> list[Data]:
    groups: dict[object, list[Item]] = defaultdict(list)
    for item in items:
        groups[
            by_place and item.place_id, item.description, item.kind, item.unit, item.unit_price, item.vat_rate
        ].append(item)
    lines = [
        {name: getattr(alike[0], name) for name in ("description", "kind", "unit", "unit_price", "vat_rate")}
        | {
            "place": alike[0].place if by_place else None,
            "quantity": plain(ZERO + sign * sum(Decimal(item.quantity) for item in alike)),
            "net": format_money(ZERO + sign * sum(Decimal(item.amount) for item in alike)),
            "dates": sorted({item.date for item in alike}),
        }
        for alike in groups.values()
    ]
    return sorted(lines, key=lambda line: (czech_sort_key(line["place"] or ""), czech_sort_key(line["description"])))
