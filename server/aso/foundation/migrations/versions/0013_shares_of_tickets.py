"""Store past months' weights, and find tickets by their driver or lack of pickups"""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column(
        "weighings",
        sa.Column("is_shared_out", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.execute(
        "UPDATE weighings SET is_shared_out = EXISTS "
        "(SELECT 1 FROM weighing_shares WHERE weighing_id = weighings.id AND kg > 0)"
    )
    op.create_index("ix_weighings_is_shared_out_date", "weighings", ["is_shared_out", "date"])
    op.create_index("ix_weighings_driver_id_date", "weighings", ["driver_id", "date"])
    op.create_table(
        "waste_months",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("first_day", sa.Date(), nullable=False),
        sa.Column("is_whole", sa.Boolean(), nullable=False),
        sa.Column("is_outdated", sa.Boolean(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "waste_sums",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("month_id", sa.Integer(), nullable=False),
        sa.Column("customer_id", sa.Integer(), nullable=False),
        sa.Column("pickup_place_id", sa.Integer(), nullable=False),
        sa.Column("service_id", sa.Integer(), nullable=False),
        sa.Column("depot_id", sa.Integer(), nullable=True),
        sa.Column("waste_code", sa.Text(), nullable=True),
        sa.Column("pickup_count", sa.Integer(), nullable=False),
        sa.Column("weighed_count", sa.Integer(), nullable=False),
        sa.Column("kg", sa.BigInteger(), nullable=True),
        sa.Column("estimated_kg", sa.BigInteger(), nullable=True),
        sa.Column("unweighed_units", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["month_id"], ["waste_months.id"], name="fk_waste_sums_month_id"),
    )
    op.create_index("ix_waste_sums_month_id_customer_id", "waste_sums", ["month_id", "customer_id"])
