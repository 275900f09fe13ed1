"""What a row says of a plan, in the plan's own terms."""

from collections import defaultdict
from datetime import date
from decimal import Decimal

from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.partial import UNSET, Maybe
from aso.foundation.core.text import fold
from aso.records.accounts.models import User
from aso.records.services.models import BillBy, Service, WeightFrom
from aso.work.imports.drafts import Draft, Said
from aso.work.imports.problems import Held
from aso.work.imports.schedules.wording import Rules
from aso.work.plans.actions import PlanChange
from aso.work.plans.billing import Billing

# Hardly any waste costs this much a kilogram, or less than this a tonne.
_SURELY_FOR_A_TONNE = 50


class Drivers:
    """The active drivers, by name or e-mail."""

    def __init__(self) -> None:
        self._ids: dict[str, set[int]] = defaultdict(set)
        for driver in db.session.scalars(select(User).where(User.can_drive)):
            self._ids[_in_any_order(driver.name)].add(driver.id)
            if driver.email:
                self._ids[_in_any_order(driver.email)].add(driver.id)

    def find(self, typed: str) -> int | None:
        found = self._ids.get(_in_any_order(typed), set()) if typed else set()
        return min(found) if len(found) == 1 else None

    def id_of(self, typed: str) -> int:
        found = self.find(typed)
        if found is None:
            raise Held("driver", "unknownDriver", typed)
        return found


class TicketPrices:
    """A price by ticket is typed by the tonne on the screen, and read by the kilogram here."""

    def __init__(self) -> None:
        by_ticket = select(Service.id).filter_by(
            bill_by=BillBy.WEIGHT, weight_from=WeightFrom.TICKET
        )
        self._service_ids = set(db.session.scalars(by_ticket))

    def check(self, service: Draft | None, price: Maybe[Decimal | None]) -> None:
        is_by_ticket = service is not None and service.id in self._service_ids
        if is_by_ticket and isinstance(price, Decimal) and price >= _SURELY_FOR_A_TONNE:
            raise Held("price", "priceByTicket", price)


def fields_of(plan: Draft, drivers: Drivers, rules: Maybe[Rules]) -> PlanChange:
    """The fields that this file sets. Of a stored plan, those that the last file had otherwise."""
    said = plan.newly_said()
    return PlanChange(
        quantity=_number(said, "quantity"),
        price=_number(said, "price"),
        monthly_fee=_number(said, "monthly_fee"),
        quarterly_fee=_number(said, "quarterly_fee"),
        yearly_fee=_number(said, "yearly_fee"),
        price_per_inhabitant=_number(said, "price_per_inhabitant"),
        price_per_tonne=_number(said, "price_per_tonne"),
        billing=Billing(said["billing"]) if "billing" in said else UNSET,
        external_id=said.get("external_id", UNSET),
        valid_from=_day(said, "validFrom"),
        valid_to=_day(said, "validTo"),
        driver_id=drivers.id_of(said["driver"]) if "driver" in said else UNSET,
        rules=rules,
    )


def _number(said: Said, name: str) -> Maybe[Decimal]:
    return Decimal(said[name]) if said.get(name) else UNSET


def _day(said: Said, name: str) -> Maybe[date]:
    return date.fromisoformat(said[name]) if name in said else UNSET


def _in_any_order(name: str) -> str:
    # Czech lists put the surname first as often as last.
    return " ".join(sorted(fold(name).replace(",", " ").split()))
