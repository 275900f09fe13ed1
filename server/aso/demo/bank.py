"""The made-up hauler's last statement, of which a few payments wait."""

from decimal import Decimal

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.money.invoices.models import Invoice
from aso.money.payments.bank.reading import own_accounts
from aso.money.payments.bank.statement import Format, Item
from aso.money.payments.bank.storing import Source, store_incoming, store_outgoing


def seed_bank() -> None:
    unpaid = select(Invoice).where(Invoice.balance > 0).order_by(Invoice.id.desc())
    incoming = [_item(Decimal("12.40"), "Připsaný úrok")]
    for number, invoice in enumerate(db.session.scalars(unpaid.limit(2))):
        # One forgot the symbol, and the other's bookkeeper put it into the message.
        name = "Marie Dvořáková" if number else invoice.customer.name.upper()
        message = f"Faktura {invoice.number}" if number else "Svoz odpadu"
        incoming.append(_item(invoice.left_to_pay, name, f"240012345{number}/2010", message))
    source = Source(load_key="demo", format=Format.CAMT, own_account=own_accounts().accounts[0])
    store_incoming(source, incoming)
    store_outgoing(source, [_item(Decimal("-18420.50"), "Čerpací stanice Jih", "1234567899/0800")])


def _item(
    amount: Decimal, name: str, account: str | None = None, message: str | None = None
) -> Item:
    day = clock.today() - 3 * DAY
    return Item(
        date=day, other_date=day, amount=amount, name=name, account=account, message=message
    )
