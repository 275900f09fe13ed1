"""What an import leaves for each record: new ids for its later steps, and the way back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from sqlalchemy import delete, func, select

from aso.foundation.core.bulk_rows import insert_rows
from aso.foundation.core.database import db
from aso.foundation.core.models import table
from aso.foundation.steps.kinds import own_change_key
from aso.work.imports.drafts import Draft, Said
from aso.work.imports.models import Imported, Trace

# A stored record's id, or a negative number for a new one.
Reference = int


def references_of(drafts: Sequence[Draft]) -> dict[Draft, Reference]:
    return {draft: draft.id or -number for number, draft in enumerate(drafts, 1)}


@dataclass(frozen=True)
class Touched:
    reference: Reference
    record_id: int
    before: Said = field(default_factory=dict)


def leave_traces(table_name: str, records: Sequence[Touched]) -> None:
    """Call it once the records are written, and before what the file says of them is remembered."""
    db.session.flush()
    memory = select(Imported.record_id, Imported.said).where(
        Imported.table_name == table_name,
        Imported.record_id.in_([record.record_id for record in records if record.reference > 0]),
    )
    said_before = dict(db.session.execute(memory).all())
    of_this_step = {
        "change_key": own_change_key(),
        "table_name": table_name,
        "last_entry_id": db.session.scalar(select(func.max(table("audit_entries").c.id))) or 0,
    }
    nothing: Said = {}
    rows = [
        of_this_step
        | {
            "reference": record.reference,
            "record_id": record.record_id,
            "before": record.before or nothing,
            "said_before": said_before.get(record.record_id, nothing),
        }
        for record in records
    ]
    insert_rows(table("import_traces"), rows)


def ids_of(table_name: str, references: Iterable[Reference]) -> dict[Reference, int]:
    wanted = set(references)
    made = select(Trace.reference, Trace.record_id).where(
        Trace.change_key == own_change_key(),
        Trace.table_name == table_name,
        Trace.reference.in_(wanted),
    )
    return {id: id for id in wanted if id > 0} | dict(db.session.execute(made).all())


def forget(table_name: str, record_ids: Sequence[int]) -> None:
    """What files have said of these records."""
    of_these = (Imported.table_name == table_name) & Imported.record_id.in_(record_ids)
    db.session.execute(delete(Imported).where(of_these))
