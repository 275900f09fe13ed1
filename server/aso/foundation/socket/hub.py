"""One thread per server watches the notifications table for all of its sockets."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import Any

from flask import Flask
from sqlalchemy import func, select
from sqlalchemy.exc import SQLAlchemyError

from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.core.models import table
from aso.foundation.socket.models import ROUTE_CHANGED, Notification

POLL_SECONDS = 0.25
Message = dict[str, Any]


@dataclass(eq=False)
class Subscriber:
    actor: Actor
    wake: Callable[[], None]
    inbox: SimpleQueue[list[Message] | None] = field(default_factory=SimpleQueue)
    last_id: int | None = None

    def hand(self, messages: list[Message] | None) -> None:
        """None tells the socket to close."""
        self.inbox.put(messages)
        self.wake()


class Hub:
    def __init__(self, app: Flask) -> None:
        self._app = app
        self._lock = threading.Lock()
        self._subscribers: set[Subscriber] = set()
        self._is_watching = False
        self._is_closed = False

    def __len__(self) -> int:
        return len(self._subscribers)

    def subscribe(self, actor: Actor, wake: Callable[[], None]) -> Subscriber:
        subscriber = Subscriber(actor, wake)
        with self._lock:
            self._subscribers.add(subscriber)
            if not self._is_watching:
                self._is_watching = True
                threading.Thread(target=self._watch, name="notifications", daemon=True).start()
        if self._is_closed:
            subscriber.hand(None)
        return subscriber

    def unsubscribe(self, subscriber: Subscriber) -> None:
        with self._lock:
            self._subscribers.discard(subscriber)

    def close_all(self) -> None:
        """Also closes a socket whose handshake is still under way."""
        self._is_closed = True
        for subscriber in self._subscribers.copy():
            subscriber.hand(None)

    def _watch(self) -> None:
        seen_id = None
        while True:
            with self._lock:
                subscribers = list(self._subscribers)
                if not subscribers:
                    self._is_watching = False
                    return
            with self._app.app_context():
                try:
                    seen_id = _hand_out(subscribers, seen_id)
                except SQLAlchemyError:
                    self._app.logger.exception("Notifications could not be read")
                    time.sleep(1)
            time.sleep(POLL_SECONDS)


def _hand_out(subscribers: list[Subscriber], seen_id: int | None) -> int:
    """Writers take turns, so ids are committed in order and none can appear behind `seen_id`."""
    logins = table("logins")
    connected = logins.c.id.in_({subscriber.actor.login_id for subscriber in subscribers})
    live_logins = set(db.session.scalars(select(logins.c.id).where(connected)))
    newest_id = db.session.scalar(select(func.max(Notification.id))) or 0
    fresh = select(Notification).where(
        Notification.id <= newest_id,
        Notification.user_id.in_({subscriber.actor.id for subscriber in subscribers}),
        (Notification.id > (newest_id if seen_id is None else seen_id))
        | ~Notification.is_delivered,
    )
    by_user: dict[int | None, list[Message]] = defaultdict(list)
    for row in db.session.scalars(fresh.order_by(Notification.id)):
        by_user[row.user_id].append({"id": row.id, "code": row.code, **row.payload})

    for subscriber in subscribers:
        messages = [
            message
            for message in by_user[subscriber.actor.id]
            if message["id"] > (subscriber.last_id or 0)
        ]
        if subscriber.last_id is None:
            # Of what waited for someone who was away, the last of each code says it all. Each day
            # has its own route.
            latest = {_subject_of(message): message["id"] for message in messages}
            messages = [message for message in messages if message["id"] in latest.values()]
        subscriber.last_id = newest_id
        if subscriber.actor.login_id not in live_logins:
            subscriber.hand(None)
        elif messages:
            subscriber.hand(messages)
    return newest_id


def _subject_of(message: Message) -> tuple[int, str | None]:
    return message["code"], message.get("date") if message["code"] == ROUTE_CHANGED else None
