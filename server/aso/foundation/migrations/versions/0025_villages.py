"""Villages: populations, prices by inhabitant and tonne, fees with quotas, and bins left."""

import sqlalchemy as sa
from alembic import op

from aso.foundation.migrations.constraints import limit_values

revision = "0025"
down_revision = "0024"


_KINDS = [
    "service",
    "express",
    "monthlyFee",
    "failedTrip",
    "manual",
    "skipDelivery",
    "skipHaul",
    "skipDistance",
    "skipWaste",
    "skipReclassed",
    "skipRent",
    "perInhabitant",
    "tonnage",
    "tonneFee",
    "tonneFeeInQuota",
]


def upgrade() -> None:
    op.create_table(
        "tonne_fees",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("service_ids", sa.JSON(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("name_key", sa.LargeBinary(), nullable=False),
        sa.Column("search_name", sa.Text(), nullable=False),
        sa.Column("search_text", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "customer_fees",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("fee_id", sa.Integer(), nullable=False),
        sa.Column("valid_from", sa.Date(), nullable=False),
        sa.Column("valid_to", sa.Date(), nullable=True),
        sa.Column("quota_tonnes", sa.BigInteger(), nullable=True),
        sa.Column("used_tonnes", sa.BigInteger(), nullable=True),
        sa.Column("customer_id", sa.Integer(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["customer_id"], ["customers.id"], name=op.f("fk_customer_fees_customer_id")
        ),
        sa.ForeignKeyConstraint(
            ["fee_id"], ["tonne_fees.id"], name=op.f("fk_customer_fees_fee_id")
        ),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("customer_fees", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_customer_fees_customer_id"), ["customer_id"], unique=False
        )
        batch_op.create_index(batch_op.f("ix_customer_fees_fee_id"), ["fee_id"], unique=False)

    op.create_table(
        "fee_rates",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("fee_id", sa.Integer(), nullable=False),
        sa.Column("valid_from", sa.Date(), nullable=False),
        sa.Column("price", sa.BigInteger(), nullable=False),
        sa.Column("lower_price", sa.BigInteger(), nullable=True),
        sa.Column("quota_kg_per_inhabitant", sa.BigInteger(), nullable=True),
        sa.Column("vat_rate", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["fee_id"], ["tonne_fees.id"], name=op.f("fk_fee_rates_fee_id")),
        sa.PrimaryKeyConstraint("id"),
    )
    with op.batch_alter_table("fee_rates", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_fee_rates_fee_id"), ["fee_id"], unique=False)

    op.create_table(
        "populations",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("valid_from", sa.Date(), nullable=False),
        sa.Column("inhabitants", sa.Integer(), nullable=False),
        sa.Column("customer_id", sa.Integer(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["customer_id"], ["customers.id"], name=op.f("fk_populations_customer_id")
        ),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint(
            "customer_id", "valid_from", name=op.f("uq_populations_customer_id_valid_from")
        ),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("populations", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_populations_customer_id"), ["customer_id"], unique=False
        )

    op.create_table(
        "bin_exceptions",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("pickup_id", sa.Integer(), nullable=False),
        sa.Column("date", sa.Date(), nullable=False),
        sa.Column("house", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("bins", sa.Integer(), nullable=False),
        sa.Column("customer_id", sa.Integer(), nullable=False),
        sa.Column("pickup_place_id", sa.Integer(), nullable=False),
        sa.Column("service_id", sa.Integer(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.CheckConstraint(
            "reason IN ('blocked', 'notOut', 'locked', 'contaminated', "
            "'overweight', 'damaged', 'truckFull', 'other')",
            name="ck_bin_exceptions_reason",
        ),
        sa.ForeignKeyConstraint(
            ["customer_id"], ["customers.id"], name=op.f("fk_bin_exceptions_customer_id")
        ),
        sa.ForeignKeyConstraint(
            ["pickup_id"], ["pickups.id"], name=op.f("fk_bin_exceptions_pickup_id")
        ),
        sa.ForeignKeyConstraint(
            ["pickup_place_id"], ["places.id"], name=op.f("fk_bin_exceptions_pickup_place_id")
        ),
        sa.ForeignKeyConstraint(
            ["service_id"], ["services.id"], name=op.f("fk_bin_exceptions_service_id")
        ),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint(
            "pickup_id", "house", "reason", name=op.f("uq_bin_exceptions_pickup_id_house_reason")
        ),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("bin_exceptions", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_bin_exceptions_customer_id"), ["customer_id"], unique=False
        )
        batch_op.create_index(batch_op.f("ix_bin_exceptions_date"), ["date"], unique=False)
        batch_op.create_index(
            batch_op.f("ix_bin_exceptions_pickup_place_id"), ["pickup_place_id"], unique=False
        )
        batch_op.create_index(
            batch_op.f("ix_bin_exceptions_service_id"), ["service_id"], unique=False
        )

    with op.batch_alter_table("charges", schema=None) as batch_op:
        batch_op.add_column(sa.Column("inhabitants", sa.BigInteger(), nullable=True))
        batch_op.add_column(sa.Column("vat_rate", sa.BigInteger(), nullable=True))

    with op.batch_alter_table("pickups", schema=None) as batch_op:
        batch_op.add_column(
            sa.Column("missed_bins", sa.Integer(), server_default="0", nullable=False)
        )

    with op.batch_alter_table("plan_terms", schema=None) as batch_op:
        batch_op.add_column(sa.Column("price_per_inhabitant", sa.BigInteger(), nullable=True))
        batch_op.add_column(sa.Column("price_per_tonne", sa.BigInteger(), nullable=True))

    limit_values("charges", {"kind": _KINDS})
