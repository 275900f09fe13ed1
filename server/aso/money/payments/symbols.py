"""Finding invoices by their variable symbols."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import select

from aso.foundation.core.database import batches, db
from aso.money.invoices.models import Invoice, InvoiceKind
from aso.money.invoices.numbering import spellings_of, without_zeros


class Named(NamedTuple):
    invoice_id: int
    customer_id: int


def invoices_named_by(symbols: Iterable[str]) -> dict[str, Named]:
    """By symbol as given, for those that name exactly one invoice. Leading zeros do not count."""
    asked = {symbol: without_zeros(symbol) for symbol in symbols}
    found = defaultdict(list)
    for batch in batches(sorted(set(asked.values()) - {""})):
        spellings = [spelling for symbol in batch for spelling in spellings_of(symbol)]
        query = select(Invoice.variable_symbol, Invoice.id, Invoice.customer_id).where(
            Invoice.variable_symbol.in_(spellings), Invoice.kind == InvoiceKind.INVOICE
        )
        for symbol, *ids in db.session.execute(query):
            found[without_zeros(symbol or "")].append(Named(*ids))
    return {given: found[bare][0] for given, bare in asked.items() if len(found[bare]) == 1}
