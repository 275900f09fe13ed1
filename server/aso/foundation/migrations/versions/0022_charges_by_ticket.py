"""A charge may take its weight from tickets, at a price that is exact for a tonne."""

import sqlalchemy as sa
from alembic import op

from aso.foundation.migrations.constraints import limit_values

revision = "0022"
down_revision = "0021"

_PRICES = {
    "list_prices": "price",
    "offers": "price",
    "plan_terms": "price",
    "usings": "price",
    "charges": "unit_price",
}


def upgrade() -> None:
    # From four decimals to seven.
    for table, price in _PRICES.items():
        op.execute(f"UPDATE {table} SET {price} = {price} * 1000 WHERE {price} <> 0")

    op.add_column(
        "service_terms",
        sa.Column("weight_from", sa.Text(), nullable=False, server_default="driver"),
    )
    limit_values("service_terms", {"weight_from": ["driver", "ticket"]})

    op.add_column(
        "charges",
        sa.Column("is_by_ticket", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.add_column("charges", sa.Column("billed_kg", sa.BigInteger(), nullable=True))
    op.add_column("charges", sa.Column("tickets", sa.JSON(), nullable=True))
    op.add_column("charges", sa.Column("whole_key", sa.Text(), nullable=True))
    is_refund = sa.text("corrects_id IS NOT NULL")
    op.create_index(
        "ix_charges_corrects_id",
        "charges",
        ["corrects_id"],
        sqlite_where=is_refund,
        postgresql_where=is_refund,
    )
