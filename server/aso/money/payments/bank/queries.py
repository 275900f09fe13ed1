"""The queue, and what has been kept out of it."""

from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import Select, func, select

from aso.foundation.core.database import db
from aso.money.payments.bank.models import BankItem, Outcome
from aso.money.payments.bank.payers import Transfer
from aso.money.payments.models import Payment, PaymentKind


class Pile(StrEnum):
    WAITING = "waiting"
    # The office has said that these are no customer's.
    SET_ASIDE = "setAside"
    OUTGOING = "outgoing"


@dataclass(frozen=True, kw_only=True)
class Entry(Transfer):
    # An outgoing item has no payment, and a payment that was typed in has no item.
    payment_id: int | None
    item_id: int | None
    is_reversal: bool


def count_of(pile: Pile) -> int:
    counted = select(func.count()).select_from(_query_of(pile).order_by(None).subquery())
    return db.session.execute(counted).scalar_one()


def entries_of(pile: Pile, first: int = 0, most: int | None = None) -> list[Entry]:
    rows = db.session.execute(_query_of(pile).offset(first).limit(most))
    return [entry_of(payment, item) for payment, item in rows]


def waiting_entries() -> list[Entry]:
    return entries_of(Pile.WAITING)


def entry_of(payment: Payment | None, item: BankItem | None) -> Entry:
    if item:
        return Entry(
            payment_id=item.payment_id,
            item_id=item.id,
            date=item.date,
            amount=item.amount,
            variable_symbol=item.variable_symbol,
            account=item.account,
            name=item.name,
            message=item.message,
            is_reversal=item.is_reversal,
        )
    assert payment
    return Entry(
        payment_id=payment.id,
        item_id=None,
        date=payment.date,
        amount=-payment.amount if payment.kind == PaymentKind.REFUND else payment.amount,
        variable_symbol=payment.variable_symbol,
        account=None,
        name=None,
        message=payment.note,
        is_reversal=False,
        is_from_bank=False,
    )


def item_of(payment_id: int) -> BankItem | None:
    return db.session.scalar(select(BankItem).filter_by(payment_id=payment_id))


def _query_of(pile: Pile) -> Select[Payment, BankItem]:
    both = select(Payment, BankItem)
    if pile == Pile.OUTGOING:
        items = both.select_from(BankItem).outerjoin(Payment)
        outgoing = items.where(BankItem.outcome == Outcome.OUTGOING)
        return outgoing.order_by(BankItem.date.desc(), BankItem.id.desc())
    nobodys = both.select_from(Payment).outerjoin(BankItem).where(Payment.customer_id.is_(None))
    if pile == Pile.WAITING:
        return nobodys.where(Payment.reversed_on.is_(None)).order_by(Payment.date, Payment.id)
    set_aside = nobodys.where(
        Payment.reversed_on.is_not(None), BankItem.outcome.is_distinct_from(Outcome.REVERSED)
    )
    return set_aside.order_by(Payment.reversed_on.desc(), Payment.id.desc())
