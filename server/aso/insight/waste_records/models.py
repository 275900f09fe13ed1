from collections.abc import Iterable

from sqlalchemy.orm import Mapped, mapped_column

from aso.foundation.core.models import Entity, Named


class WasteCode(Named, Entity):
    """An entry of the waste catalogue.

    Services and weighings hold the code itself, so it can go without harm.
    """

    __tablename__ = "waste_codes"

    # Without the star that marks it as hazardous.
    code: Mapped[str] = mapped_column(unique=True)
    is_hazardous: Mapped[bool] = mapped_column(default=False)

    def other_search_terms(self) -> Iterable[str | None]:
        return (self.code,)
