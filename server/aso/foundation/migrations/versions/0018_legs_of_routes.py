"""Stops keep the time of driving to them."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    with op.batch_alter_table("route_stops", schema=None) as batch_op:
        batch_op.add_column(sa.Column("drive_s", sa.Integer(), nullable=True))
