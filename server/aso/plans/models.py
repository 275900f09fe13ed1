import datetime as dt
from decimal import Decimal
from functools import cached_property
from typing import Any

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from aso.accounts.models import User
from aso.core import clock
from aso.core.days import is_within
from aso.core.models import Base, Entity
from aso.customers.models import Work
from aso.plans.recurrence import Rule

# {"from": "2027-07-13", "to": "2027-07-20"}, both inclusive. A suspension that still lasts has no end.
Span = dict[str, Any]
TERM_FIELDS = ("rules", "quantity", "price", "monthly_fee")


class Terms(Base):
    """What a plan says from a date on. A row is replaced, never edited."""

    __tablename__ = "plan_terms"

    id: Mapped[int] = mapped_column(primary_key=True)
    plan_id: Mapped[int] = mapped_column(ForeignKey("plans.id"), index=True)
    effective_from: Mapped[dt.date]
    rules: Mapped[list[dict[str, Any]]] = mapped_column(JSON)
    quantity: Mapped[Decimal]
    price: Mapped[Decimal | None]
    monthly_fee: Mapped[Decimal | None]

    @cached_property
    def parsed_rules(self) -> tuple[Rule, ...]:
        return tuple(map(Rule.from_json, self.rules))

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in TERM_FIELDS}


class Plan(Work, Entity):
    __tablename__ = "plans"

    valid_from: Mapped[dt.date]
    valid_to: Mapped[dt.date | None]
    bill_from: Mapped[dt.date | None]
    pauses: Mapped[list[Span]] = mapped_column(JSON, default=list)
    # When its customer, place, link or service was inactive. No fee is owed for those days.
    suspensions: Mapped[list[Span]] = mapped_column(JSON, default=list)
    driver_id: Mapped[int | None] = mapped_column(ForeignKey("ab_user.id"))
    weekday_drivers: Mapped[dict[str, int]] = mapped_column(JSON, default=dict)
    note: Mapped[str | None]
    external_id: Mapped[str | None] = mapped_column(unique=True)
    generated_through: Mapped[dt.date] = mapped_column(index=True)
    terms: Mapped[list[Terms]] = relationship(
        order_by=Terms.effective_from, cascade="all, delete-orphan", lazy="selectin"
    )
    driver: Mapped[User | None] = relationship(User)

    @property
    def latest(self) -> Terms:
        return self.terms[-1]

    @property
    def is_ended(self) -> bool:
        return self.valid_to is not None and self.valid_to < clock.today()

    def terms_on(self, day: dt.date) -> Terms:
        return next((terms for terms in reversed(self.terms) if terms.effective_from <= day), self.terms[0])

    def runs_on(self, day: dt.date) -> bool:
        return is_within(day, self.valid_from, self.valid_to) and not _covers(self.pauses, day)

    def bills_on(self, day: dt.date) -> bool:
        return self.bill_from is None or self.bill_from <= day

    def fee_on(self, day: dt.date) -> Decimal | None:
        """The monthly fee that covers this day."""
        is_covered = self.runs_on(day) and self.bills_on(day) and not _covers(self.suspensions, day)
        return self.terms_on(day).monthly_fee if is_covered else None

    def driver_on(self, day: dt.date) -> int | None:
        return self.weekday_drivers.get(str(day.isoweekday()), self.driver_id)


def _covers(spans: list[Span], day: dt.date) -> bool:
    return any(span["from"] <= day.isoformat() <= (span["to"] or "9") for span in spans)


class Closure(Entity):
    __tablename__ = "closures"

    date: Mapped[dt.date] = mapped_column(index=True)
    moved_to: Mapped[dt.date | None]
    service_ids: Mapped[list[int]] = mapped_column(JSON, default=list)
    pickup_place_ids: Mapped[list[int]] = mapped_column(JSON, default=list)
    note: Mapped[str | None]
