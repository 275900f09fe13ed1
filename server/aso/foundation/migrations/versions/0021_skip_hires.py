"""Skips on hire, whose jobs are pickups, and the hauler's stock of them."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.add_column(
        "services", sa.Column("is_skip", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column(
        "services", sa.Column("standing_days", sa.Integer(), nullable=False, server_default="14")
    )
    _create_hires()
    op.create_table(
        "skip_stocks",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("container_litres", sa.Integer(), nullable=False),
        sa.Column("owned", sa.Integer(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.UniqueConstraint("container_litres", name="uq_skip_stocks_container_litres"),
        sqlite_autoincrement=True,
    )

    # For a constraint, Alembic would copy SQLite's table with its millions of pickups.
    op.execute(
        "ALTER TABLE pickups ADD COLUMN skip_hire_id INTEGER"
        " CONSTRAINT fk_pickups_skip_hire_id REFERENCES skip_hires (id)"
    )
    op.execute(
        "ALTER TABLE pickups ADD COLUMN skip_action TEXT CONSTRAINT ck_pickups_skip_action"
        " CHECK (skip_action IN ('deliver', 'exchange', 'empty', 'remove'))"
    )
    op.add_column("pickups", sa.Column("skip_number", sa.Text()))
    op.add_column("reports", sa.Column("skip_number", sa.Text()))
    is_job = sa.text("skip_hire_id IS NOT NULL")
    op.create_index(
        "ix_pickups_skip_hire_id",
        "pickups",
        ["skip_hire_id"],
        sqlite_where=is_job,
        postgresql_where=is_job,
    )


def _create_hires() -> None:
    states = ["ordered", "onSite", "toCollect", "removed", "cancelled"]
    references = {"customer_id": "customers", "pickup_place_id": "places", "service_id": "services"}
    op.create_table(
        "skip_hires",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("note", sa.Text()),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("date", sa.Date(), nullable=False),
        sa.Column("delivered_on", sa.Date()),
        sa.Column("removed_on", sa.Date()),
        sa.Column("standing_since", sa.Date()),
        sa.Column("skip_number", sa.Text()),
        sa.Column("version", sa.Integer(), nullable=False),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in references),
        *(
            sa.ForeignKeyConstraint([name], [f"{table}.id"], name=f"fk_skip_hires_{name}")
            for name, table in references.items()
        ),
        sa.CheckConstraint(sa.column("state").in_(states), name="ck_skip_hires_state"),
        sqlite_autoincrement=True,
    )
    for name in (*references, "state"):
        op.create_index(f"ix_skip_hires_{name}", "skip_hires", [name])
