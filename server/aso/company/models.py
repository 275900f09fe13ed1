from sqlalchemy.orm import Mapped

from aso.core import clock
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
    totp_required_for: Mapped[str]
    invoice_prefix: Mapped[str | None]
    # The next number of that year's series. Another year's starts at 1.
    next_sequence: Mapped[int]
    numbering_year: Mapped[int | None]

    @property
    def next_invoice_number(self) -> int:
        return self.first_free_number(clock.today().year)

    def first_free_number(self, year: int) -> int:
        return self.next_sequence if year == self.numbering_year else 1


def the_company() -> Company:
    stored = db.session.get(Company, ONLY_ID)
    return stored or Company(
        id=ONLY_ID, version=1, is_vat_payer=True, due_days=14, next_sequence=1, totp_required_for="nobody"
    )
