"""What customers were told"""

import json
import re
import zlib
from collections import defaultdict
from decimal import Decimal

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("ab_user", sa.Column("mail_error", sa.Text(), nullable=True))
    op.add_column("calendar_feeds", sa.Column("remembered", sa.LargeBinary(), nullable=True))
    op.add_column("mails", sa.Column("error_code", sa.Text(), nullable=True))
    op.add_column("mails", sa.Column("reply", sa.Text(), nullable=True))
    op.add_column("mails", sa.Column("expires_at", sa.DateTime(), nullable=True))
    op.create_table(
        "mail_pauses",
        sa.Column("server", sa.Text(), nullable=False),
        sa.Column("error_code", sa.Text(), nullable=False),
        sa.Column("reply", sa.Text(), nullable=True),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("since", sa.DateTime(), nullable=False),
        sa.Column("retry_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("server"),
    )
    op.create_table(
        "told_customers",
        sa.Column("customer_id", sa.Integer(), nullable=False),
        sa.Column("first_change_at", sa.DateTime(), nullable=True),
        sa.Column("last_change_at", sa.DateTime(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["customer_id"], ["customers.id"], name=op.f("fk_told_customers_customer_id")
        ),
        sa.PrimaryKeyConstraint("customer_id"),
    )
    op.create_index("ix_told_customers_first_change_at", "told_customers", ["first_change_at"])
    told_sites = op.create_table(
        "told_sites",
        sa.Column("customer_id", sa.Integer(), nullable=False),
        sa.Column("pickup_place_id", sa.Integer(), nullable=False),
        sa.Column("visits", sa.LargeBinary(), nullable=True),
        sa.Column("through", sa.Date(), nullable=True),
        sa.Column("is_touched", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["customer_id"], ["customers.id"], name=op.f("fk_told_sites_customer_id")
        ),
        sa.ForeignKeyConstraint(
            ["pickup_place_id"], ["places.id"], name=op.f("fk_told_sites_pickup_place_id")
        ),
        sa.PrimaryKeyConstraint("customer_id", "pickup_place_id"),
    )
    _carry_over_notices(told_sites)
    op.drop_table("notices")
    _extract_replies()


def _carry_over_notices(told_sites: sa.Table) -> None:
    """Changes that waited to be mailed. At its start the server takes all other pickups as told."""
    waiting = op.get_bind().execute(
        sa.text(
            "SELECT p.customer_id, p.pickup_place_id, p.service_id, p.service_plan_id,"
            " p.service_using_id, p.rule_date, p.quantity, p.is_express, u.price,"
            " n.known_date, n.known_state"
            " FROM notices n JOIN pickups p ON p.id = n.pickup_id"
            " LEFT JOIN usings u ON u.id = p.service_using_id"
        )
    )
    sites: dict[tuple[int, int], dict[str, list[object]]] = defaultdict(dict)
    for row in waiting:
        key = (
            f"plan:{row.service_plan_id}:{row.rule_date}"
            if row.rule_date
            else f"order:{row.service_using_id}"
        )
        sites[row.customer_id, row.pickup_place_id][key] = [
            row.service_id,
            row.known_date,
            Decimal(row.quantity).scaleb(-4),
            row.known_state,
            None,
            row.rule_date,
            row.service_using_id,
            None if row.price is None else Decimal(row.price).scaleb(-4),
            bool(row.is_express),
        ]
    for (customer_id, place_id), visits in sites.items():
        packed = zlib.compress(json.dumps(visits, default=str).encode())
        op.get_bind().execute(
            told_sites.insert().values(
                customer_id=customer_id, pickup_place_id=place_id, visits=packed, is_touched=True
            )
        )


def _extract_replies() -> None:
    """The release stored errors as Python prints them, such as (550, b'Unknown user')."""
    connection = op.get_bind()
    for id, error in connection.execute(
        sa.text("SELECT id, error FROM mails WHERE error IS NOT NULL")
    ).all():
        if found := re.search(r"\((\d{3}), b(['\"])(.*?)\2[,)]", error):
            reply = f"{found[1]} {found[3]}".replace("\\n", " ")
            connection.execute(
                sa.text("UPDATE mails SET reply = :reply WHERE id = :id"),
                {"reply": reply, "id": id},
            )
