"""Records as an import sees them: what is stored, what the last file said, and what this one says."""

from dataclasses import dataclass, field

from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.models import bare_column, model_of, table
from aso.foundation.web.schemas import Data
from aso.work.imports.models import Imported


@dataclass(eq=False, slots=True)
class Draft:
    id: int | None = None
    stored: Data = field(default_factory=dict)
    said_before: Data = field(default_factory=dict)
    said: Data = field(default_factory=dict)

    @property
    def is_active(self) -> bool:
        return bool(self.stored.get("is_active", True))

    def hear(self, values: Data) -> None:
        """Of rows that speak of the same record, the first to fill a cell counts."""
        self.said = values | self.said

    def known(self, name: str) -> set[object]:
        return {
            values[name]
            for values in (self.stored, self.said_before, self.said)
            if values.get(name) is not None
        }

    def news(self) -> Data:
        return {
            name: value
            for name, value in self.said.items()
            if self.said_before.get(name, ...) != value
        }

    def changes(self) -> Data:
        return {
            name: value
            for name, value in self.news().items()
            if self.stored.get(name, value) != value
        }


def load_drafts(table_name: str, *columns: str) -> list[Draft]:
    memory = select(Imported.record_id, Imported.said).where(Imported.table_name == table_name)
    said_before = dict(db.session.execute(memory).all())
    source = table(table_name)
    stored = [bare_column(source, model_of(table_name), name) for name in columns]
    rows = db.session.execute(select(source.c.id, *stored).order_by(source.c.id))
    return [
        Draft(id, dict(zip(columns, values, strict=True)), said_before.get(id, {}))
        for id, *values in rows
    ]
