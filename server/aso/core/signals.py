"""News that travels up to higher packages, inside the sender's transaction."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import date
from typing import Any, Generic, TypeVar

from aso.core.actor import Actor
from aso.core.database import db
from aso.core.models import Record
from aso.core.scope import unscoped

News = TypeVar("News")

_gathered: ContextVar["dict[Signal[Any], list[Any]] | None"] = ContextVar("gathered", default=None)


class Signal(Generic[News]):
    def __init__(self) -> None:
        self._listeners: list[Callable[[Sequence[News]], None]] = []

    def listen(self, listener: Callable[[News], None]) -> Callable[[News], None]:
        def each(batch: Sequence[News]) -> None:
            for news in batch:
                listener(news)

        self._listeners.append(each)
        return listener

    def listen_in_batches(self, listener: Callable[[Sequence[News]], None]) -> Callable[[Sequence[News]], None]:
        self._listeners.append(listener)
        return listener

    def send(self, news: News) -> None:
        if (gathered := _gathered.get()) is None:
            self.deliver([news])
        else:
            gathered.setdefault(self, []).append(news)

    def deliver(self, batch: Sequence[News]) -> None:
        db.session.flush()
        with unscoped():
            for listener in self._listeners:
                listener(batch)


@contextmanager
def gathering() -> Iterator[None]:
    """Hold the news of many like changes until the end, so that listeners can deal with them together."""
    gathered: dict[Signal[Any], list[Any]] = {}
    token = _gathered.set(gathered)
    try:
        yield
    finally:
        _gathered.reset(token)
    for signal, batch in gathered.items():
        signal.deliver(batch)


@dataclass(frozen=True)
class AvailabilityChanged:
    """A record was deactivated or restored, or changed in another way that decides what work it gets."""

    actor: Actor
    record: Record


@dataclass(frozen=True)
class PriceChanged:
    """What a service costs may have changed: for everyone, or for one customer or plan."""

    service_id: int
    customer_id: int | None = None
    plan_id: int | None = None
    since: date | None = None


availability_changed = Signal[AvailabilityChanged]()
price_changed = Signal[PriceChanged]()
