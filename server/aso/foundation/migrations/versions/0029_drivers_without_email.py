"""A driver needs no e-mail, and a customer is found by their street."""

import unicodedata

import sqlalchemy as sa
from alembic import op

revision = "0029"
down_revision = "0028"


def upgrade() -> None:
    with op.batch_alter_table("ab_user") as users:
        users.alter_column("email", existing_type=sa.String(320), nullable=True)

    customers = sa.table("customers", *map(sa.column, ("id", "street", "search_text")))
    connection = op.get_bind()
    with_street = connection.execute(sa.select(customers).where(customers.c.street.is_not(None)))
    rows = [
        {"record": row.id, "search_text": f"{row.search_text} {_folded(row.street)}"}
        for row in with_street
    ]
    if rows:
        connection.execute(customers.update().where(customers.c.id == sa.bindparam("record")), rows)


def _folded(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return " ".join("".join(each for each in decomposed if not unicodedata.combining(each)).split())
