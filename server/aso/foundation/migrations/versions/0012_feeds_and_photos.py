"""Feeds of single places, and the expiry of photos."""

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    pass
