"""Mail's outcomes are stored apart from showing them, and a job's file in parts."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("mails", sa.Column("unannounced_since", sa.DateTime(), nullable=True))
    op.create_index("ix_mails_unannounced_since", "mails", ["unannounced_since"])
    op.add_column("uploads", sa.Column("next_part_id", sa.Integer(), nullable=True))
