"""Large changes that are carried through in steps"""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "step_series",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("change_key", sa.Text(), nullable=False, index=True),
        sa.Column("action", sa.Text()),
        sa.Column("actor", sa.JSON(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("details", sa.JSON(), nullable=False),
        sa.Column("queue", sa.Text()),
        sa.Column("state", sa.Text(), nullable=False, index=True),
        sa.Column("step_count", sa.Integer(), nullable=False),
        sa.Column("done_count", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.CheckConstraint("state IN ('prepared', 'open', 'ended')", name="ck_step_series_state"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "steps",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("series_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("items", sa.JSON(), nullable=False),
        sa.Column("answer", sa.JSON()),
        sa.CheckConstraint("state IN ('waiting', 'done', 'failed')", name="ck_steps_state"),
        sa.ForeignKeyConstraint(["series_id"], ["step_series.id"], name="fk_steps_series_id"),
    )
    op.create_index(
        "ix_steps_series_id_state_position", "steps", ["series_id", "state", "position"]
    )
    op.add_column("plans", sa.Column("reconciled_on", sa.Date()))
    op.add_column("stored_answers", sa.Column("change_key", sa.Text()))
    op.drop_index("ix_charges_service_plan_id", "charges")
    op.create_index(
        "ix_charges_service_plan_id_kind_date", "charges", ["service_plan_id", "kind", "date"]
    )
    op.create_index(
        "ix_pickups_service_plan_id_date",
        "pickups",
        ["service_plan_id", "date"],
        sqlite_where=sa.text("rule_date IS NOT date"),
        postgresql_where=sa.text("rule_date IS DISTINCT FROM date"),
    )
    if op.get_bind().dialect.name == "postgresql":
        # With room for each row's next version on its own page, a new quantity touches no index.
        op.execute("ALTER TABLE pickups SET (fillfactor = 48)")
    op.add_column("board_steps", sa.Column("change_key", sa.Text()))
