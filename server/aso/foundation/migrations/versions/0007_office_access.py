"""Each admin's access, and the call that started a job"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("ab_user", sa.Column("access", sa.Text()))
    op.execute("UPDATE ab_user SET access = 'full' WHERE role = 'Admin'")
    op.add_column("jobs", sa.Column("action", sa.Text()))
