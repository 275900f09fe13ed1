"""Which work a report covers."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import ColumnElement, and_

from aso.foundation.core import clock
from aso.foundation.core.days import month_end
from aso.money.charges.models import PLAN_MONTH_KINDS, Charge
from aso.work.pickups.models import Pickup, PickupState
from aso.work.usings.models import Using


@dataclass(frozen=True, kw_only=True)
class WorkFilter:
    """The caller's scope narrows it further."""

    from_date: date = date.min
    to_date: date = date.max
    customer_id: int | None = None
    pickup_place_id: int | None = None
    # It is one month of a period that was asked for without an end.
    is_part_of_open_period: bool = False

    @property
    def is_for_everyone(self) -> bool:
        return self.customer_id is None and self.pickup_place_id is None

    @property
    def is_open(self) -> bool:
        return self.to_date == date.max or self.is_part_of_open_period

    def on(self, model: type[Charge | Pickup | Using]) -> ColumnElement[bool]:
        conditions: list[ColumnElement[bool]] = [model.date.between(self.from_date, self.to_date)]
        if self.customer_id is not None:
            conditions.append(model.customer_id == self.customer_id)
        if self.pickup_place_id is not None:
            conditions.append(model.pickup_place_id == self.pickup_place_id)
        if model is Charge and self.is_open:
            # Prepaid months to come are not earned yet, so they count only when asked for.
            has_begun = Charge.date <= month_end(clock.today())
            conditions.append(has_begun | Charge.kind.not_in(PLAN_MONTH_KINDS))
        return and_(*conditions)

    def on_pickups(self, state: PickupState) -> ColumnElement[bool]:
        return (Pickup.state == state) & self.on(Pickup)
