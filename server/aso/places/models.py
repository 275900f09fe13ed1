from collections.abc import Iterable
from datetime import time

from sqlalchemy.orm import Mapped, mapped_column

from aso.core.models import Addressed, Deactivatable, Entity


class Place(Addressed, Deactivatable, Entity):
    __tablename__ = "places"

    lat: Mapped[float | None]
    lon: Mapped[float | None]
    access_note: Mapped[str | None]
    window_from: Mapped[time | None]
    window_to: Mapped[time | None]
    external_id: Mapped[str | None] = mapped_column(unique=True)

    @property
    def is_located(self) -> bool:
        return self.lat is not None

    def other_search_terms(self) -> Iterable[str | None]:
        return self.street, self.city, self.postal_code, self.external_id
