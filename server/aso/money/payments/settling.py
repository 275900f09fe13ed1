"""Storing what follows from customers' accounts: allocations, and each balance."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import bindparam, delete, select, tuple_, update

from aso.foundation.core.bulk_rows import insert_rows, loaded, update_records
from aso.foundation.core.database import batches, db
from aso.foundation.core.models import table
from aso.foundation.core.scope import unscoped
from aso.money.invoices.events import InvoiceIssued
from aso.money.invoices.models import Invoice, InvoiceKind
from aso.money.payments.allocating import ZERO, Debt, Entry, Standing, standing_of
from aso.money.payments.models import Allocation, Payment
from aso.records.audit.trail import note_changed
from aso.records.customers.models import Customer


def settle_after_issuing(events: Sequence[InvoiceIssued]) -> None:
    settle(event.customer_id for event in events)


@unscoped()
def settle(customer_ids: Iterable[int | None]) -> None:
    """Call it after any change to their payments. It writes only what differs."""
    db.session.flush()
    for batch in batches(sorted({id for id in customer_ids if id})):
        invoices = _invoices_of(batch)
        payments = _payments_of(batch)
        standings = {id: _standing(invoices[id], payments[id]) for id in batch}
        _store_invoices(standings, invoices)
        _store_payments(standings, payments)
        _store_customers(standings)


def _invoices_of(customer_ids: Sequence[int]) -> dict[int, list[Any]]:
    query = select(
        Invoice.customer_id,
        Invoice.id,
        Invoice.issue_date,
        Invoice.due_date,
        Invoice.total,
        Invoice.credited_total,
        Invoice.balance,
        Invoice.paid_on,
    ).where(
        Invoice.customer_id.in_(customer_ids),
        Invoice.number.is_not(None),
        Invoice.kind == InvoiceKind.INVOICE,
    )
    return _by_customer(db.session.execute(query))


def _payments_of(customer_ids: Sequence[int]) -> dict[int, list[Any]]:
    query = select(
        Payment.customer_id,
        Payment.id,
        Payment.kind,
        Payment.date,
        Payment.amount,
        Payment.rounding,
        Payment.wishes,
        Payment.reversed_on,
        Payment.effect,
    ).where(Payment.customer_id.in_(customer_ids))
    return _by_customer(db.session.execute(query))


def _by_customer(rows: Iterable[Any]) -> dict[int, list[Any]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row.customer_id].append(row)
    return grouped


def _standing(invoices: Sequence[Any], payments: Sequence[Any]) -> Standing:
    debts = [
        Debt(row.id, row.issue_date, row.due_date, row.total - row.credited_total)
        for row in invoices
    ]
    entries = [
        Entry(row.id, row.kind, row.date, row.amount + row.rounding, row.wishes)
        for row in payments
        if not row.reversed_on
    ]
    return standing_of(debts, entries)


def _store_invoices(standings: Mapping[int, Standing], invoices: Mapping[int, list[Any]]) -> None:
    changes = {}
    history = {}
    for customer_id, standing in standings.items():
        for row in invoices[customer_id]:
            balance, paid_on = standing.balances[row.id], standing.paid_on.get(row.id)
            if (balance, paid_on) != (row.balance, row.paid_on):
                changes[row.id] = {"balance": balance, "paid_on": paid_on}
                history[row.id] = {
                    "balance": (row.balance, balance),
                    "paid_on": (row.paid_on, paid_on),
                }
    update_records(table("invoices"), changes)
    note_changed("invoices", history)
    for invoice in loaded(Invoice, changes):
        db.session.expire(invoice, ["version", "balance", "paid_on", "status"])


def _store_payments(standings: Mapping[int, Standing], payments: Mapping[int, list[Any]]) -> None:
    """Their versions stay, since nobody has changed them."""
    effects: list[dict[str, Any]] = [
        {"record": row.id, "effect": standing.effects.get(row.id, ZERO)}
        for customer_id, standing in standings.items()
        for row in payments[customer_id]
        if row.effect != standing.effects.get(row.id, ZERO)
    ]
    _update_quietly("payments", effects)

    # By their invoices, since a payment may just have left the customer.
    theirs = select(Invoice.id).where(Invoice.customer_id.in_(standings))
    stored = select(Allocation.payment_id, Allocation.invoice_id, Allocation.amount).where(
        Allocation.invoice_id.in_(theirs)
    )
    old: set[tuple[Any, ...]] = {tuple(row) for row in db.session.execute(stored)}
    new = {
        (*pair, amount) for each in standings.values() for pair, amount in each.allocations.items()
    }
    allocations = table("allocations")
    pair = tuple_(allocations.c.payment_id, allocations.c.invoice_id)
    for batch in batches([row[:2] for row in old - new]):
        db.session.execute(delete(allocations).where(pair.in_(batch)))
    names = ("payment_id", "invoice_id", "amount")
    insert_rows(allocations, [dict(zip(names, row, strict=True)) for row in sorted(new - old)])

    changed_ids = {row[0] for row in old ^ new} | {row["record"] for row in effects}
    for payment in loaded(Payment, changed_ids):
        db.session.expire(payment, ["effect", "allocations"])


def _store_customers(standings: Mapping[int, Standing]) -> None:
    """Their versions stay, so that a payment does not refuse a clerk's open form."""
    rows = [
        {"record": id, "balance": standing.balance, "due_since": standing.due_since}
        for id, standing in standings.items()
    ]
    _update_quietly("customers", rows)
    for customer in loaded(Customer, standings):
        db.session.expire(customer, ["balance", "due_since", "overdue_since"])


def _update_quietly(name: str, rows: list[dict[str, Any]]) -> None:
    if rows:
        db.session.execute(update(table(name)).where(table(name).c.id == bindparam("record")), rows)
