import datetime as dt
from collections.abc import Sequence
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from aso.foundation.core import clock, dated
from aso.foundation.core.columns import OneOf, UnitPrice
from aso.foundation.core.days import DAY, is_within
from aso.foundation.core.models import Base, Entity
from aso.records.accounts.models import User
from aso.records.customers.models import Work
from aso.work.plans.billing import USUAL_BILLING, Billing, twelfth_of
from aso.work.plans.recurrence import Rule, RuleJson
from aso.work.rounds.lookup import Rounds

# {"from": "2027-07-13", "to": "2027-07-20"}, both inclusive. A suspension that still lasts has no
# end.
Span = dict[str, Any]
# At most one of them is set.
FEE_FIELDS = ("monthly_fee", "quarterly_fee", "yearly_fee")
PRICE_FIELDS = ("price", *FEE_FIELDS, "price_per_inhabitant", "price_per_tonne")
MONEY_FIELDS = (*PRICE_FIELDS, "billing")
TERM_FIELDS = ("rules", "quantity", *MONEY_FIELDS)


class Party(StrEnum):
    """What must be active for a plan to make pickups."""

    CUSTOMER = "customer"
    PLACE = "place"
    SERVICE = "service"
    LINK = "link"


class TermsValues:
    """What a plan says from a date on, as a stored row or as plain values."""

    effective_from: Mapped[dt.date]
    rules: Mapped[list[RuleJson]] = mapped_column(JSON)
    quantity: Mapped[Decimal]
    price: Mapped[Decimal | None] = mapped_column(UnitPrice)
    monthly_fee: Mapped[Decimal | None]
    quarterly_fee: Mapped[Decimal | None]
    yearly_fee: Mapped[Decimal | None]
    # For a year.
    price_per_inhabitant: Mapped[Decimal | None]
    price_per_tonne: Mapped[Decimal | None]
    # Of the fee and of the price per inhabitant.
    billing: Mapped[Billing] = mapped_column(OneOf(Billing), server_default=USUAL_BILLING.value)

    @cached_property
    def parsed_rules(self) -> tuple[Rule, ...]:
        return tuple(map(Rule.from_json, self.rules))

    @property
    def has_fee(self) -> bool:
        return self.fee_for(month=1) is not None

    def fee_for(self, month: int) -> Decimal | None:
        """What the whole of that month costs."""
        if self.yearly_fee is not None:
            return twelfth_of(self.yearly_fee, month)
        if self.quarterly_fee is not None:
            return twelfth_of(4 * self.quarterly_fee, month)
        return self.monthly_fee

    def prices(self) -> list[Decimal | None]:
        return [getattr(self, name) for name in PRICE_FIELDS]

    def values(self) -> dated.Values:
        """As an entry of a timeline."""
        return {name: getattr(self, name) for name in TERM_FIELDS}


class Terms(TermsValues, Base):
    """A row is replaced, never edited."""

    __tablename__ = "plan_terms"

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)
    plan_id: Mapped[int] = mapped_column(ForeignKey("plans.id"), index=True)


class PlanValues:
    """A plan's own columns and what they mean, for the stored `Plan` and for its snapshot."""

    valid_from: Mapped[dt.date]
    valid_to: Mapped[dt.date | None]
    bill_from: Mapped[dt.date | None]
    pauses: Mapped[list[Span]] = mapped_column(JSON, default=list)
    # When its customer, place, link or service was inactive. No fee is owed for those days.
    suspensions: Mapped[list[Span]] = mapped_column(JSON, default=list)
    driver_id: Mapped[int | None] = mapped_column(ForeignKey("ab_user.id"))
    weekday_drivers: Mapped[dict[str, int]] = mapped_column(JSON, default=dict)
    # Designing the week leaves its days as they are.
    is_day_fixed: Mapped[bool] = mapped_column(default=False)
    note: Mapped[str | None]
    external_id: Mapped[str | None] = mapped_column(unique=True)
    generated_through: Mapped[dt.date] = mapped_column(index=True)
    # When its pickups and fees were last brought in line. The months before are settled.
    reconciled_on: Mapped[dt.date | None]

    if TYPE_CHECKING:
        id: Mapped[int]
        customer_id: Mapped[int]
        pickup_place_id: Mapped[int]
        service_id: Mapped[int]

        @property
        def terms(self) -> Sequence[TermsValues]: ...

    @property
    def latest(self) -> TermsValues:
        return self.terms[-1]

    @property
    def timeline(self) -> dated.Timeline:
        """The first terms reach back to the plan's start, even if that is made earlier."""
        timeline = {dt.date.min: self.terms[0].values()}
        for terms in self.terms[1:]:
            timeline[terms.effective_from] = terms.values()
        return timeline

    @property
    def current_terms(self) -> TermsValues:
        """Today's. A plan that has not begun shows its first terms, and an ended one its last."""
        return self.terms_on(self._shown_day())

    @property
    def next_terms(self) -> TermsValues | None:
        """The first scheduled change that the plan lives to see."""
        day = self._shown_day()
        for terms in self.terms[1:]:
            if terms.effective_from > day and not self.ends_before(terms.effective_from):
                return terms
        return None

    def _shown_day(self) -> dt.date:
        return min(max(clock.today(), self.valid_from), self.valid_to or dt.date.max)

    @property
    def is_ended(self) -> bool:
        return self.ends_before(clock.today())

    @property
    def is_suspended(self) -> bool:
        return bool(self.suspensions) and self.suspensions[-1]["to"] is None

    def ends_before(self, day: dt.date) -> bool:
        return self.valid_to is not None and self.valid_to < day

    def is_paused_on(self, day: dt.date) -> bool:
        return _covers(self.pauses, day)

    def terms_on(self, day: dt.date) -> TermsValues:
        for terms in reversed(self.terms):
            if terms.effective_from <= day:
                return terms
        return self.terms[0]

    def terms_since(self, day: dt.date) -> list[TermsValues]:
        """Those in force on that day, and all later ones."""
        later = [terms for terms in self.terms[1:] if terms.effective_from > day]
        return [self.terms_on(day), *later]

    def runs_on(self, day: dt.date) -> bool:
        return is_within(day, self.valid_from, self.valid_to) and not self.is_paused_on(day)

    def bills_on(self, day: dt.date) -> bool:
        return self.bill_from is None or self.bill_from <= day

    def owes_for(self, day: dt.date) -> bool:
        """Whether what is charged by time, and not by the pickup, runs on this day."""
        return self.runs_on(day) and self.bills_on(day) and not _covers(self.suspensions, day)

    def fee_on(self, day: dt.date) -> Decimal | None:
        """The month's fee that covers this day."""
        return self.terms_on(day).fee_for(day.month) if self.owes_for(day) else None

    def turning_days(self) -> list[dt.date]:
        """In order, the days on which `fee_on` may differ from the day before."""
        starts = [self.valid_from, self.bill_from, *(terms.effective_from for terms in self.terms)]
        ends = [self.valid_to]
        for span in (*self.pauses, *self.suspensions):
            starts.append(dt.date.fromisoformat(span["from"]))
            ends.append(dt.date.fromisoformat(span["to"]) if span["to"] else None)
        after_ends = [day + DAY for day in ends if day and day < dt.date.max]
        return sorted({day for day in (*starts, *after_ends) if day})

    def driver_on(self, day: dt.date, rounds: Rounds) -> int | None:
        """That of its round, and otherwise its own."""
        own = self.weekday_drivers.get(str(day.isoweekday()), self.driver_id)
        return rounds.driver_of(self.id, day) or own


class Plan(PlanValues, Work, Entity):
    """Changed only through `changes.py`, which keeps its history and tells the rest of ASO."""

    __tablename__ = "plans"

    terms: Mapped[list[Terms]] = relationship(
        order_by=Terms.effective_from, cascade="all, delete-orphan", lazy="selectin"
    )
    driver: Mapped[User | None] = relationship(User)

    @property
    def stopped_by(self) -> Party | None:
        if not self.is_suspended:
            return None
        if not self.customer.is_active:
            return Party.CUSTOMER
        if not self.pickup_place.is_active:
            return Party.PLACE
        if not self.service.is_active:
            return Party.SERVICE
        return Party.LINK


def _covers(spans: list[Span], day: dt.date) -> bool:
    # ISO dates sort as text, which spares parsing them.
    text = day.isoformat()
    return any(span["from"] <= text <= (span["to"] or text) for span in spans)


class Closure(Entity):
    __tablename__ = "closures"

    date: Mapped[dt.date] = mapped_column(index=True)
    moved_to: Mapped[dt.date | None]
    service_ids: Mapped[list[int]] = mapped_column(JSON, default=list)
    pickup_place_ids: Mapped[list[int]] = mapped_column(JSON, default=list)
    note: Mapped[str | None]
    # The holiday whose slide made it. It is taken back with that slide, however it has been edited.
    slide_of: Mapped[dt.date | None]
