"""Add standing rounds"""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.create_table(
        "rounds",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("valid_from", sa.Date(), nullable=False),
        sa.Column("valid_to", sa.Date(), nullable=True),
        sa.Column("latest_from", sa.Date(), nullable=False),
        sa.Column("weekday", sa.Integer(), nullable=False),
        sa.Column("weeks", sa.Text(), nullable=False),
        sa.Column("vehicle_id", sa.Integer(), nullable=True),
        sa.Column("driver_id", sa.Integer(), nullable=True),
        sa.Column("service_plan_ids", sa.JSON(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("name_key", sa.LargeBinary(), nullable=False),
        sa.Column("search_name", sa.Text(), nullable=False),
        sa.Column("search_text", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.CheckConstraint("weeks IN ('all', 'even', 'odd')", name="ck_rounds_weeks"),
        sa.ForeignKeyConstraint(["driver_id"], ["ab_user.id"], name=op.f("fk_rounds_driver_id")),
        sa.ForeignKeyConstraint(["vehicle_id"], ["vehicles.id"], name=op.f("fk_rounds_vehicle_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "round_periods",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("round_id", sa.Integer(), nullable=False),
        sa.Column("first_day", sa.Date(), nullable=False),
        sa.Column("last_day", sa.Date(), nullable=False),
        sa.Column("weekday", sa.Integer(), nullable=False),
        sa.Column("weeks", sa.Text(), nullable=False),
        sa.Column("vehicle_id", sa.Integer(), nullable=True),
        sa.Column("driver_id", sa.Integer(), nullable=True),
        sa.Column("service_plan_ids", sa.JSON(), nullable=False),
        sa.CheckConstraint("weeks IN ('all', 'even', 'odd')", name="ck_round_periods_weeks"),
        sa.ForeignKeyConstraint(
            ["driver_id"], ["ab_user.id"], name=op.f("fk_round_periods_driver_id")
        ),
        sa.ForeignKeyConstraint(
            ["round_id"], ["rounds.id"], name=op.f("fk_round_periods_round_id")
        ),
        sa.ForeignKeyConstraint(
            ["vehicle_id"], ["vehicles.id"], name=op.f("fk_round_periods_vehicle_id")
        ),
        sa.PrimaryKeyConstraint("id"),
    )
    for column in ("last_day", "round_id"):
        op.create_index(op.f(f"ix_round_periods_{column}"), "round_periods", [column])

    for table, column in (("plans", "is_day_fixed"), ("pickups", "is_fitted")):
        op.add_column(
            table, sa.Column(column, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.add_column("routes", sa.Column("rounds_key", sa.Text(), nullable=True))
    with op.batch_alter_table("absences", table_kwargs={"sqlite_autoincrement": True}) as absences:
        absences.add_column(sa.Column("stand_in_id", sa.Integer(), nullable=True))
        absences.create_foreign_key("fk_absences_stand_in_id", "ab_user", ["stand_in_id"], ["id"])
