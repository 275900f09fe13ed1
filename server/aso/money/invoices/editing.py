"""What a person may change on an invoice: a draft's dates and note, and whether it is paid."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from aso.foundation.company.models import the_company
from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.models import set_fields
from aso.foundation.core.partial import UNSET, Maybe, given
from aso.foundation.core.ports import Port
from aso.foundation.core.problems import invalid, invoiced
from aso.foundation.web.schemas import require_order
from aso.money.invoices.crediting import require_reason_after_supply
from aso.money.invoices.models import Invoice
from aso.money.invoices.numbering import Numbering
from aso.money.invoices.periods import period_around

# Records their payments, or with None takes them back. It gives the ids of those that it changed.
mark_paid: Port[[Sequence[Invoice], date | None], list[int]] = Port()


@dataclass(frozen=True)
class InvoiceChange:
    issue_date: Maybe[date | None] = UNSET
    supply_date: Maybe[date] = UNSET
    due_date: Maybe[date | None] = UNSET
    note: Maybe[str | None] = UNSET
    order_number: Maybe[str | None] = UNSET


def edit_invoice(invoice: Invoice, change: InvoiceChange) -> None:
    values = given(change)
    changed = {name for name, value in values.items() if getattr(invoice, name) != value}
    if invoice.number:
        if changed:
            raise invoiced()
        return
    with db.session.no_autoflush:
        set_fields(invoice, values)
        require_order(invoice, "issue_date", "due_date")
        if "supply_date" in changed:
            _check_supply_date(invoice)
        if changed & {"issue_date", "supply_date"}:
            _check_issue_date(invoice)
        if invoice.corrected and not invoice.note:
            # It is the credit note's reason.
            raise invalid("note", "required")


def _check_supply_date(draft: Invoice) -> None:
    if draft.corrected:
        require_reason_after_supply(draft.corrected, draft.supply_date)
    elif draft.supply_date > clock.today():
        raise invalid("supplyDate", "inTheFuture")
    elif period_around(draft.supply_date, the_company()).first != draft.period_from:
        raise invalid("supplyDate", "otherMonth")


def _check_issue_date(draft: Invoice) -> None:
    if draft.issue_date is None:
        return
    if draft.issue_date > clock.today():
        raise invalid("issueDate", "inTheFuture")
    if draft.issue_date < draft.supply_date:
        raise invalid("issueDate", "beforeSupply")
    Numbering(the_company()).require_in_order(draft.issue_date)
