"""What customers hear by mail. Only logins that have accepted their invitation are written to."""

from collections.abc import Sequence
from datetime import time, timedelta
from typing import Any

from sqlalchemy import ColumnElement, delete, func, insert, select
from sqlalchemy.orm import joinedload

from aso.accounts.models import User
from aso.core import clock
from aso.core.database import batches, db, transaction
from aso.core.days import DAY
from aso.core.models import Fact
from aso.core.phrases import Language, Phrase
from aso.core.settings import settings
from aso.mail.actions import queue_mail
from aso.notices import phrases
from aso.notices.models import Notice
from aso.pickups.changes import PickupsChanged, pickups_changed
from aso.pickups.models import FAILED, PLANNED, Pickup
from aso.usings.actions import UsingChanged, using_changed
from aso.usings.models import Using

# Time for the rest of a stop's reports to arrive, and for a driver to undo a slip.
QUIET_FOR = timedelta(seconds=20)
WAITS_AT_MOST = timedelta(minutes=10)
STILL_NEWS = 7 * DAY
REMINDED_AT = time(15)
_REMINDED_OF = "reminded of"
_IS_READER = User.customer_id.is_not(None) & User.is_active & ~User.is_suspended & User.password.is_not(None)


@using_changed.listen
def _confirm_order(news: UsingChanged) -> None:
    order = news.using
    if news.is_new and order.date >= clock.today() and settings().mail_server:
        for user in _readers(User.customer_id == order.customer_id):
            language = Language(user.locale)
            line = _line(language, order, language.say(phrases.EXPRESS) if order.is_express else None)
            _mail(user, phrases.ORDERED, [line], f"/serviceUsings/{order.id}/show")


@pickups_changed.listen
def _note_changes(news: PickupsChanged) -> None:
    if settings().mail_server is None:
        return
    told = [c for c in news.changes if c.touches("date") or (c.touches("state") and c.after.state == FAILED)]
    for batch in batches([change.before for change in told if not change.before.is_withdrawn]):
        known = {pickup.id: pickup for pickup in batch}
        new = select(Pickup.id, Pickup.customer_id).where(
            Pickup.id.in_(known),
            Pickup.id.not_in(select(Notice.pickup_id)),
            Pickup.customer_id.in_(select(User.customer_id).where(_IS_READER)),
        )
        rows = [
            {"pickup_id": id, "customer_id": customer_id, "known_date": known[id].date, "known_state": known[id].state}
            for id, customer_id in db.session.execute(new)
        ]
        if rows:
            db.session.execute(insert(Notice).values(noted_at=clock.now()), rows)


def mail_changes() -> None:
    """One mail to each reader, of what is still true of the pickups that changed."""
    now, noted = clock.now(), Notice.noted_at
    is_ripe = (func.max(noted) < now - QUIET_FOR) | (func.min(noted) < now - WAITS_AT_MOST)
    for customer_id in db.session.scalars(
        select(Notice.customer_id).group_by(Notice.customer_id).having(is_ripe)
    ).all():
        with transaction():
            notices = {n.pickup_id: n for n in db.session.scalars(select(Notice).filter_by(customer_id=customer_id))}
            pickups = _pickups(Pickup.id.in_(select(Notice.pickup_id).filter_by(customer_id=customer_id)))
            for user in _readers(User.customer_id == customer_id):
                if paragraphs := _changes_in_words(Language(user.locale), pickups, notices):
                    _mail(user, phrases.CHANGED, paragraphs, "/dashboard/customer")
            db.session.execute(delete(Notice).filter_by(customer_id=customer_id))


def mail_reminders() -> None:
    tomorrow = clock.today() + DAY
    is_done = select(Fact).where(Fact.name == _REMINDED_OF, Fact.value >= tomorrow.isoformat())
    is_early = clock.now() < clock.instant_of(clock.today(), REMINDED_AT)
    if settings().mail_server is None or is_early or db.session.scalar(is_done):
        return
    with transaction():
        if db.session.scalar(is_done):
            return
        db.session.merge(Fact(name=_REMINDED_OF, value=tomorrow.isoformat()))
        for user in _readers(User.wants_reminders.is_(True)):
            if due := _pickups(
                Pickup.customer_id == user.customer_id, Pickup.date == tomorrow, Pickup.state == PLANNED
            ):
                lines = "\n".join(_line(Language(user.locale), pickup) for pickup in due)
                _mail(user, phrases.TOMORROW, [lines], "/dashboard/customer")


def _changes_in_words(language: Language, pickups: Sequence[Pickup], notices: dict[int, Notice]) -> list[str]:
    failed = [
        _line(language, pickup, language.say(phrases.REASONS[pickup.reason or "other"]))
        for pickup in pickups
        if pickup.state == FAILED != notices[pickup.id].known_state and pickup.date >= clock.today() - STILL_NEWS
    ]
    moved = [
        _line(language, pickup, language.say(phrases.WAS, day=language.day(notices[pickup.id].known_date)))
        for pickup in pickups
        if pickup.state == PLANNED and pickup.date != notices[pickup.id].known_date and pickup.date >= clock.today()
    ]
    parts = (phrases.FAILED, failed), (phrases.MOVED, moved)
    return ["\n".join([language.say(heading), *lines]) for heading, lines in parts if lines]


def _line(language: Language, work: Pickup | Using, remark: str | None = None) -> str:
    what = f"{work.pickup_place.name}, {language.number(work.quantity)}× {work.service.name}"
    return f"- {language.day_with_weekday(work.date)}: {what}" + (f" ({remark})" if remark else "")


def _mail(user: User, subject: Phrase, paragraphs: list[str], path: str) -> None:
    queue_mail(user.email, Language(user.locale).say(subject), [*paragraphs, f"{settings().public_url}{path}"])


def _readers(condition: ColumnElement[bool]) -> Sequence[User]:
    return db.session.scalars(select(User).where(_IS_READER, condition)).all()


def _pickups(*where: Any) -> Sequence[Pickup]:
    pickups = select(Pickup).where(*where, ~Pickup.is_withdrawn).order_by(Pickup.date, Pickup.id)
    return db.session.scalars(pickups.options(joinedload(Pickup.pickup_place), joinedload(Pickup.service))).all()
