"""Addresses from the register and from the map"""

import re

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

_NAMES = ("town", "part", "name")
# How a name's key was picked when this was written.
_PREPOSITIONS = "nad|pod|u|na|v|ve|pri|an|am|im|in|bei|ob"
_GERMAN_KINDS = "strasse|str|gasse|platz|pl|weg"
_KINDS = f"ul|ulice|tr|trida|nam|namesti|nabr|nabrezi|sidl|sidliste|{_GERMAN_KINDS}"


def upgrade() -> None:
    _create_editions()
    _add_keys_of_names()
    _keep_houses_without_coordinates()
    _name_the_source_of_matches()


def _create_editions() -> None:
    op.create_table(
        "address_editions",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("town_code", sa.Integer(), nullable=False),
        sa.Column("is_current", sa.Boolean(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_address_editions_town_code", "address_editions", ["town_code"])
    op.add_column(
        "streets", sa.Column("edition_id", sa.Integer(), nullable=False, server_default="0")
    )
    op.add_column(
        "streets",
        sa.Column("is_town_guessed", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.execute(
        "INSERT INTO address_editions (town_code, is_current) "
        "SELECT DISTINCT town_code, true FROM streets"
    )
    op.execute(
        "UPDATE streets SET edition_id = "
        "(SELECT id FROM address_editions WHERE town_code = streets.town_code)"
    )


def _add_keys_of_names() -> None:
    for name in _NAMES:
        op.drop_index(f"ix_streets_search_{name}", "streets")
        op.add_column(
            "streets", sa.Column(f"{name}_key", sa.Text(), nullable=False, server_default="")
        )
    connection = op.get_bind()
    streets = sa.text("SELECT id, search_town, search_part, search_name FROM streets")
    keys = []
    for id, town, part, name in connection.execute(streets):
        keys.append({"id": id, "town": key_of(town), "part": key_of(part), "name": key_of(name)})
    if keys:
        update = "UPDATE streets SET town_key = :town, part_key = :part, name_key = :name"
        connection.execute(sa.text(f"{update} WHERE id = :id"), keys)
    for columns in (
        ["name_key", "town_key", "part_key"],
        ["part_key", "town_key"],
        ["town_key", "name_key"],
    ):
        op.create_index(f"ix_streets_{'_'.join(columns)}", "streets", columns)


def key_of(folded_name: str) -> str:
    """The last word before a preposition, other than one like "náměstí"."""
    text = re.sub(rf"(?<=[a-z]{{2}})({_GERMAN_KINDS})\b", r" \1", folded_name)
    text = re.split(rf"(?<=\W)(?:{_PREPOSITIONS})\b(?!\.)", text)[0]
    words = re.findall(r"[^\W\d_]{2,}", re.sub(r"(?<=[aou])e", "", text))
    own_words = [word for word in words if not re.fullmatch(_KINDS, word)]
    return own_words[-1] if own_words else ""


def _keep_houses_without_coordinates() -> None:
    op.drop_index("ix_addresses_street_id", "addresses")
    # No table points at this one, so SQLite may make it anew.
    with op.batch_alter_table("addresses") as addresses:
        addresses.alter_column("lat", nullable=True)
        addresses.alter_column("lon", nullable=True)
    op.create_index(
        "ix_addresses_street_id_house_number", "addresses", ["street_id", "house_number"]
    )


def _name_the_source_of_matches() -> None:
    matches = sa.table("address_matches", sa.column("id"), sa.column("candidates", sa.JSON()))
    connection = op.get_bind()
    for id, candidates in connection.execute(sa.select(matches)).all():
        named = [candidate | {"source": "register"} for candidate in candidates]
        connection.execute(matches.update().where(matches.c.id == id).values(candidates=named))
