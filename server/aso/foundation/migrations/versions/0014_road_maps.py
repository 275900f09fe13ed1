"""The hauler's own road map"""

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    pass
