"""Dated terms of services, and charges that are owed back"""

from datetime import date

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _date_the_terms_of_services()
    op.add_column("customers", sa.Column("vat_treatment", sa.Text()))
    op.add_column("offers", sa.Column("agreed_from", sa.Date()))
    op.add_column("offers", sa.Column("agreed_id", sa.Integer()))
    _let_fees_shrink()
    _remember_lapses_and_rises()
    _keep_a_series_a_year()
    _give_invoices_their_months()


def _date_the_terms_of_services() -> None:
    op.create_table(
        "service_terms",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column(
            "service_id", sa.Integer(), sa.ForeignKey("services.id"), nullable=False, index=True
        ),
        sa.Column("effective_from", sa.Date()),
        sa.Column("bill_by", sa.Text(), nullable=False),
        sa.Column("vat_rate", sa.BigInteger(), nullable=False),
        sa.Column("express_surcharge", sa.BigInteger()),
        sa.Column("waste_code", sa.Text()),
    )
    terms = "bill_by, vat_rate, express_surcharge, waste_code"
    op.execute(
        f"INSERT INTO service_terms (service_id, {terms}) "
        f"SELECT id, {terms} FROM services ORDER BY id"
    )
    for name in terms.split(", "):
        op.drop_column("services", name)
    op.add_column("services", sa.Column("vat_exemption", sa.Text()))


def _let_fees_shrink() -> None:
    for name in ("is_forgiven", "is_difference"):
        op.add_column(
            "charges", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    for name in ("covered_from", "covered_to", "arose_on"):
        op.add_column("charges", sa.Column(name, sa.Date()))
    for name in ("covered_days", "corrects_id"):
        op.add_column("charges", sa.Column(name, sa.Integer()))
    op.add_column("charges", sa.Column("former_fee", sa.BigInteger()))
    # A waived rest of an invoiced fee gives up its own sum, and not whatever the month may come to
    # owe.
    invoiced = (
        "SELECT SUM(billed.amount) FROM charges AS billed "
        "WHERE billed.service_plan_id = charges.service_plan_id AND billed.month = charges.month "
        "AND billed.kind = 'monthlyFee' AND billed.invoice_id IS NOT NULL"
    )
    op.execute(
        f"UPDATE charges SET former_fee = ({invoiced}) "
        "WHERE kind = 'monthlyFee' AND invoice_id IS NULL"
    )
    op.execute(
        "UPDATE charges SET is_difference = TRUE, is_forgiven = is_waived "
        "WHERE former_fee IS NOT NULL"
    )


def _remember_lapses_and_rises() -> None:
    op.create_table(
        "lapsed_orders",
        sa.Column("service_using_id", sa.Integer(), sa.ForeignKey("usings.id"), primary_key=True),
        sa.Column("date", sa.Date(), nullable=False),
    )
    # Only a lapse leaves such an order without a charge.
    op.execute(
        "INSERT INTO lapsed_orders (service_using_id, date) SELECT id, date FROM usings "
        "WHERE state IS NULL AND NOT is_cancelled "
        "AND NOT EXISTS (SELECT 1 FROM charges WHERE charges.service_using_id = usings.id)"
    )
    op.create_table(
        "price_rises",
        sa.Column("kind", sa.Text(), primary_key=True),
        sa.Column("from_date", sa.Date(), primary_key=True),
        sa.Column("percent", sa.BigInteger(), primary_key=True),
        sa.Column("record_id", sa.Integer(), primary_key=True),
        sa.Column("prices", sa.Text(), nullable=False),
    )


def _keep_a_series_a_year() -> None:
    op.add_column("company", sa.Column("register_entry", sa.Text()))
    op.add_column(
        "company", sa.Column("vat_switches", sa.JSON(), nullable=False, server_default="[]")
    )
    op.add_column(
        "company", sa.Column("first_numbers", sa.JSON(), nullable=False, server_default="{}")
    )
    company = sa.table("company", sa.column("first_numbers", sa.JSON()))
    for year, number in (
        op.get_bind().execute(sa.text("SELECT numbering_year, next_sequence FROM company")).all()
    ):
        if year is not None:
            op.get_bind().execute(company.update().values(first_numbers={str(year): number}))
    op.drop_column("company", "numbering_year")
    op.drop_column("company", "next_sequence")


def _give_invoices_their_months() -> None:
    for name in ("period_from", "closed_through"):
        op.add_column(
            "invoices", sa.Column(name, sa.Date(), nullable=False, server_default="2000-01-01")
        )
    op.add_column("invoices", sa.Column("fingerprint", sa.Text()))
    op.create_index("ix_invoices_corrected_id", "invoices", ["corrected_id"])
    days = [sa.column(name, sa.Date()) for name in ("supply_date", "period_from", "closed_through")]
    names = (
        sa.column("id", sa.Integer()),
        sa.column("number", sa.Text()),
        sa.column("corrected_id", sa.Integer()),
    )
    invoices, connection = (
        sa.table("invoices", *names, *days, sa.column("items", sa.JSON())),
        op.get_bind(),
    )
    stored = sa.select(
        invoices.c.id, invoices.c.number, invoices.c.corrected_id, invoices.c.supply_date
    )
    periods: dict[int, dict[str, date]] = {}
    for id, number, corrected_id, supply_date in connection.execute(
        stored.order_by(invoices.c.id)
    ).all():
        periods[id] = {"period_from": supply_date.replace(day=1), "closed_through": supply_date}
        if corrected_id:
            periods[id] = periods[corrected_id]
        elif number is None:
            # A draft keeps its latest month, and the next run drafts the earlier ones.
            items = connection.execute(
                sa.select(invoices.c["items"]).where(invoices.c.id == id)
            ).scalar_one()
            latest = max(date.fromisoformat(item[1]) for item in items)
            periods[id] = {
                "period_from": latest.replace(day=1),
                "closed_through": max(latest, supply_date),
            }
        connection.execute(invoices.update().where(invoices.c.id == id).values(periods[id]))
