"""The closures of a slide know the holiday that they belong to"""

from collections import defaultdict
from datetime import date, timedelta

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

FRIDAY = 4

closures = sa.table(
    "closures",
    sa.column("id", sa.Integer),
    sa.column("date", sa.Date),
    sa.column("moved_to", sa.Date),
    sa.column("service_ids", sa.JSON),
    sa.column("pickup_place_ids", sa.JSON),
    sa.column("note", sa.Text),
    sa.column("slide_of", sa.Date),
)


def upgrade() -> None:
    op.add_column("closures", sa.Column("slide_of", sa.Date(), nullable=True))
    for slide in _stored_slides():
        op.execute(
            closures.update().where(closures.c.id.in_(slide)).values(slide_of=min(slide.values()))
        )


def _stored_slides() -> list[dict[int, date]]:
    """A stored slide is a run of moves for everyone, up to a Friday, that share their note."""
    moves = sa.select(closures).where(
        closures.c.moved_to.is_not(None), closures.c.note.is_not(None)
    )
    alike: dict[tuple[date, str], dict[int, date]] = defaultdict(dict)
    for move in op.get_bind().execute(moves):
        if not move.service_ids and not move.pickup_place_ids and move.date.weekday() <= FRIDAY:
            monday = move.date - timedelta(days=move.date.weekday())
            alike[monday, move.note][move.id] = move.date
    return [
        days for days in alike.values() if len(days) > 1 and max(days.values()).weekday() == FRIDAY
    ]
