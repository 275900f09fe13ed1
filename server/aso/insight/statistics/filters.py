"""Which work a report covers."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import ColumnElement, and_

from aso.money.charges.models import Charge
from aso.work.pickups.models import Pickup, PickupState
from aso.work.usings.models import Using


@dataclass(frozen=True, kw_only=True)
class WorkFilter:
    """The caller's scope narrows it further."""

    from_date: date = date.min
    to_date: date = date.max
    customer_id: int | None = None
    pickup_place_id: int | None = None

    @property
    def is_for_everyone(self) -> bool:
        return self.customer_id is None and self.pickup_place_id is None

    def on(self, model: type[Charge | Pickup | Using]) -> ColumnElement[bool]:
        conditions: list[ColumnElement[bool]] = [model.date.between(self.from_date, self.to_date)]
        if self.customer_id is not None:
            conditions.append(model.customer_id == self.customer_id)
        if self.pickup_place_id is not None:
            conditions.append(model.pickup_place_id == self.pickup_place_id)
        return and_(*conditions)

    def on_pickups(self, state: PickupState) -> ColumnElement[bool]:
        return (Pickup.state == state) & self.on(Pickup)
