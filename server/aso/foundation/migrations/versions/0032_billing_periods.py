"""Fees for a quarter or a year, and billing them by periods, in advance or in arrears."""

import sqlalchemy as sa
from alembic import op

from aso.foundation.migrations.constraints import limit_values

revision = "0032"
down_revision = "0031"

_BILLINGS = [
    "monthlyInArrears",
    "monthlyInAdvance",
    "quarterlyInArrears",
    "quarterlyInAdvance",
    "yearlyInArrears",
    "yearlyInAdvance",
]


def upgrade() -> None:
    op.add_column("plan_terms", sa.Column("quarterly_fee", sa.BigInteger()))
    op.add_column("plan_terms", sa.Column("yearly_fee", sa.BigInteger()))
    op.add_column(
        "plan_terms",
        sa.Column("billing", sa.Text(), nullable=False, server_default="monthlyInArrears"),
    )
    limit_values("plan_terms", {"billing": _BILLINGS})

    op.add_column("charges", sa.Column("bill_on", sa.Date()))
    op.add_column("charges", sa.Column("billing", sa.Text()))
    limit_values("charges", {"billing": _BILLINGS})
