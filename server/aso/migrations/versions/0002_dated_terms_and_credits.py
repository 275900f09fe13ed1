"""Dated terms of services, and charges that are owed back"""

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    pass
