from collections.abc import Iterable
from datetime import timedelta
from typing import Any
from weakref import WeakKeyDictionary

from sqlalchemy import select, update
from sqlalchemy.orm import SessionTransaction

from aso.foundation.core import clock
from aso.foundation.core.actor import Permission
from aso.foundation.core.bookkeeping import unlocked_rows
from aso.foundation.core.database import db
from aso.foundation.core.forgetting import forget_rows
from aso.foundation.core.models import table
from aso.foundation.socket.models import Notification
from aso.foundation.web.access import accesses_with

KEPT_FOR = timedelta(days=30)

_told: WeakKeyDictionary[SessionTransaction, set[tuple[int, int]]] = WeakKeyDictionary()


def notify(user_ids: Iterable[int], code: int, payload: dict[str, Any]) -> None:
    """One notification per recipient and code in a transaction, however much it changes."""
    transaction = db.session().get_transaction()
    assert transaction is not None
    told = _told.setdefault(transaction, set())
    for user_id in user_ids:
        if (user_id, code) not in told:
            told.add((user_id, code))
            db.session.add(
                Notification(user_id=user_id, code=code, payload=payload, created_at=clock.now())
            )


def notify_dispatchers(code: int, payload: dict[str, Any]) -> None:
    users = table("ab_user").c
    dispatchers = select(users.id).where(
        users.access.in_(accesses_with(Permission.DISPATCH)), users.active
    )
    notify(db.session.scalars(dispatchers).all(), code, payload)


def mark_delivered(user_id: int, through_id: int) -> None:
    waiting = unlocked_rows(
        Notification,
        Notification.user_id == user_id,
        Notification.id <= through_id,
        ~Notification.is_delivered,
    )
    db.session.execute(update(Notification).where(waiting).values(is_delivered=True))


def forget_old_notifications() -> None:
    forget_rows(Notification, Notification.created_at < clock.now() - KEPT_FOR)
