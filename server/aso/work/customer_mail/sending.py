"""Mailing customers what has changed in their pickups, and what comes tomorrow."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, time, timedelta
from itertools import chain

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.database import batches, db
from aso.foundation.core.days import DAY
from aso.foundation.core.models import Fact
from aso.foundation.core.pacing import short_transaction
from aso.foundation.core.phrases import Language
from aso.foundation.core.settings import settings
from aso.foundation.steps.waiting import finish_own_change
from aso.records.accounts.models import User
from aso.records.customers.models import Customer
from aso.records.places.models import Place
from aso.records.services.models import Service
from aso.work.calendar.visits import stored_visits
from aso.work.customer_mail import memory, phrases
from aso.work.customer_mail.catching_up import catch_up
from aso.work.customer_mail.models import ToldCustomer
from aso.work.customer_mail.readers import OVERVIEW, mail_reader, readers_by_customer
from aso.work.customer_mail.wording import Item, Letter, names_of, write_letter
from aso.work.pickups.models import Pickup, PickupState

# Time for the rest of a stop's reports to arrive, and for anyone to undo a slip.
QUIET_FOR = timedelta(seconds=20)
WAITS_AT_MOST = timedelta(minutes=10)
REMINDED_AT = time(15)
_REMINDED_OF = "reminded of"
_LAST_REMINDED = "last reminded"
_CUSTOMERS_AT_ONCE = 20


def remember_all_customers() -> None:
    """A change goes untold until this has run, so servers and commands run it first."""
    if settings().mail_server is None:
        return
    for customer_ids in batches(_customers_not_remembered(), _CUSTOMERS_AT_ONCE):
        with short_transaction():
            memory.start_remembering(customer_ids)
        finish_own_change()


def mail_changes() -> None:
    """One mail to each reader whose pickups are no longer as they were told."""
    if settings().mail_server is None:
        return
    remember_all_customers()
    for customer_ids in batches(_customers_gone_quiet(), _CUSTOMERS_AT_ONCE):
        catch_up(customer_ids)


def mail_reminders() -> None:
    tomorrow = clock.today() + DAY
    is_done = select(Fact).where(Fact.name == _REMINDED_OF, Fact.value >= tomorrow.isoformat())
    is_early = clock.now() < clock.instant_of(clock.today(), REMINDED_AT)
    if settings().mail_server is None or is_early or db.session.scalar(is_done):
        return
    wanting = select(User.customer_id).where(User.wants_reminders, User.customer_id.is_not(None))
    customer_ids = sorted({id for id in db.session.scalars(wanting) if id})
    for batch in batches(customer_ids, _CUSTOMERS_AT_ONCE):
        _remind(batch, tomorrow)
    with short_transaction():
        db.session.merge(Fact(name=_REMINDED_OF, value=tomorrow.isoformat()))


def _remind(customer_ids: Sequence[int], day: date) -> None:
    """Batches come in the order of ids. A city's letter takes seconds, so it is written first."""
    letters = _reminders(_not_yet_reminded(customer_ids, day), day)
    if not letters:
        return
    with short_transaction():
        # Another server may have done it meanwhile.
        left = _not_yet_reminded(customer_ids, day)
        if not left:
            return
        db.session.merge(Fact(name=_LAST_REMINDED, value=_mark(day, left[-1])))
        readers = readers_by_customer(User.id.in_(letters) & User.customer_id.in_(left))
        for user in chain(*readers.values()):
            mail_reader(
                user,
                subject=phrases.TOMORROW,
                paragraphs=letters[user.id].paragraphs,
                path=OVERVIEW,
                files=letters[user.id].files,
                # A reminder that is late is not sent.
                expires_at=clock.instant_of(day, time()),
            )


def _not_yet_reminded(customer_ids: Sequence[int], day: date) -> list[int]:
    last = db.session.scalar(select(Fact.value).filter_by(name=_LAST_REMINDED)) or ""
    return [id for id in customer_ids if _mark(day, id) > last]


def _mark(day: date, customer_id: int) -> str:
    """Marks sort as their reminders follow each other."""
    return f"{day} {customer_id:012}"


def _reminders(customer_ids: Sequence[int], day: date) -> dict[int, Letter]:
    """By the ids of their readers."""
    readers = readers_by_customer(User.wants_reminders & User.customer_id.in_(customer_ids))
    letters = {}
    for customer_id, items in _items_to_remind_of(customer_ids, day).items():
        for user in readers[customer_id]:
            letters[user.id] = write_letter(Language(user.locale), {None: items})
    return letters


def _items_to_remind_of(customer_ids: Sequence[int], day: date) -> dict[int, list[Item]]:
    """By customer."""
    found = stored_visits(Pickup.date == day, Pickup.customer_id.in_(customer_ids))
    due = [stored for stored in found if stored.visit.state == PickupState.PLANNED]
    places = names_of(Place, {stored.site.place_id for stored in due})
    services = names_of(Service, {stored.visit.service_id for stored in due})
    items: dict[int, list[Item]] = defaultdict(list)
    for stored in due:
        item = Item(
            day=day,
            place=places[stored.site.place_id],
            service=services[stored.visit.service_id],
            quantity=stored.visit.quantity,
            skip_action=stored.visit.skip_action,
        )
        items[stored.site.customer_id].append(item)
    return items


def _customers_not_remembered() -> Sequence[int]:
    """Those whose logins date from before an upgrade, or from before there was a mail server."""
    has_login = Customer.id.in_(select(User.customer_id))
    unknown = select(Customer.id).where(
        has_login, Customer.id.not_in(select(ToldCustomer.customer_id))
    )
    return db.session.scalars(unknown).all()


def _customers_gone_quiet() -> Sequence[int]:
    is_quiet = ToldCustomer.last_change_at < clock.now() - QUIET_FOR
    is_overdue = ToldCustomer.first_change_at < clock.now() - WAITS_AT_MOST
    waiting = select(ToldCustomer.customer_id).where(
        ToldCustomer.first_change_at.is_not(None), is_quiet | is_overdue
    )
    return db.session.scalars(waiting).all()
