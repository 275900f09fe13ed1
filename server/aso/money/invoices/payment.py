"""How an invoice is paid."""

from aso.money.invoices.models import Invoice, InvoiceKind

# The format's own limit.
_MOST_BY_QR = 10_000_000


def qr_payment(invoice: Invoice) -> str | None:
    """The text of a QR Platba code."""
    if (
        invoice.number is None
        or invoice.kind != InvoiceKind.INVOICE
        or not 0 < invoice.total < _MOST_BY_QR
    ):
        return None
    return f"SPD*1.0*ACC:{invoice.seller['iban']}*AM:{invoice.total:.2f}*CC:CZK*X-VS:{invoice.variable_symbol}"


def domestic_account(iban: str) -> tuple[str, str] | None:
    """The account number and the bank code in a Czech IBAN."""
    if not iban.startswith("CZ"):
        return None
    return "-".join(filter(None, [iban[8:14].lstrip("0"), iban[14:].lstrip("0")])), iban[4:8]
