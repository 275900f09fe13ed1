"""Who would get which reminder now. The preview shows it, and sending works it out once more."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from sqlalchemy import ColumnElement, func, select

from aso.foundation.company.models import the_company
from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.phrases import Language
from aso.foundation.core.problems import conflict
from aso.foundation.core.settings import settings
from aso.foundation.mail.faults import MailError
from aso.money.invoices.ageing import Age, is_of_age
from aso.money.invoices.delivery import recipients_of
from aso.money.invoices.models import Invoice
from aso.money.invoices.parties import as_party, buyer_of, seller_of
from aso.money.payments.bank.suggestions import likely_payer_ids
from aso.money.reminders import wording
from aso.money.reminders.choosing import Hold, Overdue, next_steps
from aso.money.reminders.models import (
    COUNTED,
    Channel,
    Claim,
    Letter,
    RemindedInvoice,
    Reminder,
    ReminderStatus,
    the_policy,
)
from aso.records.customers.models import Customer


@dataclass(frozen=True, kw_only=True)
class Proposal:
    customer_id: int
    step: int
    # With none, it is printed.
    recipients: Sequence[str]
    letter: Letter
    # Their last reminder, even one that failed. So one preview never sends twice.
    follows_id: int | None

    @property
    def channel(self) -> Channel:
        return Channel.MAIL if self.recipients else Channel.LETTER

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:16]


@dataclass(frozen=True, kw_only=True)
class Held:
    customer_id: int
    customer_name: str
    amount: Decimal
    reason: Hold


@dataclass
class Preview:
    proposals: list[Proposal] = field(default_factory=list)
    held: list[Held] = field(default_factory=list)


def preview_of(
    customer_ids: Sequence[int] | None = None, payer_ids: set[int] | None = None
) -> Preview:
    """Of all customers who are overdue, or of these among them.

    `payer_ids` saves reading the queue of unmatched payments once more.
    """
    chosen: ColumnElement[bool] = Customer.due_since < clock.today()
    if customer_ids is not None:
        chosen &= Customer.id.in_(customer_ids)
    return _Proposer(chosen, likely_payer_ids() if payer_ids is None else payer_ids).preview()


class _Proposer:
    def __init__(self, chosen: ColumnElement[bool], payer_ids: set[int]) -> None:
        self._today = clock.today()
        self._policy = the_policy()
        self._company = the_company()
        self._hauler = seller_of(self._company, self._today)
        in_order = select(Customer).where(chosen).order_by(Customer.name_key, Customer.id)
        self._customers = db.session.scalars(in_order).all()
        self._invoices = _overdue_invoices(chosen)
        self._reminders = _past_reminders(chosen)
        self._addresses = recipients_of(self._customers) if settings().mail_server else {}
        self._likely_payer_ids = payer_ids
        self._preview = Preview()

    def preview(self) -> Preview:
        for customer in self._customers:
            unpaid = self._invoices[customer.id]
            outcome = self._obstacle(customer) or next_steps(
                unpaid, self._policy.steps, self._today
            )
            if isinstance(outcome, Hold):
                self._hold(customer, unpaid, outcome)
            else:
                self._propose(customer, unpaid, outcome)
        return self._preview

    def _obstacle(self, customer: Customer) -> Hold | None:
        if customer.is_reminder_exempt:
            return Hold.EXEMPT
        if customer.id in self._likely_payer_ids:
            return Hold.PAYMENT_WAITS
        for past in self._reminders[customer.id]:
            if past.status == ReminderStatus.WAITING:
                return Hold.UNDER_WAY
            if past.sent_on and (self._today - past.sent_on).days < self._policy.pause_days:
                return Hold.TOO_SOON
        if not self._recipients(customer) and not customer.city:
            return Hold.NO_ADDRESS
        return None

    def _recipients(self, customer: Customer) -> Sequence[str]:
        """If the last try met an address that takes no mail, this one goes on paper."""
        addresses = self._addresses.get(customer.id, [])
        for last in self._reminders[customer.id][-1:]:
            is_refused = last.error_code == MailError.RECIPIENT_REFUSED
            if is_refused and last.recipients == ", ".join(addresses):
                return []
        return addresses

    def _hold(self, customer: Customer, invoices: Sequence[Overdue], reason: Hold) -> None:
        amount = sum((invoice.left for invoice in invoices), Decimal(0))
        self._preview.held.append(
            Held(customer_id=customer.id, customer_name=customer.name, amount=amount, reason=reason)
        )

    def _propose(
        self, customer: Customer, invoices: Sequence[Overdue], steps: dict[int, int]
    ) -> None:
        """It asks for all that is past due, in the words of the furthest step."""
        if not self._company.name or not self._company.iban:
            raise conflict("COMPANY_INCOMPLETE", "A reminder needs the company's name and IBAN.")
        number = max(steps.values())
        step = self._policy.steps[number - 1]
        language = Language.of_country(customer.country)
        letter = Letter(
            subject=wording.subject_of(step, language),
            text=wording.text_of(step, language),
            hauler=as_party(self._hauler),
            logo_id=self._hauler.logo_id,
            contacts=self._hauler.contacts,
            iban=self._company.iban,
            customer=as_party(buyer_of(customer)),
            claims=[_claim(invoice, steps.get(invoice.id)) for invoice in invoices],
        )
        past = self._reminders[customer.id]
        self._preview.proposals.append(
            Proposal(
                customer_id=customer.id,
                step=number,
                recipients=self._recipients(customer),
                letter=letter,
                follows_id=past[-1].id if past else None,
            )
        )


def _claim(invoice: Overdue, step: int | None) -> Claim:
    return Claim(
        invoice_id=invoice.id,
        number=invoice.number,
        variable_symbol=invoice.variable_symbol,
        due_date=invoice.due_date,
        total=invoice.total,
        left=invoice.left,
        step=step,
    )


def _overdue_invoices(chosen: ColumnElement[bool]) -> dict[int, list[Overdue]]:
    """By customer, those due first in front."""
    is_theirs = Invoice.customer_id.in_(select(Customer.id).where(chosen))
    is_overdue = is_theirs & is_of_age(Age.PAST_DUE)
    query = select(
        Invoice.customer_id,
        Invoice.id,
        Invoice.number,
        Invoice.variable_symbol,
        Invoice.due_date,
        Invoice.total,
        Invoice.balance,
    ).where(is_overdue)
    by_customer = defaultdict(list)
    by_id = {}
    for row in db.session.execute(query.order_by(Invoice.due_date, Invoice.id)):
        by_id[row.id] = Overdue(
            id=row.id,
            number=row.number,
            variable_symbol=row.variable_symbol,
            due_date=row.due_date,
            total=row.total,
            left=row.balance,
        )
        by_customer[row.customer_id].append(by_id[row.id])

    reached = (
        select(Invoice.id, RemindedInvoice.step, func.coalesce(Reminder.sent_on, Reminder.date))
        .join(RemindedInvoice, RemindedInvoice.invoice_id == Invoice.id)
        .join(Reminder, Reminder.id == RemindedInvoice.reminder_id)
        .where(is_overdue, Reminder.status.in_(COUNTED))
    )
    for id, step, day in db.session.execute(reached.order_by(Reminder.id)):
        if step:
            by_id[id].step, by_id[id].reminded_on = step, day
    return by_customer


def _past_reminders(chosen: ColumnElement[bool]) -> dict[int, list[Any]]:
    """By customer, the latest last."""
    query = select(
        Reminder.customer_id,
        Reminder.id,
        Reminder.status,
        Reminder.sent_on,
        Reminder.error_code,
        Reminder.recipients,
    ).where(Reminder.customer_id.in_(select(Customer.id).where(chosen)))
    by_customer = defaultdict(list)
    for row in db.session.execute(query.order_by(Reminder.id)):
        by_customer[row.customer_id].append(row)
    return by_customer
