"""Refusing a change that was worked out from plans or rounds that have changed since."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import select

from aso.foundation.core.database import batches, db
from aso.foundation.core.problems import Problem, conflict
from aso.work.plans.models import Plan
from aso.work.rounds.models import Round


@dataclass(frozen=True)
class Versions:
    """Each by id."""

    plans: dict[int, int]
    rounds: dict[int, int]

    @classmethod
    def stored(cls, plan_ids: Collection[int], round_ids: Collection[int] | None) -> "Versions":
        """Without `round_ids`, of all rounds."""
        plans: dict[int, int] = {}
        for batch in batches(list(plan_ids), 10_000):
            plans.update(
                db.session.execute(select(Plan.id, Plan.version).where(Plan.id.in_(batch))).all()
            )
        rounds = select(Round.id, Round.version)
        if round_ids is not None:
            rounds = rounds.where(Round.id.in_(round_ids))
        return cls(plans, dict(db.session.execute(rounds).all()))

    def require_unchanged(self) -> None:
        if Versions.stored(self.plans, self.rounds) != self:
            raise week_changed()


def week_changed() -> Problem:
    return conflict("WEEK_CHANGED", "Someone has changed these plans or rounds meanwhile.")
