from collections.abc import Sequence

from flask import Response
from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.problems import conflict, invalid
from aso.foundation.jobs.file_making import download
from aso.foundation.web.api import endpoint
from aso.foundation.web.exporting import Wording, by_record
from aso.foundation.web.fields import Whole
from aso.foundation.web.listing import Condition, Filter, flag, period_filters
from aso.foundation.web.resource import Resource
from aso.foundation.web.schemas import Data
from aso.foundation.web.spreadsheets import Cell
from aso.money.payments import actions
from aso.money.payments.models import Allocation, Payment
from aso.money.payments.receipt_pdf import write_receipt
from aso.money.payments.schemas import PaymentSchema
from aso.records.customers.models import Customer


def _settles(invoice_id: int) -> Condition:
    return Payment.id.in_(select(Allocation.payment_id).filter_by(invoice_id=invoice_id))


def _invoice_numbers(payment: Payment, _: Wording) -> Cell:
    return ", ".join(each.number for each in payment.allocations if each.number)


class PaymentApi(Resource[Payment]):
    """Deleting one reverses it."""

    resource_name = "payments"
    model = Payment
    schema = PaymentSchema
    default_sort = ("date", "DESC")
    fixed_fields = ("kind", "date", "amount", "method", "variable_symbol")
    searched_relations = ("customer",)
    export_columns = {"allocations": by_record("allocations", _invoice_numbers)}
    filters = period_filters(Payment.date) | {
        "invoiceId": Filter(Whole(), _settles),
        "isReversed": flag(lambda: Payment.reversed_on.is_not(None)),
    }

    @endpoint("GET", "/<int:id>/receipt")
    def receipt(self, id: int) -> Response:
        """A PDF, for cash."""
        payment = self.find(id)
        if payment.receipt_number is None:
            raise conflict("NO_RECEIPT", "Only cash has a receipt.")
        return download(write_receipt, id, f"{payment.receipt_number}.pdf")

    def add(self, values: Data) -> Payment:
        _require_customer(values)
        return actions.record_payment(actions.NewPayment(**values))

    def change(self, record: Payment, values: Data) -> None:
        _require_customer(values)
        actions.change_payment(record, actions.PaymentChange(**values))

    def remove(self, record: Payment) -> None:
        actions.reverse_payments([record])

    def remove_selected(self, ids: Sequence[int]) -> None:
        actions.reverse_payments(self.with_ids(ids))

    def matches_words(self, words: str) -> Condition:
        number = words.strip()
        return (
            super().matches_words(words)
            | (Payment.variable_symbol == number)
            | (Payment.receipt_number == number.upper())
        )


def _require_customer(values: Data) -> None:
    customer_id = values.get("customer_id")
    if customer_id is not None and db.session.get(Customer, customer_id) is None:
        raise invalid("customerId", "notFound")
