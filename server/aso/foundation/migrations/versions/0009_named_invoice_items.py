"""An invoice's items and lines, packed in a table of their own and with every field"""

import json
import zlib
from collections.abc import Sequence

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

# An item was a list of these, in this order. The oldest lists end after the amount.
_ITEM_FIELDS = (
    "charge_id",
    "date",
    "place_id",
    "place",
    "description",
    "kind",
    "unit",
    "quantity",
    "unit_price",
    "vat_rate",
    "amount",
    "vat_exemption",
    "covered_from",
    "covered_to",
    "covered_days",
    "is_difference",
)
_ITEM_DEFAULTS = {
    "vat_exemption": None,
    "covered_from": None,
    "covered_to": None,
    "covered_days": None,
    "is_difference": False,
}
_LINE_FIELDS = (
    "place",
    "description",
    "kind",
    "unit",
    "quantity",
    "unit_price",
    "vat_rate",
    "vat_exemption",
    "net",
    "dates",
    "coverage",
    "is_difference",
)
_LINE_DEFAULTS = {"vat_exemption": None, "coverage": None, "is_difference": False}
_SELLER_DEFAULTS = {"register_entry": None}
_BUYER_DEFAULTS = {"vat_treatment": None}

_invoices = sa.table(
    "invoices",
    sa.column("id", sa.Integer()),
    sa.column("items", sa.JSON()),
    sa.column("lines", sa.JSON()),
    sa.column("seller", sa.JSON()),
    sa.column("buyer", sa.JSON()),
)


def upgrade() -> None:
    bodies = op.create_table(
        "invoice_bodies",
        sa.Column("invoice_id", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("line_count", sa.Integer(), nullable=False),
        sa.Column("lines", sa.LargeBinary(), nullable=False),
        sa.Column("items", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["invoice_id"], ["invoices.id"], name="fk_invoice_bodies_invoice_id", ondelete="CASCADE"
        ),
    )
    connection = op.get_bind()
    read = sa.select(_invoices).where(_invoices.c.id == sa.bindparam("invoice_id"))
    write = _invoices.update().where(_invoices.c.id == sa.bindparam("invoice_id"))
    # One at a time, since a city's invoice takes tens of megabytes.
    for id in connection.scalars(sa.select(_invoices.c.id)).all():
        old = connection.execute(read, {"invoice_id": id}).mappings().one()
        body = {
            "invoice_id": id,
            "line_count": len(old["lines"]),
            "lines": _packed(_LINE_FIELDS, [_LINE_DEFAULTS | line for line in old["lines"]]),
            "items": _packed(_ITEM_FIELDS, [_named(item) for item in old["items"]]),
        }
        connection.execute(bodies.insert(), body)
        new = {
            "invoice_id": id,
            # PostgreSQL would keep a dropped column's values on the disk.
            "items": [],
            "lines": [],
            "seller": _SELLER_DEFAULTS | old["seller"],
            "buyer": _BUYER_DEFAULTS | old["buyer"],
        }
        connection.execute(write, new)
    op.drop_column("invoices", "items")
    op.drop_column("invoices", "lines")


def _packed(names: Sequence[str], elements: Sequence[dict[str, object]]) -> bytes:
    """For each field its distinct values, and which of them each element has."""
    stored = {}
    for name in names:
        column = [element[name] for element in elements]
        values = {repr(value): value for value in column}
        positions = {key: position for position, key in enumerate(values)}
        rows = [positions[repr(value)] for value in column]
        stored[name] = {"values": list(values.values()), "rows": rows}
    return zlib.compress(json.dumps(stored).encode())


def _named(item: list[object]) -> dict[str, object]:
    return {**_ITEM_DEFAULTS, **dict(zip(_ITEM_FIELDS, item, strict=False))}
