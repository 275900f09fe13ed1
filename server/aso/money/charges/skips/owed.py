"""What a hire owes by its facts, whatever has been invoiced.

A haul without a price is unpriced. Any other rate that nobody has set is not charged.
"""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

from aso.foundation.core.days import DAY
from aso.foundation.core.money import KG_IN_TONNE
from aso.money.charges.models import ChargeKind, PriceSource
from aso.money.charges.prices import FREE
from aso.money.charges.skips.rates import Rate, RateBook, Rates
from aso.records.services.queries import bare

ONE = Decimal(1)
_FREE_DELIVERY = Rate(FREE, PriceSource.LIST)


@dataclass(frozen=True, kw_only=True)
class DoneJob:
    pickup_id: int
    date: dt.date
    driver_id: int | None
    # Every other job hauls a full skip.
    is_delivery: bool
    is_removal: bool
    # None until it has been weighed.
    weight_kg: Decimal | None
    # As its ticket has it.
    waste_code: str | None
    tickets: Sequence[str]


@dataclass(frozen=True, kw_only=True)
class HireFacts:
    id: int
    customer_id: int
    pickup_place_id: int
    rates: Rates
    # For each job.
    distance_km: Decimal | None
    jobs: Sequence[DoneJob]

    @property
    def is_standing(self) -> bool:
        return bool(self.jobs) and not any(job.is_removal for job in self.jobs)


class Part(NamedTuple):
    """One thing to pay for. Work that moves to another month, or waste, is another part."""

    kind: ChargeKind
    # Its month's first day. Of rent, each day is a part.
    period: dt.date
    pickup_id: int | None = None
    classed_as: str | None = None


@dataclass(frozen=True, kw_only=True)
class Owed:
    part: Part
    date: dt.date
    # Jobs, kilometres, kilograms or days. None while they are not known.
    units: Decimal | None
    rate: Rate | None
    # Without a rate it is unpriced, rather than not charged.
    needs_rate: bool = False
    job: DoneJob | None = None


def owed_by(hire: HireFacts, book: RateBook, since: dt.date, today: dt.date) -> Iterator[Owed]:
    """`since` is the first day of a month."""
    for job in hire.jobs:
        if job.date < since:
            continue
        per_km = hire.rates.on("price_per_km", job.date)
        yield _job_itself(hire, job)
        yield _of_job(job, ChargeKind.SKIP_DISTANCE, hire.distance_km, per_km)
        if not job.is_delivery:
            yield _waste(hire, job, book)
    for day in _days_of_rent(hire, since, today):
        rate = hire.rates.on("rent_per_day", day)
        yield Owed(part=Part(ChargeKind.SKIP_RENT, day), date=day, units=ONE, rate=rate)


def _of_job(job: DoneJob, kind: ChargeKind, units: Decimal | None, rate: Rate | None) -> Owed:
    part = Part(kind, job.date.replace(day=1), job.pickup_id)
    return Owed(part=part, date=job.date, units=units, rate=rate, job=job)


def _job_itself(hire: HireFacts, job: DoneJob) -> Owed:
    """Even a free delivery has a charge, by which the statistics count it."""
    if job.is_delivery:
        rate = hire.rates.on("delivery_price", job.date) or _FREE_DELIVERY
        return _of_job(job, ChargeKind.SKIP_DELIVERY, ONE, rate)
    haul = _of_job(job, ChargeKind.SKIP_HAUL, ONE, hire.rates.on("price", job.date))
    return replace(haul, needs_rate=True)


def _waste(hire: HireFacts, job: DoneJob, book: RateBook) -> Owed:
    rates = hire.rates
    excess_kg = None
    if job.weight_kg is not None:
        excess_kg = max(job.weight_kg - rates.allowance_on("included_kg", job.date), FREE)
    ordered_code = bare(rates.service.terms_on(job.date).waste_code)
    weighed_code = bare(job.waste_code)
    if not ordered_code or not weighed_code or weighed_code == ordered_code:
        rate = rates.on("price_per_tonne", job.date)
        return _of_job(job, ChargeKind.SKIP_WASTE, excess_kg, _per_kg(rate))
    rate = book.tonne_of(weighed_code, hire.customer_id, rates.service, job.date)
    waste = _of_job(job, ChargeKind.SKIP_RECLASSED, excess_kg, _per_kg(rate))
    return replace(waste, part=waste.part._replace(classed_as=weighed_code), needs_rate=True)


def _per_kg(per_tonne: Rate | None) -> Rate | None:
    return per_tonne and Rate(per_tonne.value / KG_IN_TONNE, per_tonne.source)


def _days_of_rent(hire: HireFacts, since: dt.date, today: dt.date) -> Iterator[dt.date]:
    """After the delivery and its free days, up to and including the removal or today."""
    delivered_on = next((job.date for job in hire.jobs if job.is_delivery), None)
    if delivered_on is None:
        return
    last = next((job.date for job in hire.jobs if job.is_removal), today)
    free_days = int(hire.rates.allowance_on("free_days", delivered_on))
    day = max(delivered_on + (free_days + 1) * DAY, since)
    while day <= last:
        yield day
        day += DAY
