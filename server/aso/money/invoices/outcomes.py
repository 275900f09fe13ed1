"""How the steps of a large invoice tell its call what became of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from aso.foundation.core.database import db
from aso.foundation.core.documents import from_json
from aso.foundation.core.problems import Problem
from aso.money.invoices.models import Invoice


@dataclass(frozen=True)
class Refused:
    status: int
    code: str
    message: str
    errors: dict[str, str] | None


@dataclass(frozen=True)
class Outcome:
    """One of them has one element, and the other none."""

    issued_ids: Sequence[int] = ()
    refusals: Sequence[Refused] = ()


def issued_by(answer_of_steps: dict[str, Any]) -> Invoice:
    """Or else it raises their refusal."""
    outcome: Outcome = from_json(Outcome, answer_of_steps)
    if outcome.refusals:
        raise Problem(**vars(outcome.refusals[0]))
    return db.session.get_one(Invoice, outcome.issued_ids[0])
