"""What is left to bill or to credit of a hire, beside what is invoiced or forgiven.

Invoiced units keep their price. More units are billed at the present rate, and fewer are credited
at the price that they were billed at.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from aso.foundation.core.days import DAY
from aso.money.charges.models import ChargeKind, PriceSource
from aso.money.charges.prices import FREE
from aso.money.charges.skips.owed import ONE, Owed, Part
from aso.money.charges.skips.rates import Rate


@dataclass(frozen=True, kw_only=True)
class Settled:
    """A charge that no longer follows its hire. Its fields are columns of `Charge`."""

    id: int
    key: str
    kind: ChargeKind
    date: dt.date
    pickup_id: int | None
    driver_id: int | None
    classed_as: str | None
    covered_from: dt.date | None
    # Also a refund's are positive. A waived charge that lacked them is not settled.
    skip_units: Decimal
    unit_price: Decimal | None
    price_source: PriceSource
    # None if it was forgiven.
    invoice_id: int | None
    corrects_id: int | None
    quantity: Decimal | None
    weight_kg: Decimal | None
    tickets: list[str] | None

    def parts(self) -> Iterator[tuple[Part, Decimal]]:
        """Each with its units."""
        if self.covered_from:
            for offset in range(int(self.skip_units)):
                yield Part(self.kind, self.covered_from + offset * DAY), ONE
        else:
            month = self.date.replace(day=1)
            yield Part(self.kind, month, self.pickup_id, self.classed_as), self.skip_units


@dataclass(frozen=True, kw_only=True)
class Balance:
    """What one open charge is for. Of rent, `owed` is its first day."""

    owed: Owed
    is_difference: bool = False
    # Of a refund.
    corrects: Settled | None = None


class _Account:
    """The settled units of one part."""

    def __init__(self) -> None:
        self.billed: list[Settled] = []
        # By the charge that billed them, and less what has been credited.
        self.standing: dict[int, Decimal] = defaultdict(Decimal)
        self.not_to_bill = FREE
        self.not_to_credit = FREE

    def add(self, charge: Settled, units: Decimal) -> None:
        if charge.invoice_id and charge.corrects_id:
            self.standing[charge.corrects_id] -= units
        elif charge.invoice_id:
            self.billed.append(charge)
            self.standing[charge.id] += units
        elif charge.corrects_id:
            self.not_to_credit += units
        else:
            self.not_to_bill += units

    @property
    def invoiced(self) -> Decimal:
        return sum(self.standing.values(), FREE)


def balances(owed: Iterable[Owed], settled: Sequence[Settled]) -> list[Balance]:
    accounts: dict[Part, _Account] = defaultdict(_Account)
    for charge in settled:
        for part, units in charge.parts():
            accounts[part].add(charge, units)
    found: list[Balance] = []
    for each in owed:
        account = accounts.pop(each.part, None) or _Account()
        found += _to_bill(each, account)
        if each.units is not None:
            found += _to_credit(each.part, each.units, account)
    for part, account in accounts.items():
        found += _to_credit(part, FREE, account)
    return _with_days_joined(found)


def _to_bill(owed: Owed, account: _Account) -> list[Balance]:
    if owed.rate is None and not owed.needs_rate:
        return []
    is_difference = account.invoiced > 0
    if owed.units is None:
        # What is free need not wait for its weight or distance.
        is_free = owed.rate is not None and owed.rate.value == FREE
        return [] if is_free else [Balance(owed=owed, is_difference=is_difference)]
    units = owed.units - account.invoiced - account.not_to_bill
    if units <= 0:
        return []
    return [Balance(owed=replace(owed, units=units), is_difference=is_difference)]


def _to_credit(part: Part, owed_units: Decimal, account: _Account) -> Iterator[Balance]:
    """From the latest invoice first, since a credit note corrects one invoice."""
    surplus = account.invoiced - owed_units - account.not_to_credit
    for charge in sorted(account.billed, key=lambda each: (each.invoice_id, each.id), reverse=True):
        units = min(account.standing[charge.id], surplus)
        if units <= 0:
            continue
        surplus -= units
        if charge.unit_price:
            rate = Rate(-charge.unit_price, charge.price_source)
            refund = Owed(part=part, date=charge.date, units=units, rate=rate)
            yield Balance(owed=refund, is_difference=True, corrects=charge)


def _with_days_joined(found: Sequence[Balance]) -> list[Balance]:
    """Days of rent that follow each other in one month, at one rate, are one charge."""
    days = [each for each in found if each.owed.part.kind == ChargeKind.SKIP_RENT]
    runs: list[list[Balance]] = []
    for day in sorted(days, key=lambda each: each.owed.part.period):
        if runs and _continues(runs[-1][-1], day):
            runs[-1].append(day)
        else:
            runs.append([day])
    joined = [each for each in found if each.owed.part.kind != ChargeKind.SKIP_RENT]
    for run in runs:
        whole = replace(run[0].owed, units=Decimal(len(run)), date=run[-1].owed.date)
        joined.append(replace(run[0], owed=whole))
    return joined


def _continues(earlier: Balance, later: Balance) -> bool:
    day = later.owed.part.period
    is_next_in_month = day == earlier.owed.part.period + DAY and day.day > 1
    is_alike = later.owed.rate == earlier.owed.rate and later.corrects == earlier.corrects
    return is_next_in_month and is_alike
