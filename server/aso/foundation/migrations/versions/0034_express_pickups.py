"""Express pickups are found without reading all the others."""

import sqlalchemy as sa
from alembic import op

revision = "0034"
down_revision = "0033"


def upgrade() -> None:
    op.create_index(
        "ix_pickups_driver_id_state",
        "pickups",
        ["driver_id", "state"],
        sqlite_where=sa.text("is_express = 1"),
        postgresql_where=sa.text("is_express"),
    )
