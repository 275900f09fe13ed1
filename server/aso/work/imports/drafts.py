"""Records as an import sees them: what is stored, what the last file said, and what this one says.

Only what has changed between the two files is applied, so edits made in ASO stay.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import delete, select

from aso.foundation.core.bulk_rows import insert_rows
from aso.foundation.core.database import db
from aso.foundation.core.models import bare_column, model_of, table
from aso.work.imports.models import Imported

# What a file says of one record: a value for each cell that is filled. It is stored as JSON, for
# the next import to compare with.
Said = dict[str, Any]


@dataclass(eq=False, slots=True)
class Draft:
    # None for a record that the import would create.
    id: int | None = None
    # The record's columns, under the same names as what files say of them.
    stored: Said = field(default_factory=dict)
    said_before: Said = field(default_factory=dict)
    said: Said = field(default_factory=dict)

    @property
    def is_active(self) -> bool:
        return bool(self.stored.get("is_active", True))

    @property
    def versions(self) -> tuple[Said, Said, Said]:
        return self.stored, self.said_before, self.said

    def fill_in(self, said: Said) -> None:
        """Of rows that speak of the same record, the first to fill a cell counts."""
        self.said = said | self.said

    def known(self, name: str) -> set[object]:
        """The values that this field has in ASO or in either file."""
        return {version.get(name) for version in self.versions} - {None}

    def newly_said(self) -> Said:
        return {
            name: value
            for name, value in self.said.items()
            if name not in self.said_before or self.said_before[name] != value
        }

    def all_said(self) -> Said:
        return self.said_before | self.said

    def changes(self) -> Said:
        """What is newly said, and differs from what is stored."""
        return {
            name: value
            for name, value in self.newly_said().items()
            if name in self.stored and self.stored[name] != value
        }


def load_drafts(table_name: str, *columns: str) -> list[Draft]:
    memory = select(Imported.record_id, Imported.said).where(Imported.table_name == table_name)
    said_before = dict(db.session.execute(memory).all())
    source = table(table_name)
    selected = [bare_column(source, model_of(table_name), name) for name in columns]
    drafts = []
    for id, *values in db.session.execute(select(source.c.id, *selected).order_by(source.c.id)):
        stored = dict(zip(columns, values, strict=True))
        drafts.append(Draft(id=id, stored=stored, said_before=said_before.get(id, {})))
    return drafts


def remember(table_name: str, said_by_id: Mapping[int, Said]) -> None:
    """Keeps what the files have said, for the next import."""
    db.session.execute(
        delete(Imported).where(
            Imported.table_name == table_name, Imported.record_id.in_(said_by_id)
        )
    )
    rows = [
        {"table_name": table_name, "record_id": id, "said": said} for id, said in said_by_id.items()
    ]
    insert_rows(table("imported"), rows)
