"""What needs an admin's attention, and what a new installation still lacks."""

from dataclasses import dataclass

from sqlalchemy import ColumnExpressionArgument, case, func, or_, select, true

from aso.dispatch.roads.queries import has_roads
from aso.dispatch.routes.models import Route
from aso.foundation.company.models import the_company
from aso.foundation.core import clock
from aso.foundation.core.actor import Actor, Profile
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.foundation.core.models import Record
from aso.foundation.core.scope import unscoped
from aso.insight.dashboard.backup_warning import BackupWarning, backup_warning
from aso.money.charges.models import Charge
from aso.records.accounts.models import User
from aso.records.fleet.models import Depot, DepotKind, Vehicle
from aso.records.places.models import Place
from aso.records.services.models import Service
from aso.work.pickups.models import Pickup, PickupState
from aso.work.pickups.overdue import is_overdue
from aso.work.plans.models import PRICE_FIELDS, Plan, Terms


@dataclass(frozen=True)
class Attention:
    unassigned: int
    express: int
    overdue: int
    failed: int
    to_review: int
    unlocated: int
    unpriced: int


@dataclass(frozen=True)
class SetupSteps:
    """True for each that is done."""

    company: bool
    yard: bool
    drivers: bool
    plans: bool
    prices: bool
    map: bool
    vehicle: bool
    route: bool


@dataclass(frozen=True)
class DriverProgress:
    driver_id: int
    fullname: str
    planned: int
    done: int
    failed: int


@dataclass(frozen=True)
class Dashboard:
    attention: Attention
    setup: SetupSteps
    drivers: list[DriverProgress]
    backup_warning: BackupWarning | None


def dashboard(actor: Actor) -> Dashboard:
    return Dashboard(
        attention=_attention(),
        setup=_setup_steps(),
        drivers=_progress_today(),
        backup_warning=backup_warning() if actor.profile == Profile.FULL else None,
    )


def _attention() -> Attention:
    today = clock.today()
    is_waiting = ~Pickup.is_withdrawn & (Pickup.state == PickupState.PLANNED)
    is_unassigned = is_waiting & Pickup.driver_id.is_(None)
    is_left_failed = ~Pickup.is_withdrawn & (Pickup.state == PickupState.FAILED) & ~Pickup.is_closed
    return Attention(
        unassigned=_count(Pickup, is_unassigned, Pickup.date == today),
        # SQLite matches their partial index with `=`, and not with IS.
        express=_count(Pickup, is_unassigned, Pickup.is_express == true()),
        overdue=_count(Pickup, is_waiting, is_overdue()),
        failed=_count(Pickup, is_left_failed, Pickup.date >= today - 7 * DAY),
        to_review=_count(Pickup, Pickup.needs_review.is_(True)),
        unlocated=_count(Place, Place.is_active.is_(True), Place.lat.is_(None)),
        unpriced=_count(Charge, Charge.invoice_id.is_(None), Charge.amount.is_(None)),
    )


def _setup_steps() -> SetupSteps:
    return SetupSteps(
        company=the_company().name is not None,
        yard=_count(Depot, Depot.kind == DepotKind.YARD, Depot.is_active.is_(True)) > 0,
        drivers=_count(User, User.can_drive) > 0,
        plans=_count(Plan) > 0,
        prices=_are_services_priced(),
        map=has_roads(),
        vehicle=_count(Vehicle, Vehicle.is_active.is_(True)) > 0,
        route=db.session.scalar(select(Route.id).limit(1)) is not None,
    )


def _are_services_priced() -> bool:
    """A service without a list price will do if a plan gives it a price or a fee."""
    has_own_price = Plan.terms.any(
        or_(*(getattr(Terms, name).is_not(None) for name in PRICE_FIELDS))
    )
    priced_by_plans = select(Plan.service_id).where(has_own_price)
    is_unpriced = ~Service.prices.any() & Service.id.not_in(priced_by_plans)
    is_active = Service.is_active.is_(True)
    return _count(Service, is_active) > 0 and _count(Service, is_active, is_unpriced) == 0


# A dispatcher's users are only the drivers, and whoever drove today may no longer be one.
@unscoped()
def _progress_today() -> list[DriverProgress]:
    rows = db.session.execute(
        select(
            User.id.label("driver_id"),
            User.name.label("fullname"),
            func.count(case((Pickup.state == PickupState.PLANNED, 1))).label("planned"),
            func.count(case((Pickup.state == PickupState.DONE, 1))).label("done"),
            func.count(case((Pickup.state == PickupState.FAILED, 1))).label("failed"),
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
    return [DriverProgress(**row) for row in rows.mappings()]


def _count(model: type[Record], *where: ColumnExpressionArgument[bool]) -> int:
    return db.session.scalar(select(func.count(model.id)).where(*where)) or 0
