"""A margin is the charges, less the trucks' days and the sites' prices that fall to the work.

What is missing is counted, and leaves the margin unknown.
"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from sqlalchemy import select

from aso.foundation.core.apportioning import apportion
from aso.foundation.core.database import batches, db
from aso.foundation.core.models import table
from aso.foundation.core.money import HALER, KG_IN_TONNE, round_money
from aso.insight.margins.groups import TABLES, Groups, MarginBy
from aso.insight.margins.queries import done_work, revenues
from aso.insight.margins.rates import Rates
from aso.insight.statistics.filters import WorkFilter
from aso.insight.statistics.queries import ZERO


@dataclass
class Margin:
    id: int | None = None
    name: str | None = None
    pickup_count: int = 0
    revenue: Decimal = ZERO
    # Of the pickups for which they are known, before rounding.
    for_trucks: float = 0
    for_disposal: Decimal = ZERO
    unpriced_count: int = 0
    unknown_truck_count: int = 0
    unknown_disposal_count: int = 0

    @property
    def truck_cost(self) -> Decimal | None:
        return _unless_all_unknown(Decimal(self.for_trucks), self.unknown_truck_count)

    @property
    def disposal_cost(self) -> Decimal | None:
        return _unless_all_unknown(self.for_disposal, self.unknown_disposal_count)

    @property
    def known_margin(self) -> Decimal:
        return self.revenue - (self.truck_cost or ZERO) - (self.disposal_cost or ZERO)

    @property
    def margin(self) -> Decimal | None:
        if self.unpriced_count or self.unknown_truck_count or self.unknown_disposal_count:
            return None
        return self.known_margin


def margins(asked: WorkFilter, by: MarginBy) -> list[Margin]:
    """The lowest first."""
    groups = Groups(by, asked)
    rates = Rates()
    found: dict[int | None, Margin] = defaultdict(Margin)
    for first, second, amount, unpriced_count in db.session.execute(revenues(asked, groups)):
        ids = groups.of(first, second)
        found[ids[0]].unpriced_count += unpriced_count
        for id, part in zip(ids, _in_equal_parts(amount or ZERO, len(ids)), strict=True):
            found[id].revenue += part
    for part_of_period in rates.steady_parts(asked):
        for work in db.session.execute(done_work(part_of_period, groups, rates)):
            margin = found[groups.of(work.first_key, work.second_key)[0]]
            margin.pickup_count += work.pickup_count
            margin.for_trucks += work.truck_cost or 0
            margin.unknown_truck_count += work.pickup_count - work.routed_count
            _add_disposal(margin, work, rates, part_of_period.from_date)
    _name(found, TABLES[by])
    return sorted(found.values(), key=lambda each: (each.known_margin, each.id or 0))


def _add_disposal(margin: Margin, work: Any, rates: Rates, day: date) -> None:
    kg = work.kg or ZERO
    to_price_count = work.weighed_count
    typical_kg = rates.services[work.service_id].typical_kg
    if typical_kg is None:
        margin.unknown_disposal_count += work.unweighed_count
    elif typical_kg and work.unweighed_count:
        kg += work.unweighed_units * typical_kg
        to_price_count += work.unweighed_count
    price = rates.per_tonne(day, work.service_id, work.depot_id, work.waste_code)
    if price is not None:
        margin.for_disposal += kg * price / KG_IN_TONNE
    elif kg:
        margin.unknown_disposal_count += to_price_count


def _in_equal_parts(amount: Decimal, count: int) -> list[Decimal]:
    if count == 1:
        return [amount]
    return [part.copy_sign(amount) for part in apportion(abs(amount), [Decimal(1)] * count, HALER)]


def _unless_all_unknown(cost: Decimal, unknown_count: int) -> Decimal | None:
    return None if unknown_count and not cost else round_money(cost)


def _name(found: dict[int | None, Margin], table_name: str) -> None:
    named = table(table_name).c
    for batch in batches([id for id in found if id], 10_000):
        for id, name in db.session.execute(select(named.id, named.name).where(named.id.in_(batch))):
            found[id].id, found[id].name = id, name
