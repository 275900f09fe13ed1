"""Imports that can be undone"""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.create_table(
        "import_runs",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("change_key", sa.Text(), nullable=False),
        sa.Column("file_name", sa.Text(), nullable=False),
        sa.Column("author_id", sa.Integer()),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("created", sa.JSON(), nullable=False),
        sa.Column("updated", sa.JSON(), nullable=False),
        sa.Column("is_undone", sa.Boolean(), nullable=False),
        sa.UniqueConstraint("change_key", name="uq_import_runs_change_key"),
        sa.ForeignKeyConstraint(["author_id"], ["ab_user.id"], name="fk_import_runs_author_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "import_traces",
        sa.Column("change_key", sa.Text(), primary_key=True),
        sa.Column("table_name", sa.Text(), primary_key=True),
        sa.Column("reference", sa.Integer(), primary_key=True),
        sa.Column("record_id", sa.Integer(), nullable=False),
        sa.Column("before", sa.JSON(), nullable=False),
        sa.Column("said_before", sa.JSON(), nullable=False),
        sa.Column("last_entry_id", sa.Integer(), nullable=False),
    )
    op.create_index(
        "ix_import_traces_table_name_record_id", "import_traces", ["table_name", "record_id"]
    )
    # Deleting a place looks for rows that point at it.
    op.create_index("ix_route_stops_pickup_place_id", "route_stops", ["pickup_place_id"])
    op.create_index("ix_told_sites_pickup_place_id", "told_sites", ["pickup_place_id"])
