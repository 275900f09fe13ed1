from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.problems import not_found
from aso.foundation.web.api import Api, endpoint
from aso.money.invoices.models import Invoice
from aso.money.payments.api import PaymentApi, require_customer
from aso.money.payments.bank import actions, schemas
from aso.money.payments.bank.models import BankItem
from aso.money.payments.bank.queries import Pile, count_of, entries_of, item_of
from aso.money.payments.bank.suggestions import Suggestion, suggest
from aso.money.payments.models import Payment
from aso.money.payments.schemas import PaymentSchema
from aso.records.customers.models import Customer

PAGE = 25
_MOST_SUGGESTED = 4


@dataclass(frozen=True)
class QueueQuery:
    pile: Pile
    first: int


class BankApi(Api):
    resource_name = "bank"

    @endpoint("GET", "/count", gives=schemas.WaitingCountSchema)
    def count(self) -> dict[str, int]:
        return {"count": count_of(Pile.WAITING)}

    @endpoint("GET", "/queue", takes=schemas.QueueQuerySchema, gives=schemas.BankQueueSchema)
    def queue(self, data: QueueQuery) -> dict[str, Any]:
        """25 payments that are nobody's yet, each with suggestions of whose it may be."""
        entries = entries_of(data.pile, data.first, PAGE)
        suggested = suggest(entries) if data.pile == Pile.WAITING else [[] for _ in entries]
        shown = _with_records([each[:_MOST_SUGGESTED] for each in suggested])
        return {
            "total": count_of(data.pile),
            "entries": [
                vars(entry) | {"suggestions": suggestions}
                for entry, suggestions in zip(entries, shown, strict=True)
            ],
        }

    @endpoint("GET", "/payments/<int:id>", gives=schemas.LoadedItemSchema)
    def item(self, id: int) -> BankItem:
        """What the statement said of a payment."""
        return _found(item_of(id))

    @endpoint("POST", "/payments/<int:id>/match", takes=schemas.MatchSchema, gives=PaymentSchema)
    def match(self, id: int, data: actions.Match) -> Payment:
        payment = PaymentApi().find(id)
        require_customer(data.customer_id)
        actions.match(payment, data)
        return _afresh(payment)

    @endpoint("POST", "/payments/<int:id>/setAside", gives=PaymentSchema)
    def set_aside(self, id: int) -> Payment:
        payment = PaymentApi().find(id)
        actions.set_aside(payment)
        return _afresh(payment)

    @endpoint("POST", "/payments/<int:id>/putBack", gives=PaymentSchema)
    def put_back(self, id: int) -> Payment:
        """Undoes matching, or setting aside."""
        payment = PaymentApi().find(id)
        actions.put_back(payment)
        return _afresh(payment)

    @endpoint("POST", "/outgoing/<int:id>/putBack", gives=PaymentSchema)
    def queue_outgoing(self, id: int) -> Payment:
        """Puts an outgoing item into the queue, as a refund."""
        return actions.queue_outgoing(_found(db.session.get(BankItem, id)))


def _found(item: BankItem | None) -> BankItem:
    if item is None:
        raise not_found()
    return item


def _afresh(payment: Payment) -> Payment:
    db.session.flush()
    db.session.expire(payment)
    return payment


def _with_records(suggested: Sequence[Sequence[Suggestion]]) -> list[list[dict[str, Any]]]:
    every = [each for suggestions in suggested for each in suggestions]
    customers = select(Customer).where(Customer.id.in_({each.customer_id or 0 for each in every}))
    invoices = select(Invoice.id, Invoice.number, Invoice.balance).where(
        Invoice.id.in_({id for each in every for id in each.invoice_ids})
    )
    customer_by_id = {customer.id: customer for customer in db.session.scalars(customers)}
    invoice_by_id = {row.id: row._asdict() for row in db.session.execute(invoices)}

    def shown(suggestion: Suggestion) -> dict[str, Any]:
        return {
            "customer": customer_by_id.get(suggestion.customer_id or 0),
            "reasons": suggestion.reasons,
            "invoices": [invoice_by_id[id] for id in suggestion.invoice_ids],
            "recorded": suggestion.recorded,
        }

    return [[shown(each) for each in suggestions] for suggestions in suggested]
