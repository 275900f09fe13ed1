from dataclasses import dataclass

from aso.foundation.core.events import Event


@dataclass(frozen=True)
class InvoiceIssued(Event):
    """An invoice or a credit note has got its number."""

    customer_id: int
