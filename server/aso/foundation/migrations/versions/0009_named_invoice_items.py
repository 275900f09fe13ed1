"""Names for the fields of an invoice's items, and every field on its lines and parties"""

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
    connection = op.get_bind()
    read = sa.select(_invoices).where(_invoices.c.id == sa.bindparam("invoice_id"))
    write = _invoices.update().where(_invoices.c.id == sa.bindparam("invoice_id"))
    # One at a time, since a city's invoice takes tens of megabytes.
    for id in connection.scalars(sa.select(_invoices.c.id)).all():
        old = connection.execute(read, {"invoice_id": id}).mappings().one()
        new = {
            "invoice_id": id,
            "items": [_named(item) for item in old["items"]],
            "lines": [_LINE_DEFAULTS | line for line in old["lines"]],
            "seller": _SELLER_DEFAULTS | old["seller"],
            "buyer": _BUYER_DEFAULTS | old["buyer"],
        }
        connection.execute(write, new)


def _named(item: list[object]) -> dict[str, object]:
    return {**_ITEM_DEFAULTS, **dict(zip(_ITEM_FIELDS, item, strict=False))}
