from collections.abc import Sequence

from flask import Response, request
from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.problems import conflict, invalid
from aso.foundation.jobs.api import JobSchema
from aso.foundation.jobs.file_making import download
from aso.foundation.jobs.models import Job
from aso.foundation.web.api import endpoint
from aso.foundation.web.exporting import Wording, by_record
from aso.foundation.web.fields import Whole
from aso.foundation.web.listing import Condition, Filter, flag, period_filters
from aso.foundation.web.resource import Resource
from aso.foundation.web.schemas import Data
from aso.foundation.web.spreadsheets import Cell
from aso.money.payments import actions
from aso.money.payments.bank.loading import start_loading
from aso.money.payments.bank.reading import MAX_BYTES, own_accounts, read_statements
from aso.money.payments.models import Allocation, Payment
from aso.money.payments.receipt_pdf import write_receipt
from aso.money.payments.schemas import PaymentSchema
from aso.records.customers.models import Customer


def _settles(invoice_id: int) -> Condition:
    return Payment.id.in_(select(Allocation.payment_id).filter_by(invoice_id=invoice_id))


def _invoice_numbers(payment: Payment, _: Wording) -> Cell:
    return actions.numbers_settled_by(payment) or ""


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

    @endpoint("POST", "/import", gives=JobSchema, status=202, upload=MAX_BYTES, slow=True)
    def load_statement(self) -> Job:
        """The body is a bank statement of up to 20 MB: ABO/GPC, CAMT.053 or Fio's CSV.

        The job's result counts the items that are `matched`, `unmatched` and `skipped`, and names
        the last with their reasons in `skippedItems`.
        """
        # A file that is refused leaves nothing behind, not even a job.
        read_statements(request.get_data(), own_accounts())
        return start_loading(self.actor, request.get_data())

    def add(self, values: Data) -> Payment:
        require_customer(values.get("customer_id"))
        return actions.record_payment(actions.NewPayment(**values))

    def change(self, record: Payment, values: Data) -> None:
        require_customer(values.get("customer_id"))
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


def require_customer(customer_id: int | None) -> None:
    if customer_id is None:
        return
    customer = db.session.get(Customer, customer_id)
    if customer is None:
        raise invalid("customerId", "notFound")
    # A deactivated customer may still pay, but a merged one has no account any more.
    if customer.merged_into_id:
        raise conflict("CUSTOMER_MERGED", "This customer has been merged into another.")
