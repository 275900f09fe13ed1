"""What a person may change on a draft: its dates and its note."""

from aso.foundation.company.models import the_company
from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.models import set_fields
from aso.foundation.core.problems import invalid
from aso.foundation.web.schemas import Data, require_order
from aso.money.invoices.crediting import require_reason_after_supply
from aso.money.invoices.models import Invoice
from aso.money.invoices.numbering import Numbering
from aso.money.invoices.periods import period_around


def edit_draft(draft: Invoice, values: Data) -> None:
    changed = {name for name, value in values.items() if getattr(draft, name) != value}
    with db.session.no_autoflush:
        set_fields(draft, values)
        require_order(draft, "issue_date", "due_date")
        if "supply_date" in changed:
            _check_supply_date(draft)
        if changed & {"issue_date", "supply_date"}:
            _check_issue_date(draft)
        if draft.corrected and not draft.note:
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
