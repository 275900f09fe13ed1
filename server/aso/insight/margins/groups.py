"""Whose a pickup or a charge is: a customer's, a service's or a round's."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Integer, case, cast, func, literal, null, type_coerce

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.insight.statistics.filters import WorkFilter
from aso.money.charges.models import Charge
from aso.work.pickups.models import Pickup
from aso.work.rounds.lookup import DatedRound, Rounds

# Rounds repeat after a fortnight.
_CYCLE = 14
_LONG_AGO = date(1900, 1, 1)


class MarginBy(StrEnum):
    CUSTOMER = "customer"
    SERVICE = "service"
    ROUND = "round"


TABLES = {MarginBy.CUSTOMER: "customers", MarginBy.SERVICE: "services", MarginBy.ROUND: "rounds"}


class Groups:
    """SQL adds up by two keys, and `of` then says which groups such a sum belongs to."""

    def __init__(self, by: MarginBy, asked: WorkFilter) -> None:
        self.by = by
        self._last_day = min(asked.to_date, clock.today())
        self._rounds_of_plan = self._latest_rounds(asked) if by == MarginBy.ROUND else {}

    def keys(self, model: type[Charge | Pickup]) -> tuple[Any, Any]:
        if self.by != MarginBy.ROUND:
            column = model.customer_id if self.by == MarginBy.CUSTOMER else model.service_id
            return column, cast(null(), Integer)
        day = _day_of_cycle(model.date)
        if model is Charge:
            day = case((Charge.pickup_id.is_not(None), day))
        return model.service_plan_id, day

    def of(self, id: int | None, day_of_cycle: int | None) -> Sequence[int | None]:
        """One, but for a fee of a plan that is in several rounds."""
        if self.by != MarginBy.ROUND:
            return [id]
        rounds = self._rounds_of_plan.get(id or 0)
        if not rounds:
            return [None]
        if day_of_cycle is None or len(rounds) == 1:
            return [each.id for each in rounds]
        days_back = ((self._last_day - _LONG_AGO).days - day_of_cycle) % _CYCLE
        day = self._last_day - days_back * DAY
        # A pickup that was moved falls on none of their days.
        return [next((each for each in rounds if each.lineup.falls_on(day)), rounds[0]).id]

    def _latest_rounds(self, asked: WorkFilter) -> dict[int, list[DatedRound]]:
        """By plan, the rounds that it was last in during the period."""
        periods = Rounds.since(asked.from_date).periods
        begun = [each for each in periods if each.first_day <= self._last_day]
        latest: dict[int, list[DatedRound]] = defaultdict(list)
        ends: dict[int, date] = {}
        for dated in sorted(begun, key=lambda each: each.last_day, reverse=True):
            end = min(dated.last_day, self._last_day)
            for plan_id in dated.lineup.service_plan_ids:
                if ends.setdefault(plan_id, end) == end:
                    latest[plan_id].append(dated)
        return latest


def _day_of_cycle(day: Any) -> ColumnElement[Any]:
    if db.engine.name == "sqlite":
        return cast(func.julianday(day) - func.julianday(str(_LONG_AGO)), Integer) % _CYCLE
    return type_coerce(day - literal(_LONG_AGO), Integer) % _CYCLE
