"""How an invoice is paid."""

from dataclasses import dataclass
from decimal import Decimal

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
    return qr_text(invoice.seller.iban, invoice.left_to_pay, invoice.variable_symbol)


def qr_text(iban: str | None, amount: Decimal, variable_symbol: str | None) -> str | None:
    if not 0 < amount < _MOST_BY_QR:
        return None
    return f"SPD*1.0*ACC:{iban}*AM:{amount:.2f}*CC:CZK*X-VS:{variable_symbol}"


def in_fours(iban: str) -> str:
    return " ".join(iban[start : start + 4] for start in range(0, len(iban), 4))


def account_number(iban: str | None) -> str | None:
    account = domestic_account(iban)
    return f"{account.number}/{account.bank_code}" if account else None


def domestic_account(iban: str | None) -> DomesticAccount | None:
    """The account in a Czech IBAN, as Czech banks write it."""
    if not iban or not iban.startswith("CZ"):
        return None
    prefix = iban[8:14].lstrip("0")
    number = iban[14:].lstrip("0")
    return DomesticAccount(number="-".join(filter(None, [prefix, number])), bank_code=iban[4:8])
