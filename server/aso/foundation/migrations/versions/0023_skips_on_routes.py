"""A stop says which skips it loads and unloads, and may bring one back."""

import sqlalchemy as sa
from alembic import op

from aso.foundation.migrations.constraints import limit_values

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.add_column("route_stops", sa.Column("skips", sa.JSON(), nullable=True))
    limit_values("route_stops", {"kind": ["yard", "pickup", "disposal", "return"]})
