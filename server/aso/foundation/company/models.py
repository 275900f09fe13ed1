from datetime import date

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.models import Base, Entity

ONLY_ID = 1


class Logo(Base):
    """A PNG. It never changes, since invoices point at it."""

    __tablename__ = "logos"

    id: Mapped[int] = mapped_column(primary_key=True)
    content: Mapped[bytes]


class Company(Entity):
    """The hauler itself. The row appears with its first edit."""

    __tablename__ = "company"

    name: Mapped[str | None]
    ico: Mapped[str | None]
    dic: Mapped[str | None]
    street: Mapped[str | None]
    city: Mapped[str | None]
    postal_code: Mapped[str | None]
    register_entry: Mapped[str | None]
    email: Mapped[str | None]
    phone: Mapped[str | None]
    website: Mapped[str | None]
    logo_id: Mapped[int | None] = mapped_column(ForeignKey("logos.id"))
    iban: Mapped[str | None]
    starts_as_vat_payer: Mapped[bool] = mapped_column("is_vat_payer")
    # The days, in order, from which it stopped or started paying VAT.
    vat_switches: Mapped[list[str]] = mapped_column(JSON)
    due_days: Mapped[int]
    totp_required_for: Mapped[str]
    # For how long photos are kept. None keeps them for good.
    photo_days: Mapped[int | None]
    invoice_prefix: Mapped[str | None]
    # By year, the number with which ASO takes over that year's series.
    first_numbers: Mapped[dict[str, int]] = mapped_column(JSON)

    @property
    def is_vat_payer(self) -> bool:
        return self.pays_vat_on(clock.today())

    @property
    def vat_switch_days(self) -> list[date]:
        return [date.fromisoformat(day) for day in self.vat_switches]

    def pays_vat_on(self, day: date) -> bool:
        has_switched = sum(switch <= day for switch in self.vat_switch_days) % 2 == 1
        return self.starts_as_vat_payer != has_switched


def the_company() -> Company:
    stored = db.session.get(Company, ONLY_ID)
    return stored or Company(
        id=ONLY_ID,
        version=1,
        starts_as_vat_payer=True,
        vat_switches=[],
        due_days=14,
        totp_required_for="nobody",
        first_numbers={},
    )
