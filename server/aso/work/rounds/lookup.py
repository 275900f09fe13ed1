"""Which rounds there are on a date, and which of them a plan is in."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from sqlalchemy import ColumnElement, select

from aso.foundation.core.database import db
from aso.foundation.core.scope import unscoped
from aso.work.rounds.lineups import Lineup, Period
from aso.work.rounds.models import Round, RoundPeriod


@dataclass(frozen=True)
class DatedRound(Period):
    """A round in one of its periods."""

    id: int
    name: str

    def runs_on(self, day: date) -> bool:
        return self.first_day <= day <= self.last_day and self.lineup.falls_on(day)


class Rounds:
    """Read once for any number of plans and days."""

    def __init__(self, periods: Iterable[DatedRound] = ()) -> None:
        # By round, and then by date.
        self.periods = list(periods)

    @classmethod
    def since(cls, day: date) -> "Rounds":
        return cls(_periods(RoundPeriod.last_day >= day))

    @classmethod
    def on(cls, days: Collection[date]) -> "Rounds":
        """Those that may run on one of these days."""
        if not days:
            return cls()
        periods = _periods(
            RoundPeriod.last_day >= min(days),
            RoundPeriod.first_day <= max(days),
            RoundPeriod.weekday.in_({day.isoweekday() for day in days}),
        )
        return cls(periods)

    def of_plan(self, plan_id: int) -> list[DatedRound]:
        return self._by_plan.get(plan_id, [])

    def round_of(self, plan_id: int, rule_date: date) -> DatedRound | None:
        """A pickup belongs to the round of its rule date, wherever a closure has moved it."""
        for dated in self.of_plan(plan_id):
            if dated.runs_on(rule_date):
                return dated
        return None

    def driver_of(self, plan_id: int, rule_date: date) -> int | None:
        dated = self.round_of(plan_id, rule_date)
        return dated.lineup.driver_id if dated else None

    @cached_property
    def _by_plan(self) -> dict[int, list[DatedRound]]:
        by_plan = defaultdict(list)
        for dated in self.periods:
            for plan_id in dated.lineup.service_plan_ids:
                by_plan[plan_id].append(dated)
        return by_plan


def rounds_as_of(day: date) -> list[DatedRound]:
    """The rounds of all weekdays, each with the lineup that is in force on that day."""
    return _periods(RoundPeriod.first_day <= day, RoundPeriod.last_day >= day)


@unscoped()
def _periods(*where: ColumnElement[bool]) -> list[DatedRound]:
    query = (
        select(*RoundPeriod.__table__.c, Round.name)
        .join(Round, Round.id == RoundPeriod.round_id)
        .where(*where)
        .order_by(RoundPeriod.round_id, RoundPeriod.first_day)
    )
    periods = []
    for row in db.session.execute(query):
        lineup = Lineup(
            weekday=row.weekday,
            weeks=row.weeks,
            vehicle_id=row.vehicle_id,
            driver_id=row.driver_id,
            service_plan_ids=tuple(row.service_plan_ids),
        )
        periods.append(DatedRound(row.first_day, row.last_day, lineup, row.round_id, row.name))
    return periods
