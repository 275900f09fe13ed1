from sqlalchemy.orm import Mapped

from aso.core.database import db
from aso.core.models import Entity

ONLY_ID = 1


class Company(Entity):
    """The hauler itself. The row appears with its first edit."""

    __tablename__ = "company"

    name: Mapped[str | None]
    ico: Mapped[str | None]
    dic: Mapped[str | None]
    street: Mapped[str | None]
    city: Mapped[str | None]
    postal_code: Mapped[str | None]
    iban: Mapped[str | None]
    is_vat_payer: Mapped[bool]
    due_days: Mapped[int]
    invoice_prefix: Mapped[str | None]
    next_invoice_number: Mapped[int]


def the_company() -> Company:
    stored = db.session.get(Company, ONLY_ID)
    return stored or Company(id=ONLY_ID, version=1, is_vat_payer=True, due_days=14, next_invoice_number=1)
