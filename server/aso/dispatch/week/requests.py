"""What a dispatcher asks to move, and why a stop may have to stay."""

import datetime as dt
from dataclasses import dataclass
from enum import StrEnum

from aso.dispatch.week.contracts import Contract
from aso.work.rounds.models import Weeks


@dataclass(frozen=True, kw_only=True)
class ChosenStop:
    service_plan_id: int
    weekday: int


@dataclass(frozen=True, kw_only=True)
class MoveRequest:
    stops: list[ChosenStop]
    from_date: dt.date
    # With it, only the pickups of the seven days from `from_date` move, and to this day.
    to_date: dt.date | None = None
    # Without a round, each stop goes to that of `weekday` to which it adds least.
    round_id: int | None = None
    weekday: int | None = None
    # For fortnightly plans.
    weeks: Weeks | None = None
    # The stops make a new round for this truck.
    vehicle_id: int | None = None
    name: str | None = None


class SkipReason(StrEnum):
    NOT_DUE = "notDue"
    HAS_PICKUP = "hasPickup"
    # Its rule is by dates, or by the day of the month.
    NO_WEEKDAY = "noWeekday"
    # It is collected every week, and no round could take it in the weeks between.
    OTHER_WEEKS = "otherWeeks"
    FINISHED = "finished"
    RESTING = "resting"


class WarningReason(StrEnum):
    DAY_FIXED = "dayFixed"
    NOT_CARRIED = "notCarried"
    NO_ROUND = "noRound"


@dataclass(frozen=True)
class Remark:
    contract: Contract
    reason: SkipReason | WarningReason
