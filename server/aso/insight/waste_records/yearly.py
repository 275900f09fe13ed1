"""A customer's year: tonnes by quarter and waste code, and how much of each quota is used."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from sqlalchemy import func, select

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.core.days import month_end
from aso.foundation.core.money import KG_IN_TONNE
from aso.insight.waste_records.records import WasteRequest, waste_records
from aso.insight.waste_records.weights import ZERO, Detail
from aso.money.charges.villages.quotas import FeeAccount, fee_accounts
from aso.records.villages.models import CustomerFee
from aso.records.villages.populations import inhabitants_of
from aso.work.pickups.models import Pickup


@dataclass
class WasteByQuarter:
    # None on the sum of all.
    waste_code: str | None = None
    waste_name: str | None = None
    q1: Decimal = ZERO
    q2: Decimal = ZERO
    q3: Decimal = ZERO
    q4: Decimal = ZERO
    tonnes: Decimal = ZERO
    estimated_tonnes: Decimal = ZERO
    kg_per_inhabitant: Decimal | None = None
    unweighed_count: int = 0


@dataclass(frozen=True, kw_only=True)
class QuotaUse:
    fee_id: int
    name: str
    price: Decimal | None
    lower_price: Decimal | None
    quota_tonnes: Decimal | None
    used_tonnes: Decimal
    # The part of it that is not in ASO.
    used_before_tonnes: Decimal
    crossed_on: date | None
    # Pickups that will count once they have their tickets.
    waiting_count: int


@dataclass(frozen=True, kw_only=True)
class YearlyTonnes:
    inhabitants: int | None
    wastes: list[WasteByQuarter]
    total: WasteByQuarter
    quotas: list[QuotaUse]


def yearly_tonnes(actor: Actor, customer_id: int, year: int) -> YearlyTonnes:
    """The tonnes are those of the waste records, with their estimates. Quotas go by tickets."""
    by_code: dict[str, WasteByQuarter] = defaultdict(WasteByQuarter)
    total = WasteByQuarter()
    for quarter in range(1, 5):
        asked = WasteRequest(
            from_date=date(year, 3 * quarter - 2, 1),
            to_date=month_end(date(year, 3 * quarter, 1)),
            customer_id=customer_id,
            group_by=Detail.CODE,
        )
        for record in waste_records(actor, asked):
            row = by_code[record.waste_code]
            row.waste_code = record.waste_code
            row.waste_name = record.waste_name
            for sums in (row, total):
                setattr(sums, f"q{quarter}", getattr(sums, f"q{quarter}") + record.tonnes)
                sums.tonnes += record.tonnes
                sums.estimated_tonnes += record.estimated_tonnes
                sums.unweighed_count += record.unweighed_count

    wastes = [by_code[code] for code in sorted(by_code)]
    inhabitants = inhabitants_of([customer_id])[customer_id].for_quota_of(year)
    if inhabitants:
        for row in (*wastes, total):
            row.kg_per_inhabitant = round(row.tonnes * KG_IN_TONNE / inhabitants, 1)
    quotas = []
    for account in fee_accounts(CustomerFee.customer_id == customer_id):
        day = _day_to_show(account, year)
        if day:
            quotas.append(_quota_use(account, day))
    return YearlyTonnes(inhabitants=inhabitants, wastes=wastes, total=total, quotas=quotas)


def _day_to_show(account: FeeAccount, year: int) -> date | None:
    """Of the year's days on which the fee is paid, the nearest to today."""
    today = clock.today()
    days = []
    for agreement in account.agreements:
        first = max(agreement.valid_from, date(year, 1, 1))
        last = min(agreement.valid_to or date.max, date(year, 12, 31))
        if first <= last:
            days.append(min(max(today, first), last))
    return min(days, key=lambda day: abs(day - today), default=None)


def _quota_use(account: FeeAccount, day: date) -> QuotaUse:
    first, last = date(day.year, 1, 1), date(day.year, 12, 31)
    loads = account.loads(first, last)
    outside_kg = account.kg_used_outside(day.year)
    rate = account.fee.rate_on(day)
    quota_kg = account.quota_kg_on(day) if account.lower_rate_on(day) else None
    beyond = [
        load.date for load in loads if quota_kg is not None and load.used_kg + load.kg > quota_kg
    ]
    done = select(func.count(Pickup.id)).where(
        account.is_under_fee(), Pickup.date.between(first, last)
    )
    return QuotaUse(
        fee_id=account.fee.id,
        name=account.fee.name,
        price=rate.price if rate else None,
        lower_price=rate.lower_price if rate else None,
        quota_tonnes=None if quota_kg is None else quota_kg / KG_IN_TONNE,
        used_tonnes=(outside_kg + sum((load.kg for load in loads), ZERO)) / KG_IN_TONNE,
        used_before_tonnes=outside_kg / KG_IN_TONNE,
        crossed_on=beyond[0] if beyond and quota_kg and outside_kg <= quota_kg else None,
        waiting_count=db.session.scalars(done).one() - len(loads),
    )
