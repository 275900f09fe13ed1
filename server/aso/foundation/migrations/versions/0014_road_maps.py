"""The hauler's own road map"""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "road_maps",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("extract", sa.Text(), nullable=False),
        sa.Column("built_at", sa.DateTime(), nullable=False),
        sa.Column("coverage", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_road_maps")),
    )
    op.create_table(
        "road_map_parts",
        sa.Column("map_key", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("map_key", "position", name=op.f("pk_road_map_parts")),
    )
    op.add_column("route_stops", sa.Column("far_from_road_m", sa.Integer(), nullable=True))
