"""Telling customers of their new days, and the office of those whom no mail reaches.

A customer with a login hears of every change through `customer_mail`. One who has only a contact
address is mailed from here.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy import select

from aso.dispatch.week.rule_moves import Rules
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import batches, db
from aso.foundation.core.phrases import Language, Phrase
from aso.foundation.core.settings import settings
from aso.foundation.mail.actions import queue_mail
from aso.foundation.steps.kinds import stepped
from aso.records.accounts.models import User
from aso.records.customers.models import Customer
from aso.work.customer_mail import phrases
from aso.work.customer_mail.readers import readers_by_customer
from aso.work.customer_mail.wording import Item, short_day, write_letter
from aso.work.plans.recurrence import Rule
from aso.work.plans.sentences import sentence_of


@dataclass(frozen=True, kw_only=True)
class NewDay:
    """What a customer needs to know of one plan."""

    place: str
    service: str
    quantity: Decimal
    # Of the first pickup that is on another day than it would have been.
    date: dt.date
    # A single pickup has the day that it leaves, and a standing change the plan's new rules.
    old_date: dt.date | None = None
    rules: Rules | None = None


@dataclass(frozen=True)
class Notice:
    customer_id: int
    new_days: list[NewDay]


@dataclass(frozen=True)
class Audience:
    mailed_count: int
    # Those who have no login, and are mailed at their contact address.
    notices: list[Notice]
    unreachable: list[Customer]


def audience_of(new_days: Sequence[tuple[int, NewDay]]) -> Audience:
    """Each new day comes with the id of its customer."""
    by_customer = defaultdict(list)
    for customer_id, new_day in new_days:
        by_customer[customer_id].append(new_day)
    has_mail = settings().mail_server is not None
    notices = []
    unreachable = []
    for ids in batches(list(by_customer), 5000):
        readers = readers_by_customer(User.customer_id.in_(ids))
        for customer in db.session.scalars(select(Customer).where(Customer.id.in_(ids))):
            if not has_mail or not (readers[customer.id] or customer.email):
                unreachable.append(customer)
            elif not readers[customer.id]:
                notices.append(Notice(customer.id, by_customer[customer.id]))
    unreachable.sort(key=lambda customer: customer.name_key)
    return Audience(len(by_customer) - len(unreachable), notices, unreachable)


@stepped(size=25)
def mail_contacts(_: Actor, notices: Sequence[Notice]) -> None:
    for notice in notices:
        customer = db.session.get(Customer, notice.customer_id)
        if customer is None or not customer.email:
            continue
        language = Language.of_country(customer.country)
        sections: dict[Phrase | None, list[Item]] = defaultdict(list)
        for new_day in sorted(notice.new_days, key=lambda each: each.date):
            heading = phrases.MOVED if new_day.rules is None else phrases.NEW_DAYS
            sections[heading].append(_item_of(new_day, language))
        letter = write_letter(language, sections)
        queue_mail(customer.email, language.say(phrases.CHANGED), letter.paragraphs, letter.files)


def _item_of(new_day: NewDay, language: Language) -> Item:
    if new_day.old_date:
        remark = language.say(phrases.WAS, before=short_day(language, new_day.old_date))
    else:
        remark = sentence_of(tuple(map(Rule.from_json, new_day.rules or ())), language)
    return Item(new_day.date, new_day.place, new_day.service, new_day.quantity, remark)
