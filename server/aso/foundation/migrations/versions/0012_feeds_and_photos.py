"""Feeds of single places, and the expiry of photos."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    for column in _what_a_feed_last_said():
        op.add_column("calendar_feeds", column)
    _create_place_feeds()
    op.add_column("company", sa.Column("photo_days", sa.Integer(), nullable=True))
    if op.get_bind().dialect.name == "sqlite":
        _stop_reusing_ids_of_photos()


def _what_a_feed_last_said() -> list[sa.Column[Any]]:
    return [
        sa.Column("remembered_days", sa.LargeBinary(), nullable=True),
        sa.Column("content_digest", sa.Text(), nullable=True),
        sa.Column("changed_at", sa.DateTime(), nullable=True),
    ]


def _create_place_feeds() -> None:
    op.create_table(
        "place_feeds",
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("place_id", sa.Integer(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("remembered", sa.LargeBinary(), nullable=True),
        *_what_a_feed_last_said(),
        sa.ForeignKeyConstraint(
            ["user_id"],
            ["calendar_feeds.user_id"],
            name=op.f("fk_place_feeds_user_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["place_id"], ["places.id"], name=op.f("fk_place_feeds_place_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("user_id", "place_id"),
        sa.UniqueConstraint("digest", name=op.f("uq_place_feeds_digest")),
    )


def _stop_reusing_ids_of_photos() -> None:
    """Photos can now be deleted. No table points at this one, so it may be made anew."""
    fresh_ids = {"sqlite_autoincrement": True}
    with op.batch_alter_table("photos", recreate="always", table_kwargs=fresh_ids):
        pass
