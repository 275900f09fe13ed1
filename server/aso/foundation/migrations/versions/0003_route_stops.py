"""A route's stops as rows"""

from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_ROUTES_AT_A_TIME = 200
_routes = sa.table(
    "routes",
    sa.column("id"),
    sa.column("stops", sa.JSON()),
    sa.column("place_order"),
    sa.column("is_ordered_by_hand", sa.Boolean()),
)


def upgrade() -> None:
    _copy_stops_into(_create_stops())
    _create_board_steps()
    op.add_column(
        "routes",
        sa.Column("is_ordered_by_hand", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.add_column("routes", sa.Column("service_ids", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("routes", sa.Column("basis", sa.Text(), nullable=True))
    op.add_column("routes", sa.Column("printed_at", sa.DateTime(), nullable=True))
    op.add_column(
        "routes", sa.Column("printed_pickup_ids", sa.JSON(none_as_null=True), nullable=True)
    )
    # The stops already stand in the order that the dispatcher set.
    op.execute(
        _routes.update().where(_routes.c.place_order.is_not(None)).values(is_ordered_by_hand=True)
    )
    op.drop_column("routes", "place_order")
    op.drop_column("routes", "stops")


def _create_stops() -> sa.Table:
    stops = op.create_table(
        "route_stops",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("route_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("pickup_place_id", sa.Integer(), nullable=True),
        sa.Column("depot_id", sa.Integer(), nullable=True),
        sa.Column("pickup_ids", sa.JSON(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("lat", sa.Double(), nullable=True),
        sa.Column("lon", sa.Double(), nullable=True),
        sa.Column("eta", sa.DateTime(), nullable=True),
        sa.Column("break_s", sa.Integer(), nullable=False),
        sa.Column("fault", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["route_id"], ["routes.id"], name=op.f("fk_route_stops_route_id")),
        sa.ForeignKeyConstraint(
            ["pickup_place_id"], ["places.id"], name=op.f("fk_route_stops_pickup_place_id")
        ),
        sa.ForeignKeyConstraint(["depot_id"], ["depots.id"], name=op.f("fk_route_stops_depot_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_route_stops_route_id"), "route_stops", ["route_id"])
    return stops


def _create_board_steps() -> None:
    op.create_table(
        "board_steps",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("author_id", sa.Integer(), nullable=True),
        sa.Column("undo_key", sa.Text(), nullable=True),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.Column("is_undone", sa.Boolean(), nullable=False),
        sa.Column("pickup_ids", sa.JSON(), nullable=False),
        sa.Column("route_ids", sa.JSON(), nullable=False),
        sa.Column("changes", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["author_id"], ["ab_user.id"], name=op.f("fk_board_steps_author_id")
        ),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )


def _copy_stops_into(stops: sa.Table) -> None:
    """In batches, since a city's year has most of a million stops."""
    connection, last_id = op.get_bind(), 0
    in_order = (
        sa.select(_routes.c.id, _routes.c.stops).order_by(_routes.c.id).limit(_ROUTES_AT_A_TIME)
    )
    while routes := connection.execute(in_order.where(_routes.c.id > last_id)).all():
        rows = [
            _row(route.id, position, stop)
            for route in routes
            for position, stop in enumerate(route.stops)
        ]
        if rows:
            connection.execute(stops.insert(), rows)
        last_id = routes[-1].id


def _row(route_id: int, position: int, stop: dict[str, Any]) -> dict[str, Any]:
    row = {
        name: stop[name]
        for name in ("kind", "pickup_place_id", "depot_id", "pickup_ids", "name", "lat", "lon")
    }
    return row | {
        "route_id": route_id,
        "position": position,
        "eta": stop["eta"]
        and datetime.fromisoformat(stop["eta"]).astimezone(UTC).replace(tzinfo=None),
        "break_s": stop.get("break_s", 0),
        "fault": stop.get("fault"),
    }
