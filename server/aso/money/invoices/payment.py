"""How an invoice is paid."""

from dataclasses import dataclass

from aso.money.invoices.models import Invoice, InvoiceKind

# The format's own limit.
_MOST_BY_QR = 10_000_000


@dataclass(frozen=True)
class DomesticAccount:
    number: str
    bank_code: str


def qr_payment(invoice: Invoice) -> str | None:
    """The text of a QR Platba code, for what is left to pay."""
    if invoice.number is None or invoice.kind != InvoiceKind.INVOICE:
        return None
    if not 0 < invoice.left_to_pay < _MOST_BY_QR:
        return None
    return (
        f"SPD*1.0*ACC:{invoice.seller.iban}*AM:{invoice.left_to_pay:.2f}*CC:CZK"
        f"*X-VS:{invoice.variable_symbol}"
    )


def domestic_account(iban: str | None) -> DomesticAccount | None:
    """The account in a Czech IBAN, as Czech banks write it."""
    if not iban or not iban.startswith("CZ"):
        return None
    prefix = iban[8:14].lstrip("0")
    number = iban[14:].lstrip("0")
    return DomesticAccount(number="-".join(filter(None, [prefix, number])), bank_code=iban[4:8])
