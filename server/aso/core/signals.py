"""News that travels up to higher packages, inside the sender's transaction."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Generic, TypeVar

from aso.core.actor import Actor
from aso.core.database import db
from aso.core.models import Record
from aso.core.scope import unscoped

News = TypeVar("News")


class Signal(Generic[News]):
    def __init__(self) -> None:
        self._listeners: list[Callable[[News], None]] = []

    def listen(self, listener: Callable[[News], None]) -> Callable[[News], None]:
        self._listeners.append(listener)
        return listener

    def send(self, news: News) -> None:
        db.session.flush()
        with unscoped():
            for listener in self._listeners:
                listener(news)


@dataclass(frozen=True)
class AvailabilityChanged:
    """A record was deactivated or restored, or changed in another way that decides if it gets work."""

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
