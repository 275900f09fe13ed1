"""Each customer has an account, and an invoice that was marked as paid gets a payment.

That is for its total, less the credit notes that came before the mark. A later credit note that
was marked as paid gets a refund.
"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0026"
down_revision = "0025"


def upgrade() -> None:
    _add_tables()
    _open_accounts()


def _add_tables() -> None:
    op.create_table(
        "payments",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("customer_id", sa.Integer(), nullable=True),
        sa.Column("date", sa.Date(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("rounding", sa.BigInteger(), nullable=False),
        sa.Column("method", sa.Text(), nullable=True),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("variable_symbol", sa.Text(), nullable=True),
        sa.Column("note", sa.Text(), nullable=True),
        sa.Column("wishes", sa.JSON(), nullable=False),
        sa.Column("reversed_on", sa.Date(), nullable=True),
        sa.Column("receipt_number", sa.Text(), nullable=True),
        sa.Column("receipt", sa.JSON(), nullable=True),
        sa.Column("effect", sa.BigInteger(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.CheckConstraint("kind IN ('payment', 'refund', 'writeOff')", name="ck_payments_kind"),
        sa.CheckConstraint("method IN ('bank', 'cash')", name="ck_payments_method"),
        sa.CheckConstraint(
            "origin IN ('byHand', 'marked', 'statement')", name="ck_payments_origin"
        ),
        sa.ForeignKeyConstraint(
            ["customer_id"], ["customers.id"], name=op.f("fk_payments_customer_id")
        ),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("receipt_number", name=op.f("uq_payments_receipt_number")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("payments", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_payments_customer_id"), ["customer_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_payments_date"), ["date"], unique=False)

    op.create_table(
        "allocations",
        sa.Column("payment_id", sa.Integer(), nullable=False),
        sa.Column("invoice_id", sa.Integer(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["invoice_id"], ["invoices.id"], name=op.f("fk_allocations_invoice_id")
        ),
        sa.ForeignKeyConstraint(
            ["payment_id"], ["payments.id"], name=op.f("fk_allocations_payment_id")
        ),
        sa.PrimaryKeyConstraint("payment_id", "invoice_id"),
    )
    with op.batch_alter_table("allocations", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_allocations_invoice_id"), ["invoice_id"], unique=False)

    with op.batch_alter_table("customers", schema=None) as batch_op:
        batch_op.add_column(
            sa.Column("balance", sa.BigInteger(), server_default="0", nullable=False)
        )
        batch_op.add_column(sa.Column("due_since", sa.Date(), nullable=True))

    with op.batch_alter_table("invoices", schema=None) as batch_op:
        batch_op.add_column(sa.Column("balance", sa.BigInteger(), nullable=True))
        batch_op.create_index(batch_op.f("ix_invoices_balance"), ["balance"], unique=False)
        batch_op.create_index(
            batch_op.f("ix_invoices_variable_symbol"), ["variable_symbol"], unique=False
        )


@dataclass
class _Entry:
    """Sums are in ten-thousandths, as they are stored."""

    id: int
    document: Any
    amount: int
    unspent: int


def _open_accounts() -> None:
    connection = op.get_bind()
    tables = sa.MetaData()
    tables.reflect(connection, only=["payments", "allocations", "audit_entries"])
    invoices = tables.tables["invoices"]
    names = "id kind customer_id corrected_id variable_symbol issue_date due_date paid_on"
    columns = [invoices.c[name] for name in (*names.split(), "total", "credited_total")]
    issued = sa.select(*columns).where(invoices.c.number.is_not(None))
    by_customer = defaultdict(list)
    for document in connection.execute(issued.order_by(invoices.c.due_date, invoices.c.id)):
        by_customer[document.customer_id].append(document)

    books = _Books(_order_of_events(tables.tables["audit_entries"]))
    for customer_id, documents in by_customer.items():
        books.add_account(customer_id, documents)
    for name in ("payments", "allocations"):
        if books.rows[name]:
            connection.execute(tables.tables[name].insert(), books.rows[name])
    for name in ("invoices", "customers"):
        if books.rows[name]:
            one = (
                tables.tables[name]
                .update()
                .where(tables.tables[name].c.id == sa.bindparam("record"))
            )
            connection.execute(one, books.rows[name])
    if connection.dialect.name == "postgresql":
        connection.execute(sa.select(sa.func.setval("payments_id_seq", books.last_id + 1, False)))


def _order_of_events(history: sa.Table) -> dict[tuple[int, str], int]:
    """By document, the last entries of its history that gave it a number and a day of payment."""
    entries = sa.select(history.c.id, history.c.record_id, history.c.action, history.c.changes)
    order = {}
    for entry in op.get_bind().execute(
        entries.where(history.c.table_name == "invoices").order_by(history.c.id)
    ):
        if "paid_on" in entry.changes:
            order[entry.record_id, "paid"] = entry.id
        if "number" in entry.changes or entry.action == "created":
            order[entry.record_id, "issued"] = entry.id
    return order


class _Books:
    def __init__(self, order: dict[tuple[int, str], int]) -> None:
        self._order = order
        self.rows: dict[str, list[dict[str, Any]]] = defaultdict(list)
        self.last_id = 0

    def add_account(self, customer_id: int, documents: list[Any]) -> None:
        invoices = [each for each in documents if each.kind == "invoice"]
        notes = [each for each in documents if each.kind != "invoice"]
        payments, refunded = [], 0
        for invoice in sorted((i for i in invoices if i.paid_on), key=lambda i: i.paid_on):
            own = [note for note in notes if note.corrected_id == invoice.id]
            later = [note for note in own if not self._came_before(note, invoice)]
            amount = invoice.total - invoice.credited_total - sum(note.total for note in later)
            if amount > 0:
                payments.append(self._add_entry("payment", invoice, amount))
                refunds = [self._add_entry("refund", n, -n.total) for n in later if n.paid_on]
                refunded += sum(refund.amount for refund in refunds)

        left = {invoice.id: invoice.total - invoice.credited_total for invoice in invoices}
        balance = sum(left.values()) - sum(each.amount for each in payments) + refunded
        paid_on = self._allocate(invoices, payments, refunded, left)
        due_since = next((invoice.due_date for invoice in invoices if left[invoice.id] > 0), None)
        for payment in payments:
            left[payment.document.id] -= payment.unspent
        self.rows["customers"].append(
            {"record": customer_id, "balance": balance, "due_since": due_since}
        )
        for each in documents:
            own_balance = left.get(each.id, 0)
            day = each.paid_on or (paid_on.get(each.id) if own_balance <= 0 else None)
            self.rows["invoices"].append(
                {"record": each.id, "balance": own_balance, "paid_on": day}
            )

    def _allocate(
        self, invoices: list[Any], payments: list[_Entry], refunded: int, left: dict[int, int]
    ) -> dict[int, date]:
        """To their own invoices, to the refunds, and then to those due first."""
        paid_on: dict[int, date] = {}

        def spend(payment: _Entry, invoice: Any) -> None:
            amount = min(payment.unspent, left[invoice.id])
            if amount > 0:
                payment.unspent -= amount
                left[invoice.id] -= amount
                paid_on[invoice.id] = max(payment.document.paid_on, invoice.issue_date)
                allocation = {"payment_id": payment.id, "invoice_id": invoice.id, "amount": amount}
                self.rows["allocations"].append(allocation)

        for payment in payments:
            spend(payment, payment.document)
            covered = min(refunded, payment.unspent)
            payment.unspent -= covered
            refunded -= covered
        for payment in (each for each in payments if each.unspent):
            for invoice in invoices:
                spend(payment, invoice)
        return paid_on

    def _came_before(self, note: Any, invoice: Any) -> bool:
        """Within one day, the history tells."""
        issued = (note.issue_date, self._order.get((note.id, "issued"), float("inf")))
        return bool(issued < (invoice.paid_on, self._order.get((invoice.id, "paid"), 0)))

    def _add_entry(self, kind: str, document: Any, amount: int) -> _Entry:
        self.last_id += 1
        row = {
            "id": self.last_id,
            "version": 1,
            "kind": kind,
            "customer_id": document.customer_id,
            "date": document.paid_on,
            "amount": amount,
            "rounding": 0,
            "effect": amount if kind == "refund" else -amount,
            "method": "bank",
            "origin": "marked",
            "variable_symbol": document.variable_symbol,
            "wishes": [{"invoice_id": document.id, "amount": str(Decimal(amount).scaleb(-4))}],
        }
        self.rows["payments"].append(row)
        return _Entry(self.last_id, document, amount, unspent=amount)
