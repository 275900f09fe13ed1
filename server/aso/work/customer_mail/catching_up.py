"""Bringing what customers know up to date.

A city's year takes seconds to compare, so that is done before writing.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.database import batches, db
from aso.foundation.core.pacing import short_transaction
from aso.records.accounts.models import User
from aso.records.customers.models import Customer
from aso.work.calendar.visits import Site, Visits, visits_at
from aso.work.customer_mail import memory, phrases
from aso.work.customer_mail.change_letter import NewsItem, letters_of_changes
from aso.work.customer_mail.comparison import differences
from aso.work.customer_mail.models import ToldCustomer
from aso.work.customer_mail.readers import OVERVIEW, mail_reader, readers_by_customer
from aso.work.customer_mail.wording import Letter

# Without news, what a customer knows is stored afresh only this often, to keep it a year ahead.
_RENEWED_AFTER = timedelta(days=28)


@dataclass
class _Update:
    """What to store and to mail for one customer."""

    # As they were when the comparison began.
    revision: int
    last_change_at: datetime | None
    packed_visits: dict[Site, bytes] = field(default_factory=dict)
    news: list[NewsItem] = field(default_factory=list)
    # By the ids of their readers.
    letters: dict[int, Letter] = field(default_factory=dict)


def catch_up(customer_ids: Sequence[int]) -> None:
    if memory.is_half_remembered():
        return
    through = memory.known_through()
    updates = _compare(customer_ids, through)
    _write_letters(updates)
    with short_transaction():
        _store_and_mail(updates, through)


def _told_customers(ids: Collection[int]) -> Sequence[ToldCustomer]:
    return db.session.scalars(select(ToldCustomer).where(ToldCustomer.customer_id.in_(ids))).all()


def _compare(customer_ids: Sequence[int], through: date) -> dict[int, _Update]:
    updates = {
        customer.customer_id: _Update(
            revision=customer.revision, last_change_at=customer.last_change_at
        )
        for customer in _told_customers(customer_ids)
    }
    # A deactivated customer gets no mail, so what they know stays as it was until they are
    # restored.
    active_ids = db.session.scalars(
        select(Customer.id).where(Customer.id.in_(customer_ids), Customer.is_active)
    ).all()
    today = clock.today()
    for sites in batches(memory.touched_sites(active_ids), memory.SITES_AT_ONCE):
        told = memory.told_at(sites)
        true = visits_at(sites, through)
        for site in sites:
            update = updates[site.customer_id]
            found = differences(told[site].visits, true[site], told[site].through, today)
            update.news += [NewsItem(site.place_id, difference) for difference in found]
            if found or not _is_still_good(told[site], true[site], today, through):
                update.packed_visits[site] = memory.pack(true[site])
    return updates


def _is_still_good(told: memory.Told, true: Visits, today: date, through: date) -> bool:
    """Whether the truth differs only by what the passing days have added and taken away."""
    if not through - _RENEWED_AFTER < told.through <= through:
        return False
    in_sight = {
        key: visit
        for key, visit in true.items()
        if not visit.rule_date or visit.rule_date <= told.through
    }
    ahead = {key for key, visit in told.visits.items() if visit.date >= today}
    return in_sight.items() <= told.visits.items() and ahead <= true.keys()


def _write_letters(updates: dict[int, _Update]) -> None:
    with_news = [customer_id for customer_id, update in updates.items() if update.news]
    readers = readers_by_customer(User.customer_id.in_(with_news))
    for customer_id in with_news:
        users = readers[customer_id]
        if users:
            letters = letters_of_changes(updates[customer_id].news, {user.locale for user in users})
            updates[customer_id].letters = {user.id: letters[user.locale] for user in users}


def _store_and_mail(updates: dict[int, _Update], through: date) -> None:
    readers = readers_by_customer(User.customer_id.in_(updates))
    packed_visits = {}
    settled_ids = []
    for customer in _told_customers(updates):
        update = updates[customer.customer_id]
        if customer.revision != update.revision:
            # Another server or an order's confirmation has told them something meanwhile. The next
            # round compares anew.
            continue
        customer.revision += 1
        packed_visits.update(update.packed_visits)
        for user in readers[customer.customer_id]:
            letter = update.letters.get(user.id)
            if letter:
                mail_reader(user, phrases.CHANGED, letter.paragraphs, OVERVIEW, letter.files)
        if customer.last_change_at == update.last_change_at:
            settled_ids.append(customer.customer_id)
        else:
            # More has happened during the comparison, and starts to wait for the next mail.
            customer.first_change_at = customer.last_change_at
    memory.remember(packed_visits, through)
    memory.clear_touches(settled_ids)
