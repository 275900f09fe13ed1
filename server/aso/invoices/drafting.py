"""The month's run. A customer has at most one draft, which a later run brings up to date."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import select
from sqlalchemy.orm import undefer

from aso.billing.models import Charge
from aso.company.models import the_company
from aso.core import clock
from aso.core.database import batches, db, let_others_write, transaction
from aso.core.models import set_fields
from aso.customers.models import Customer
from aso.invoices.contents import contents_of
from aso.invoices.models import Invoice
from aso.invoices.queries import billable_items, buyer_of, seller_of, standing_of_customers
from aso.jobs.running import Run, job_kind
from aso.web.schemas import Data

_CUSTOMERS_AT_ONCE = 40


@job_kind
def draft_invoices(run: Run) -> Data:
    """Customers who are named get their draft even if they are not ready, of what can be billed."""
    to_date, named = date.fromisoformat(run.arguments["to_date"]), run.arguments["customer_ids"]
    standing = {row["customer"].id: row["is_ready"] for row in standing_of_customers(to_date, named)}
    chosen = [id for id, is_ready in standing.items() if is_ready or named]
    # Their charges may all have been waived since.
    drafted = db.session.scalars(
        select(Invoice.customer_id).where(Invoice.number.is_(None), Invoice.supply_date <= to_date)
    )
    chosen += [id for id in drafted if id not in standing and (not named or id in named)]
    invoice_ids: list[int] = []
    for number, batch in enumerate(batches(chosen, _CUSTOMERS_AT_ONCE)):
        run.report(number * _CUSTOMERS_AT_ONCE / len(chosen))
        with transaction():
            invoice_ids += draft_for(batch, to_date)
        let_others_write()
    return {"invoiceIds": invoice_ids, "skippedCustomerIds": sorted(standing.keys() - set(chosen))}


def draft_for(customer_ids: Sequence[int], to_date: date) -> list[int]:
    items = billable_items(Charge.customer_id.in_(customer_ids), Charge.date <= to_date)
    earlier = select(Invoice).where(Invoice.customer_id.in_(customer_ids), Invoice.number.is_(None))
    drafts = {draft.customer_id: draft for draft in db.session.scalars(earlier.options(undefer(Invoice.items)))}
    seller, made = seller_of(the_company()), []
    for customer in db.session.scalars(
        select(Customer).where(Customer.id.in_(customer_ids)).order_by(Customer.name_key)
    ).all():
        contents = contents_of(items[customer.id], customer.invoice_detail == "place")
        draft = drafts.get(customer.id) or Invoice(customer_id=customer.id)
        if contents["net"]:
            if draft.items != contents["items"]:
                draft.supply_date = min(to_date, clock.today())
            set_fields(draft, contents | {"seller": seller, "buyer": buyer_of(customer)})
            made.append(draft)
        elif draft.id:
            db.session.delete(draft)
    db.session.add_all(made)
    db.session.flush()
    return [draft.id for draft in made]
