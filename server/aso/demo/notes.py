"""What the made-up hauler's clerks have noted on the telephone."""

from collections.abc import Sequence
from datetime import time

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.records.accounts.models import User
from aso.records.notes.models import CustomerNote

# Which customer, how many days ago, and what was said.
_NOTES = (
    (0, 2, "Volala paní Horáková: od příštího měsíce budou chtít papír častěji. Poslat nabídku."),
    (0, 19, "Brána do dvora je po 14. hodině zamčená, klíč má vrátný."),
    (1, 5, "Ptali se na kontejner na suť na jaro. Ozvou se, až budou znát termín."),
    (2, 11, "Fakturu chtějí posílat i účetní. Adresu pošlou e-mailem."),
)


def seed_notes(author: User, customer_ids: Sequence[int]) -> None:
    for position, days_ago, text in _NOTES:
        note = CustomerNote(
            customer_id=customer_ids[position],
            author_id=author.id,
            created_at=clock.instant_of(clock.today() - days_ago * DAY, time(9, 40 - days_ago)),
            text=text,
        )
        db.session.add(note)
