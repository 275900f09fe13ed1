import datetime as dt
from decimal import Decimal

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from aso.core.models import Entity
from aso.customers.models import Work

SERVICE, EXPRESS, MONTHLY_FEE = CHARGE_KINDS = ("service", "express", "monthlyFee")


class Charge(Work, Entity):
    """One line of money owed. It is derived from the facts, and derived again when they are corrected."""

    __tablename__ = "charges"

    # What it is for, such as "pickup:12:service". Being unique, it rules out charging twice.
    key: Mapped[str] = mapped_column(unique=True)
    kind: Mapped[str]
    pickup_id: Mapped[int | None] = mapped_column(ForeignKey("pickups.id"), index=True)
    service_using_id: Mapped[int | None] = mapped_column(ForeignKey("usings.id"), index=True)
    service_plan_id: Mapped[int | None] = mapped_column(ForeignKey("plans.id"), index=True)
    date: Mapped[dt.date] = mapped_column(index=True)
    month: Mapped[str]
    quantity: Mapped[Decimal | None]
    weight_kg: Mapped[Decimal | None]
    unit_price: Mapped[Decimal | None]
    price_source: Mapped[str | None]
    # Null while the price or the weight is missing.
    amount: Mapped[Decimal | None]
