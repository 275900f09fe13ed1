"""Let a driver record an unloading without its weight or a waste code"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    for name, kind in (("waste_code", sa.Text()), ("net_kg", sa.BigInteger())):
        # SQLite cannot drop NOT NULL, and the table cannot be made anew while shares point at it.
        op.alter_column("weighings", name, new_column_name="released")
        op.add_column("weighings", sa.Column(name, kind, nullable=True))
        weighings = sa.table("weighings", sa.column(name), sa.column("released"))
        op.execute(weighings.update().values({name: weighings.c.released}))
        op.drop_column("weighings", "released")
