"""A vehicle has slots for skips."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.add_column("vehicles", sa.Column("skip_slots", sa.Integer(), nullable=True))
    op.add_column("vehicles", sa.Column("empty_skip_slots", sa.Integer(), nullable=True))
