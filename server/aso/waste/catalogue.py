"""Loading waste codes from a spreadsheet of code, name and category, in that order."""

from typing import Any

from marshmallow import ValidationError
from sqlalchemy import select

from aso.core.database import db
from aso.core.text import fold
from aso.imports.cells import text_of
from aso.imports.problems import unreadable
from aso.services.queries import bare
from aso.services.schemas import WasteCodeText
from aso.waste.models import WasteCode
from aso.web.fields import Text
from aso.web.schemas import Data

MAX_CODES = 5000
_CODE, _NAME = WasteCodeText(required=True), Text(500, required=True)
_HAZARDOUS = {"n", "o/n", "n/o", "ano", "yes", "true", "1"}


def load_catalogue(rows: list[list[Any]]) -> Data:
    """Known codes are updated. Rows above the first code are its title and header, and later odd ones are named."""
    if len(rows) > MAX_CODES:
        raise unreadable("FILE_TOO_LARGE", f"The file is over the limit of {MAX_CODES:,} rows.")
    known = {entry.code: entry for entry in db.session.scalars(select(WasteCode))}
    read: set[str] = set()
    before, skipped = len(known), []
    for number, row in enumerate(rows, 1):
        cells = [text_of(cell) for cell in row]
        while cells and not cells[0]:
            del cells[0]
        code, name, category = [*cells, "", "", ""][:3]
        try:
            # Excel drops a leading zero.
            code = _CODE.deserialize(f"0{code}" if code.isdecimal() and len(code) in (5, 7) else code)
            name = _NAME.deserialize(name)
        except ValidationError:
            skipped += [number] if cells and (read or code[:1].isdecimal()) else []
            continue
        entry = known.setdefault(bare(code), WasteCode(code=bare(code), is_hazardous=False))
        entry.name = name
        if category or code.endswith("*"):
            entry.is_hazardous = code.endswith("*") or fold(category) in _HAZARDOUS
        db.session.add(entry)
        read.add(entry.code)
    if not read:
        raise unreadable("NO_WASTE_CODES", "No row starts with a waste code and its name.")
    return {"created": len(known) - before, "updated": len(read) - len(known) + before, "skipped_rows": skipped}
