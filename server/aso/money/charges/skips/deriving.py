"""Keeping a hire's charges in line with its jobs, tickets and rates."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import fields
from datetime import date
from decimal import Decimal

from sqlalchemy import ColumnElement, delete, select

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.bulk_rows import insert_rows, update_records
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.foundation.core.models import table
from aso.foundation.core.money import round_money
from aso.foundation.steps.kinds import stepped
from aso.money.charges.keys import free_key
from aso.money.charges.models import (
    SKIP_JOB_KINDS,
    SKIP_KINDS,
    SKIP_WASTE_KINDS,
    Charge,
    ChargeKind,
    RunningRent,
)
from aso.money.charges.prices import FREE
from aso.money.charges.skips.facts import facts_of
from aso.money.charges.skips.owed import ONE, HireFacts, Owed, owed_by
from aso.money.charges.skips.settling import Balance, Settled, balances
from aso.money.charges.storing import Derived, store_charges

_SETTLED_COLUMNS = [getattr(Charge, each.name) for each in fields(Settled)]


@stepped(size=100)
def charge_hires(_: Actor, hire_ids: Sequence[int], since: date = date.min) -> None:
    """The months before that of `since` are neither read nor changed."""
    db.session.flush()
    since = since.replace(day=1)
    today = clock.today()
    theirs = Charge.skip_hire_id.in_(hire_ids) & (Charge.date >= since)
    settled = _settled_by_hire(theirs)
    hires, book = facts_of(hire_ids)
    charges = []
    counted_anew: dict[int, dict[str, object]] = {}
    for hire in hires:
        owed = list(owed_by(hire, book, since, today))
        charges += _open_charges(hire, balances(owed, settled[hire.id]), settled[hire.id])
        counted_anew |= _counts_of_settled_jobs(owed, settled[hire.id])
    store_charges(charges, replacing=theirs, kinds=SKIP_KINDS)
    update_records(table("charges"), counted_anew)
    _note_running_rents(hires, today)


def _settled_by_hire(charges: ColumnElement[bool]) -> dict[int, list[Settled]]:
    is_settled = Charge.invoice_id.is_not(None) | Charge.is_forgiven
    rows = select(Charge.skip_hire_id, *_SETTLED_COLUMNS).where(charges, is_settled)
    found: dict[int, list[Settled]] = defaultdict(list)
    for row in db.session.execute(rows.order_by(Charge.id)).mappings():
        columns = dict(row)
        found[columns.pop("skip_hire_id")].append(Settled(**columns))
    return found


def _open_charges(
    hire: HireFacts, due: Sequence[Balance], settled: Sequence[Settled]
) -> list[Derived]:
    taken_keys = {charge.key for charge in settled}
    # By the charge that they correct.
    credited_units: dict[int, Decimal] = defaultdict(Decimal)
    for each in settled:
        if each.corrects_id and each.invoice_id:
            credited_units[each.corrects_id] += each.skip_units
    charges = []
    for balance in due:
        key = free_key(_owner_of(hire, balance), balance.owed.part.kind, taken_keys)
        taken_keys.add(key)
        charge = _charge(hire, balance, key)
        if balance.corrects:
            _make_refund(charge, balance.corrects, credited_units[balance.corrects.id])
            credited_units[balance.corrects.id] += balance.owed.units or FREE
        charges.append(charge)
    return charges


def _owner_of(hire: HireFacts, balance: Balance) -> str:
    if balance.corrects:
        return f"charge:{balance.corrects.id}"
    part = balance.owed.part
    owner = f"pickup:{part.pickup_id}" if part.pickup_id else f"hire:{hire.id}"
    return f"{owner}:{part.period:%Y-%m}"


def _charge(hire: HireFacts, balance: Balance, key: str) -> Derived:
    owed = balance.owed
    kind = owed.part.kind
    charge = Derived(
        key=key,
        kind=kind,
        customer_id=hire.customer_id,
        pickup_place_id=hire.pickup_place_id,
        service_id=hire.rates.service.id,
        skip_hire_id=hire.id,
        pickup_id=owed.part.pickup_id,
        driver_id=owed.job.driver_id if owed.job else None,
        date=owed.date,
        skip_units=owed.units,
        classed_as=owed.part.classed_as,
        unit_price=owed.rate.value if owed.rate else None,
        price_source=owed.rate.source if owed.rate else None,
        full_amount=None,
        is_difference=balance.is_difference,
    )
    if owed.rate and owed.units is not None:
        charge.full_amount = round_money(owed.units * owed.rate.value)
    if kind in SKIP_JOB_KINDS and owed.job:
        charge.quantity = ONE
        charge.weight_kg = owed.job.weight_kg
    if kind in SKIP_WASTE_KINDS:
        charge.is_by_ticket = True
        charge.billed_kg = owed.units
        charge.tickets = list(owed.job.tickets) if owed.job else []
    if kind == ChargeKind.SKIP_RENT and owed.units:
        charge.covered_days = int(owed.units)
        charge.covered_from = owed.part.period
        charge.covered_to = owed.part.period + (charge.covered_days - 1) * DAY
    return charge


def _make_refund(refund: Derived, corrected: Settled, credited_units: Decimal) -> None:
    """It takes back just so much that the rest is rounded right, so refunds in parts cancel out."""
    price = corrected.unit_price or FREE
    units_before = corrected.skip_units - credited_units
    units_after = units_before - (refund.skip_units or FREE)
    refund.full_amount = round_money(units_after * price) - round_money(units_before * price)
    refund.corrects_id = corrected.id
    refund.driver_id = corrected.driver_id
    if refund.is_by_ticket:
        # As with any charge by a ticket, the weight has the sign.
        refund.billed_kg = units_after - units_before
        refund.unit_price = price
        refund.tickets = corrected.tickets


def _counts_of_settled_jobs(
    owed: Sequence[Owed], settled: Sequence[Settled]
) -> dict[int, dict[str, object]]:
    """The statistics count and weigh a job by its charge, so those figures follow also once it is
    invoiced. No document reads them. Gives those that differ, by the charge's id.
    """
    jobs = {each.part: each.job for each in owed if each.part.kind in SKIP_JOB_KINDS}
    credited_ids = {charge.corrects_id for charge in settled if charge.invoice_id}
    changed: dict[int, dict[str, object]] = {}
    for charge in settled:
        if charge.kind not in SKIP_JOB_KINDS or charge.corrects_id:
            continue
        [(part, _)] = charge.parts()
        job = None if charge.id in credited_ids else jobs.pop(part, None)
        quantity = ONE if job else None
        weight_kg = job.weight_kg if job else None
        if (quantity, weight_kg) != (charge.quantity, charge.weight_kg):
            changed[charge.id] = {"quantity": quantity, "weight_kg": weight_kg}
    return changed


def _note_running_rents(hires: Sequence[HireFacts], today: date) -> None:
    ids = [hire.id for hire in hires]
    db.session.execute(delete(RunningRent).where(RunningRent.skip_hire_id.in_(ids)))
    rows = [
        {"skip_hire_id": hire.id, "charged_through": today} for hire in hires if hire.is_standing
    ]
    if rows:
        insert_rows(table("running_rents"), rows)
