"""Mailing customers what has changed in their pickups, and what comes tomorrow."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import time, timedelta

from sqlalchemy import select

from aso.accounts.models import User
from aso.billing.order_costs import OrderCost, costs_of_orders
from aso.calendar.phrases import REASONS
from aso.calendar.visits import Site, Visit, stored_visits, visits_at
from aso.core import clock
from aso.core.database import batches, db, let_others_write, transaction
from aso.core.days import DAY
from aso.core.models import Fact
from aso.core.phrases import Language, Phrase
from aso.core.settings import settings
from aso.customers.models import Customer
from aso.notices import memory, phrases, replies, watching  # noqa: F401 (the last two listen to signals)
from aso.notices.comparison import Difference, Kind, differences
from aso.notices.models import ToldCustomer
from aso.notices.readers import mail_reader, readers_by_customer
from aso.notices.wording import Item, cost_in_words, names_of, number, short_day, write_letter
from aso.pickups.models import PLANNED, Pickup
from aso.places.models import Place
from aso.services.models import Service

# Time for the rest of a stop's reports to arrive, and for anyone to undo a slip.
QUIET_FOR = timedelta(seconds=20)
WAITS_AT_MOST = timedelta(minutes=10)
REMINDED_AT = time(15)
_REMINDED_OF = "reminded of"
_OVERVIEW = "/dashboard/customer"
# Without news, what a customer knows is stored afresh only this often, to keep it a year ahead.
_RENEWED_AFTER = timedelta(days=28)
_CUSTOMERS_AT_ONCE = 100
_HEADINGS = {
    Kind.FAILED: phrases.FAILED,
    Kind.RETRIED: phrases.RETRIED,
    Kind.COLLECTED: phrases.COLLECTED,
    Kind.CANCELLED: phrases.CANCELLED,
    Kind.MOVED: phrases.MOVED,
    Kind.ADDED: phrases.ADDED,
    Kind.CHANGED: phrases.OTHER_TERMS,
}

# With the id of its place.
News = list[tuple[int, Difference]]


def mail_changes() -> None:
    """One mail to each reader whose pickups are no longer as they were told."""
    if settings().mail_server is None:
        return
    for customer_ids in _in_turns(_customers_not_remembered()):
        with transaction():
            memory.start_remembering(customer_ids)
    for customer_ids in _in_turns(_customers_gone_quiet()):
        with transaction():
            _tell(customer_ids)


def mail_reminders() -> None:
    tomorrow = clock.today() + DAY
    is_done = select(Fact).where(Fact.name == _REMINDED_OF, Fact.value >= tomorrow.isoformat())
    is_early = clock.now() < clock.instant_of(clock.today(), REMINDED_AT)
    if settings().mail_server is None or is_early or db.session.scalar(is_done):
        return
    with transaction():
        if not db.session.scalar(is_done):
            db.session.merge(Fact(name=_REMINDED_OF, value=tomorrow.isoformat()))
            _remind()


def _remind() -> None:
    tomorrow = clock.today() + DAY
    keen = select(User.customer_id).where(User.wants_reminders)
    found = stored_visits(Pickup.date == tomorrow, Pickup.customer_id.in_(keen))
    due = [each for each in found if each.visit.state == PLANNED]
    places = names_of(Place, {each.site.place_id for each in due})
    services = names_of(Service, {each.visit.service_id for each in due})
    items: dict[int, list[Item]] = defaultdict(list)
    for each in due:
        item = Item(tomorrow, places[each.site.place_id], services[each.visit.service_id], each.visit.quantity)
        items[each.site.customer_id].append(item)

    readers = readers_by_customer(User.wants_reminders.is_(True))
    midnight = clock.instant_of(tomorrow, time())
    for customer_id, theirs in items.items():
        for user in readers[customer_id]:
            letter = write_letter(Language(user.locale), {None: theirs})
            mail_reader(user, phrases.TOMORROW, letter.paragraphs, _OVERVIEW, letter.files, expires_at=midnight)


def _customers_not_remembered() -> Sequence[int]:
    """Those whose logins date from before an upgrade, or from before there was a mail server."""
    has_login = Customer.id.in_(select(User.customer_id))
    unknown = select(Customer.id).where(has_login, Customer.id.not_in(select(ToldCustomer.customer_id)))
    return db.session.scalars(unknown).all()


def _customers_gone_quiet() -> Sequence[int]:
    is_quiet = ToldCustomer.last_change_at < clock.now() - QUIET_FOR
    is_overdue = ToldCustomer.first_change_at < clock.now() - WAITS_AT_MOST
    waiting = select(ToldCustomer.customer_id).where(ToldCustomer.first_change_at.is_not(None), is_quiet | is_overdue)
    return db.session.scalars(waiting).all()


def _in_turns(customer_ids: Sequence[int]) -> Iterator[Sequence[int]]:
    for position, batch in enumerate(batches(customer_ids, _CUSTOMERS_AT_ONCE)):
        if position:
            let_others_write()
        yield batch


def _tell(customer_ids: Sequence[int]) -> None:
    # A deactivated customer gets no mail, so what they know stays as it was until they are restored.
    active_ids = db.session.scalars(select(Customer.id).where(Customer.id.in_(customer_ids), Customer.is_active)).all()
    news: dict[int, News] = defaultdict(list)
    for sites in batches(memory.touched_sites(active_ids), memory.SITES_AT_ONCE):
        for site, found in _catch_up(sites).items():
            news[site.customer_id] += [(site.place_id, difference) for difference in found]
    memory.clear_touches(customer_ids)

    for customer_id, users in readers_by_customer(User.customer_id.in_(news)).items():
        _mail_news(users, news[customer_id or 0])


def _catch_up(sites: Sequence[Site]) -> dict[Site, list[Difference]]:
    """Compare what was told with what is true, and from now on take the truth as told."""
    today, through = clock.today(), memory.known_through()
    told, true = memory.told_at(sites), visits_at(sites, through)
    news = {}
    outdated = {}
    for site in sites:
        if found := differences(told[site].visits, true[site], told[site].through, today):
            news[site] = found
        if found or not _is_still_good(told[site], true[site]):
            outdated[site] = true[site]
    memory.remember(outdated, through)
    return news


def _is_still_good(told: memory.Told, true: dict[str, Visit]) -> bool:
    """Whether the truth differs only by what the passing days have added and taken away."""
    if not memory.known_through() - _RENEWED_AFTER < told.through <= memory.known_through():
        return False
    in_sight = {key: visit for key, visit in true.items() if not visit.rule_date or visit.rule_date <= told.through}
    return in_sight.items() <= told.visits.items() and all(
        key in true for key, visit in told.visits.items() if visit.date >= clock.today()
    )


def _mail_news(users: Sequence[User], news: News) -> None:
    news = sorted(news, key=lambda each: (each[1].kind.value, each[1].visit.date))
    visits = [difference.visit for _, difference in news]
    places = names_of(Place, {place_id for place_id, _ in news})
    services = names_of(Service, {visit.service_id for visit in visits})
    costs = costs_of_orders([visit.order_id for visit in visits if visit.order_id])

    for locale in {user.locale for user in users}:
        language = Language(locale)
        sections: dict[Phrase | None, list[Item]] = defaultdict(list)
        for place_id, difference in news:
            visit = difference.visit
            remark = _remark(language, difference, costs.get(visit.order_id or 0))
            item = Item(visit.date, places[place_id], services[visit.service_id], visit.quantity, remark)
            sections[_HEADINGS[difference.kind]].append(item)
        letter = write_letter(language, sections)
        for user in users:
            if user.locale == locale:
                mail_reader(user, phrases.CHANGED, letter.paragraphs, _OVERVIEW, letter.files)


def _remark(language: Language, difference: Difference, cost: OrderCost | None) -> str | None:
    told, visit = difference.told, difference.visit
    if difference.kind is Kind.CANCELLED:
        return None
    if difference.kind is Kind.FAILED:
        return language.say(REASONS[visit.reason or "other"])
    parts = []
    if told and difference.kind is not Kind.ADDED:
        if told.date != visit.date:
            parts.append(language.say(phrases.WAS, before=short_day(language, told.date)))
        if told.quantity != visit.quantity:
            parts.append(language.say(phrases.WAS, before=f"{number(language, told.quantity)}×"))
    if visit.is_express:
        parts.append(language.say(phrases.EXPRESS))
    if cost:
        parts.append(cost_in_words(language, cost))
    return ", ".join(parts) or None
