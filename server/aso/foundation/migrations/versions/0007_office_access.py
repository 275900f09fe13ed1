"""Each admin's access, the call that started a job, and who uploaded a file"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("ab_user", sa.Column("access", sa.Text()))
    op.execute("UPDATE ab_user SET access = 'full' WHERE role = 'Admin'")
    op.add_column("jobs", sa.Column("action", sa.Text()))
    # Alembic would copy SQLite's table for the key, with all the files in it.
    op.execute(
        "ALTER TABLE uploads ADD COLUMN author_id INTEGER"
        " CONSTRAINT fk_uploads_author_id REFERENCES ab_user (id)"
    )
