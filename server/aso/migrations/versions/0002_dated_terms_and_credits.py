"""Dated terms of services, and charges that are owed back"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _date_the_terms_of_services()
    op.add_column("customers", sa.Column("vat_treatment", sa.Text()))
    op.add_column("offers", sa.Column("agreed_from", sa.Date()))
    op.add_column("offers", sa.Column("agreed_id", sa.Integer()))


def _date_the_terms_of_services() -> None:
    op.create_table(
        "service_terms",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("service_id", sa.Integer(), sa.ForeignKey("services.id"), nullable=False, index=True),
        sa.Column("effective_from", sa.Date()),
        sa.Column("bill_by", sa.Text(), nullable=False),
        sa.Column("vat_rate", sa.BigInteger(), nullable=False),
        sa.Column("express_surcharge", sa.BigInteger()),
        sa.Column("waste_code", sa.Text()),
    )
    terms = "bill_by, vat_rate, express_surcharge, waste_code"
    op.execute(f"INSERT INTO service_terms (service_id, {terms}) SELECT id, {terms} FROM services ORDER BY id")
    for name in terms.split(", "):
        op.drop_column("services", name)
    op.add_column("services", sa.Column("vat_exemption", sa.Text()))
