"""Bank items"""

import sqlalchemy as sa
from alembic import op

revision = "0030"
down_revision = "0029"


def upgrade() -> None:
    op.create_table(
        "bank_items",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("load_key", sa.Text(), nullable=False),
        sa.Column("format", sa.Text(), nullable=False),
        sa.Column("own_account", sa.Text(), nullable=False),
        sa.Column("date", sa.Date(), nullable=False),
        sa.Column("other_date", sa.Date(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("variable_symbol", sa.Text(), nullable=True),
        sa.Column("account", sa.Text(), nullable=True),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("message", sa.Text(), nullable=True),
        sa.Column("reference", sa.Text(), nullable=True),
        sa.Column("is_reversal", sa.Boolean(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=False),
        sa.Column("payment_id", sa.Integer(), nullable=True),
        sa.Column("replaced_ids", sa.JSON(none_as_null=True), nullable=True),
        sa.CheckConstraint("format IN ('gpc', 'camt', 'fio')", name="ck_bank_items_format"),
        sa.CheckConstraint(
            "outcome IN ('matched', 'unmatched', 'alreadyRecorded', "
            "'outgoing', 'reversal', 'reversed')",
            name="ck_bank_items_outcome",
        ),
        sa.ForeignKeyConstraint(
            ["payment_id"], ["payments.id"], name=op.f("fk_bank_items_payment_id")
        ),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("payment_id", name=op.f("uq_bank_items_payment_id")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("bank_items", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_bank_items_account"), ["account"], unique=False)
        batch_op.create_index(batch_op.f("ix_bank_items_date"), ["date"], unique=False)
