"""How an import's steps name records that its earlier steps have yet to make."""

from collections.abc import Iterable, Mapping, Sequence

from sqlalchemy import select

from aso.foundation.core.bulk_rows import insert_rows
from aso.foundation.core.database import db
from aso.foundation.core.models import table
from aso.foundation.steps.kinds import own_change_key
from aso.work.imports.drafts import Draft
from aso.work.imports.models import Made

# A stored record's id, or a negative number for a new one.
Reference = int


def references_of(drafts: Sequence[Draft]) -> dict[Draft, Reference]:
    return {draft: draft.id or -number for number, draft in enumerate(drafts, 1)}


def note_made(table_name: str, ids: Mapping[Reference, int]) -> None:
    of_this_import = {"change_key": own_change_key(), "table_name": table_name}
    rows = [of_this_import | {"number": number, "record_id": id} for number, id in ids.items()]
    insert_rows(table("made_by_imports"), rows)


def ids_of(table_name: str, references: Iterable[Reference]) -> dict[Reference, int]:
    wanted = set(references)
    made = select(Made.number, Made.record_id).where(
        Made.change_key == own_change_key(), Made.table_name == table_name, Made.number.in_(wanted)
    )
    return {id: id for id in wanted if id > 0} | dict(db.session.execute(made).all())
