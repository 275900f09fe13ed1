"""Tickets get photos and fixed shares, sites their prices, and trucks their costs."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from aso.foundation.migrations.constraints import altering

revision = "0027"
down_revision = "0026"


def upgrade() -> None:
    op.add_column("weighing_shares", sa.Column("fixed_kg", sa.BigInteger(), nullable=True))
    with altering("photos") as photos:
        photos.alter_column("report_id", existing_type=sa.Integer(), nullable=True)
        # Before the content, which SQLite would have to read through to reach it.
        photos.add_column(sa.Column("weighing_id", sa.Integer(), nullable=True), **_placed())
        photos.create_foreign_key(
            "fk_photos_weighing_id", "weighings", ["weighing_id"], ["id"], ondelete="CASCADE"
        )
    op.create_index("ix_photos_weighing_id", "photos", ["weighing_id"])

    op.create_table(
        "disposal_prices",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("depot_id", sa.Integer(), nullable=False),
        sa.Column("waste_code", sa.Text(), nullable=True),
        sa.Column("valid_from", sa.Date(), nullable=False),
        sa.Column("price_per_tonne", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["depot_id"], ["depots.id"], name="fk_disposal_prices_depot_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "vehicle_costs",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("vehicle_id", sa.Integer(), nullable=False),
        sa.Column("valid_from", sa.Date(), nullable=False),
        sa.Column("cost_per_km", sa.BigInteger(), nullable=False),
        sa.Column("cost_per_hour", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["vehicle_id"], ["vehicles.id"], name="fk_vehicle_costs_vehicle_id"
        ),
        sqlite_autoincrement=True,
    )


def _placed() -> dict[str, Any]:
    return {"insert_before": "content"} if op.get_bind().dialect.name == "sqlite" else {}
