"""What needs an admin's attention, and what a new installation still lacks."""

from typing import Any

from sqlalchemy import ColumnExpressionArgument, case, func, select

from aso.foundation.company.models import the_company
from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.foundation.web.schemas import Data
from aso.money.charges.models import Charge
from aso.records.accounts.models import User
from aso.records.fleet.models import Depot, DepotKind, Vehicle
from aso.records.places.models import Place
from aso.records.services.models import Service
from aso.work.pickups.models import Pickup, PickupState
from aso.work.plans.models import Plan, Terms


def attention() -> Data:
    today, is_live = clock.today(), ~Pickup.is_withdrawn
    is_waiting = is_live & (Pickup.state == PickupState.PLANNED)
    is_unassigned = is_waiting & Pickup.driver_id.is_(None)
    return {
        "unassigned": _count(Pickup, is_unassigned, Pickup.date == today),
        "express": _count(Pickup, is_unassigned, Pickup.is_express.is_(True)),
        "overdue": _count(Pickup, is_waiting, Pickup.date < today),
        "failed": _count(
            Pickup,
            is_live,
            Pickup.state == PickupState.FAILED,
            ~Pickup.is_closed,
            Pickup.date >= today - 7 * DAY,
        ),
        "to_review": _count(Pickup, Pickup.needs_review.is_(True)),
        "unlocated": _count(Place, Place.is_active.is_(True), Place.lat.is_(None)),
        "unpriced": _count(Charge, Charge.invoice_id.is_(None), Charge.amount.is_(None)),
    }


def setup_steps() -> Data:
    services = _count(Service, Service.is_active.is_(True))
    has_own_price = select(Plan.service_id).where(
        Plan.terms.any(Terms.price.is_not(None) | Terms.monthly_fee.is_not(None))
    )
    unpriced = _count(
        Service,
        Service.is_active.is_(True),
        ~Service.prices.any(),
        Service.id.not_in(has_own_price),
    )
    return {
        "company": the_company().name is not None,
        "yard": _count(Depot, Depot.kind == DepotKind.YARD, Depot.is_active.is_(True)) > 0,
        "drivers": _count(User, User.can_drive) > 0,
        "plans": _count(Plan) > 0,
        "prices": services > 0 and unpriced == 0,
        "vehicle": _count(Vehicle, Vehicle.is_active.is_(True)) > 0,
    }


def progress_today() -> list[Data]:
    def counted(state: str) -> Any:
        return func.count(case((Pickup.state == state, 1))).label(state)

    rows = (
        select(
            User.id.label("driver_id"),
            User.name.label("fullname"),
            *map(counted, (PickupState.PLANNED, PickupState.DONE, PickupState.FAILED)),
        )
        .join(Pickup, Pickup.driver_id == User.id)
        .where(
            Pickup.date == clock.today(),
            ~Pickup.is_withdrawn,
            Pickup.state != PickupState.CANCELLED,
        )
        .group_by(User.id)
        .order_by(User.name_key)
    )
    return [dict(row) for row in db.session.execute(rows).mappings()]


def _count(model: Any, *where: ColumnExpressionArgument[bool]) -> int:
    return db.session.scalar(select(func.count(model.id)).where(*where)) or 0
