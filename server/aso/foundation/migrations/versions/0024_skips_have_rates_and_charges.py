"""Skips have rates, on services, offers and hires, and charges of their own kinds."""

import sqlalchemy as sa
from alembic import op

from aso.foundation.migrations.constraints import altering, limit_values

revision = "0024"
down_revision = "0023"

# The formatter would give each name a line.
# fmt: off
_RATES = ["delivery_price", "price_per_km", "price_per_tonne", "included_kg", "rent_per_day"]
_KINDS = [
    "service", "express", "monthlyFee", "failedTrip", "manual",
    "skipDelivery", "skipHaul", "skipDistance", "skipWaste", "skipReclassed", "skipRent",
]
_SOURCES = ["using", "hire", "plan", "offer", "list", "monthlyFee", "beforeBilling", "byHand"]
# fmt: on


def upgrade() -> None:
    for table in ("service_terms", "offers", "skip_hires"):
        for rate in _RATES:
            op.add_column(table, sa.Column(rate, sa.BigInteger(), nullable=True))
        op.add_column(table, sa.Column("free_days", sa.Integer(), nullable=True))
    op.add_column("skip_hires", sa.Column("price", sa.BigInteger(), nullable=True))
    op.add_column("skip_hires", sa.Column("distance_km", sa.BigInteger(), nullable=True))
    with altering("offers") as offers:
        offers.alter_column("price", existing_type=sa.BigInteger(), nullable=True)

    with altering("charges") as charges:
        charges.add_column(sa.Column("skip_hire_id", sa.Integer(), nullable=True))
        charges.add_column(sa.Column("skip_units", sa.BigInteger(), nullable=True))
        charges.add_column(sa.Column("classed_as", sa.Text(), nullable=True))
        charges.create_foreign_key(
            "fk_charges_skip_hire_id", "skip_hires", ["skip_hire_id"], ["id"]
        )
    limit_values("charges", {"kind": _KINDS, "price_source": _SOURCES})
    op.create_index("ix_charges_skip_hire_id_amount", "charges", ["skip_hire_id", "amount"])

    op.create_table(
        "running_rents",
        sa.Column("skip_hire_id", sa.Integer(), primary_key=True),
        sa.Column("charged_through", sa.Date(), nullable=False),
        sa.ForeignKeyConstraint(
            ["skip_hire_id"],
            ["skip_hires.id"],
            name="fk_running_rents_skip_hire_id",
            ondelete="CASCADE",
        ),
    )
