"""A pickup may take several loads, each with a stop and a ticket of its own."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.add_column("route_stops", sa.Column("part", sa.JSON(), nullable=True))
    op.create_table(
        "part_loads",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("pickup_id", sa.Integer(), nullable=False),
        sa.Column("driver_id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("units", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["pickup_id"], ["pickups.id"], name="fk_part_loads_pickup_id"),
        sa.ForeignKeyConstraint(["driver_id"], ["ab_user.id"], name="fk_part_loads_driver_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_part_loads_pickup_id", "part_loads", ["pickup_id"])

    # SQLite's key has no name, so it gets the one that PostgreSQL gives it.
    names = {"pk": "%(table_name)s_pkey"}
    with op.batch_alter_table("weighing_shares", naming_convention=names) as shares:
        shares.add_column(sa.Column("quantity", sa.BigInteger(), nullable=True))
        shares.add_column(
            sa.Column("is_further", sa.Boolean(), nullable=False, server_default=sa.false())
        )
        shares.drop_constraint("weighing_shares_pkey", type_="primary")
        shares.create_primary_key("weighing_shares_pkey", ["pickup_id", "weighing_id"])
