"""What the bank has said of a customer: their name, their account and their messages."""

from collections.abc import Sequence

from sqlalchemy import select, update

from aso.foundation.core.database import db
from aso.foundation.core.scope import unscoped
from aso.foundation.jobs.models import Job
from aso.money.payments.bank.loading import load_statements
from aso.money.payments.bank.models import BankItem
from aso.money.payments.models import Payment


def bank_items_of(customer_id: int) -> Sequence[BankItem]:
    """With the reversals and the outgoing items of their accounts, which are nobody else's."""
    theirs = select(BankItem).join(Payment).where(Payment.customer_id == customer_id)
    items = db.session.scalars(theirs).all()
    of_their_accounts = BankItem.account.in_({item.account for item in items if item.account})
    others = select(BankItem).outerjoin(Payment).where(of_their_accounts)
    return [*items, *db.session.scalars(others.where(Payment.customer_id.is_(None)))]


@unscoped()
def erase_payer(customer_id: int) -> None:
    """The items stay, so that an old statement still brings nothing twice."""
    items = bank_items_of(customer_id)
    names = {item.name for item in items}
    symbols = {item.variable_symbol for item in items} - {None}
    theirs = update(BankItem).where(BankItem.id.in_([item.id for item in items]))
    db.session.execute(theirs.values(name=None, account=None, message=None))
    for job in db.session.scalars(select(Job).filter_by(kind=load_statements.__name__)):
        if job.result:
            skipped = [
                each | {"name": None}
                if each["name"] in names or each["variableSymbol"] in symbols
                else each
                for each in job.result["skippedItems"]
            ]
            job.result = job.result | {"skippedItems": skipped}
