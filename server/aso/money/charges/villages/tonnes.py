"""A pickup's lines by the tonne: its contract's price, and the fees that its customer pays."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any

from sqlalchemy import func, select

from aso.foundation.core.database import db
from aso.foundation.core.models import table
from aso.foundation.core.money import KG_IN_TONNE, format_money
from aso.money.charges.models import TONNE_FEE_KINDS, Charge, ChargeKind, PriceSource
from aso.money.charges.prices import FREE, Line, WorkToPrice, plan_in_force
from aso.money.charges.villages.quotas import ZERO, FeeAccount, Load, Split, fee_accounts
from aso.records.villages.models import CustomerFee, FeeRate, TonneFee


class TonnePrices:
    """For a batch of pickups. Most batches have no village, and cost one query."""

    def __init__(self, pickup_ids: Sequence[int], done: Sequence[Any]) -> None:
        self._pickup_ids = pickup_ids
        self._done = done
        pickups = table("pickups").c
        customer_ids = select(pickups.customer_id).where(pickups.id.in_(pickup_ids))
        self._accounts: dict[int, list[FeeAccount]] = defaultdict(list)
        for account in fee_accounts(CustomerFee.customer_id.in_(customer_ids)):
            self._accounts[account.customer_id].append(account)
        self._has_fees = bool(self._accounts)
        self._invoiced_tonnage = _is_tonnage_invoiced(
            [each.id for each in done if each.is_invoiced]
        )
        # By customer, fee and year, and then by pickup.
        self._loads: dict[tuple[int, int, int], dict[int, Load]] = {}

    def lines(self, pickup: Any, work: WorkToPrice) -> list[Line]:
        lines = self._of_contract(pickup, work)
        for account in self._accounts.get(work.customer_id, ()):
            if account.applies_to(work.service.id, work.date):
                of_fee = _of_fee(account.fee, work, self._split(account, pickup.id, work))
                if account.lacks_quota_on(work.date):
                    # No ticket will help, so they must not seem to wait for one.
                    of_fee = [replace(line, unit_price=None, amount=None) for line in of_fee]
                lines += of_fee
        plan = plan_in_force(work)
        if lines and plan and not plan.bills_on(work.date):
            source = PriceSource.BEFORE_BILLING
            return [
                replace(line, unit_price=FREE, amount=FREE, price_source=source) for line in lines
            ]
        return lines

    def weighed_days(self) -> set[tuple[int, date]]:
        """The customers and days on which the batch's stored charges use up a quota."""
        if not self._has_fees:
            return set()
        theirs = select(Charge.customer_id, Charge.date, Charge.kind, Charge.billed_kg).where(
            Charge.pickup_id.in_(self._pickup_ids)
        )
        return {
            (row.customer_id, row.date)
            for row in db.session.execute(theirs)
            if row.kind in TONNE_FEE_KINDS and row.billed_kg is not None
        }

    def accounts_of(self, customer_id: int) -> list[FeeAccount]:
        return self._accounts[customer_id]

    def _of_contract(self, pickup: Any, work: WorkToPrice) -> list[Line]:
        plan = plan_in_force(work)
        price = plan.terms_on(work.date).price_per_tonne if plan else None
        # An invoiced pickup keeps its prices: it neither gains this line nor loses it.
        if pickup.is_invoiced and pickup.id not in self._invoiced_tonnage:
            return []
        if price is None and not self._invoiced_tonnage.get(pickup.id):
            return []
        kg = work.weighed.kg
        line = Line.by_ticket(
            ChargeKind.TONNAGE, kg, (price or FREE) / KG_IN_TONNE, PriceSource.PLAN
        )
        if work.weight_kg is None and not work.service.terms_on(work.date).is_by_ticket:
            # The lift's own charge has no weight for the statistics.
            line.weight_kg = kg
        return [line]

    def _split(self, account: FeeAccount, pickup_id: int, work: WorkToPrice) -> Split:
        kg = work.weighed.kg
        if account.lower_rate_on(work.date) is None:
            return Split(ZERO, kg)
        if kg is None:
            return Split(None, None)
        key = account.customer_id, account.fee.id, work.date.year
        if key not in self._loads:
            days = [
                each.date
                for each in self._done
                if each.customer_id == account.customer_id and each.date.year == work.date.year
            ]
            loads = account.loads(min(days), max(days))
            self._loads[key] = {load.pickup_id: load for load in loads}
        return account.split(self._loads[key][pickup_id])


def awaited_lines(work: WorkToPrice, accounts: Sequence[FeeAccount]) -> list[Line]:
    """For an order that is not done: one line without a sum, if its tonnes will be charged."""
    plan = plan_in_force(work)
    if not work.service.needs_pickup or (plan and not plan.bills_on(work.date)):
        return []
    theirs = [each for each in accounts if each.customer_id == work.customer_id]
    has_fee = any(each.applies_to(work.service.id, work.date) for each in theirs)
    if has_fee or (plan and plan.terms_on(work.date).price_per_tonne):
        return [Line.by_ticket(ChargeKind.TONNAGE, None, None, None)]
    return []


def _of_fee(fee: TonneFee, work: WorkToPrice, split: Split) -> list[Line]:
    """A load has a line for each rate that it pays, and at least one, which follows its ticket."""
    rate = fee.rate_on(work.date)
    if rate is None:
        unpriced = Line.by_ticket(ChargeKind.TONNE_FEE, split.full_kg, None, None, f"fee{fee.id}")
        return [replace(unpriced, description=fee.name)]
    lines = []
    if rate.lower_price is not None and split.lower_kg != 0:
        lines.append(
            _at(fee, rate, ChargeKind.TONNE_FEE_IN_QUOTA, rate.lower_price, split.lower_kg)
        )
    if split.full_kg != 0 or not lines:
        lines.append(_at(fee, rate, ChargeKind.TONNE_FEE, rate.price, split.full_kg))
    return lines


def _at(fee: TonneFee, rate: FeeRate, kind: ChargeKind, price: Decimal, kg: Decimal | None) -> Line:
    # With the rates in its key, a line that was invoiced at wrong ones is credited and billed anew.
    part = f"fee{fee.id}@{format_money(price)}+{format_money(rate.vat_rate)}"
    line = Line.by_ticket(kind, kg, price / KG_IN_TONNE, PriceSource.LIST, part)
    return replace(line, description=fee.name, vat_rate=rate.vat_rate)


def _is_tonnage_invoiced(pickup_ids: Sequence[int]) -> dict[int, bool]:
    """For those that have a charge for their contract's tonnes."""
    if not pickup_ids:
        return {}
    found: dict[int, bool] = {}
    theirs = select(Charge.pickup_id, Charge.kind, Charge.invoice_id)
    for id, kind, invoice_id in db.session.execute(theirs.where(Charge.pickup_id.in_(pickup_ids))):
        if id and kind == ChargeKind.TONNAGE:
            found[id] = found.get(id, False) or invoice_id is not None
    return found


def wrongly_split(accounts: Sequence[FeeAccount], first: date, last: date) -> list[int]:
    """One customer's pickups of some days of a year whose charges have another split."""
    ids = []
    for account in accounts:
        if not account.has_quota:
            continue
        charged = _charged_kg(account, first, last)
        for load in account.loads(first, last):
            lower_kg = charged.get((load.pickup_id, ChargeKind.TONNE_FEE_IN_QUOTA), ZERO)
            full_kg = charged.get((load.pickup_id, ChargeKind.TONNE_FEE), ZERO)
            if account.split(load) != (lower_kg, full_kg):
                ids.append(load.pickup_id)
    return ids


def _charged_kg(account: FeeAccount, first: date, last: date) -> dict[Any, Decimal | None]:
    """By pickup and kind, with the differences since invoicing."""
    whole_key = func.coalesce(Charge.whole_key, Charge.key)
    sums = (
        select(Charge.pickup_id, Charge.kind, func.sum(Charge.billed_kg))
        .where(
            Charge.customer_id == account.customer_id,
            Charge.date.between(first, last),
            Charge.kind.in_(TONNE_FEE_KINDS),
            whole_key.contains(f":fee{account.fee.id}@"),
        )
        .group_by(Charge.pickup_id, Charge.kind)
    )
    return {(pickup_id, kind): kg for pickup_id, kind, kg in db.session.execute(sums)}
