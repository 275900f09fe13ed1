"""Large changes that are carried through in steps."""

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    pass
