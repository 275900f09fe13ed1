"""Loading waste codes from a spreadsheet of code, name and category: by its header, or else in that
order.
"""

import re
from itertools import dropwhile
from operator import not_
from typing import Any

from marshmallow import ValidationError
from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.problems import Problem
from aso.foundation.core.text import fold
from aso.foundation.web.fields import Text
from aso.foundation.web.schemas import Data
from aso.insight.waste_records.models import WasteCode
from aso.records.services.queries import bare
from aso.records.services.schemas import WasteCodeText
from aso.work.imports.cells import code_of, text_of
from aso.work.imports.files import HEAD_ROWS
from aso.work.imports.headers import header_key
from aso.work.imports.problems import unreadable

MAX_CODES = 5000
_CODE, _NAME = WasteCodeText(required=True), Text(500, required=True)
_HAZARDOUS = {"n", "o/n", "n/o", "ano", "yes", "true", "1"}
_HEADERS = (
    "kod|code|codigo|katalog|.*schlussel",
    "nazev|name|nom|.*bezeichnung|popis|descri|designa",
    "[ck]ateg",
)


def load_catalogue(rows: list[list[Any]]) -> Data:
    """Known codes are updated.

    Rows above the first code are its title and header, and later odd ones are named.
    """
    if len(rows) > MAX_CODES:
        raise unreadable("FILE_TOO_LARGE", f"The file is over the limit of {MAX_CODES:,} rows.")
    known = {entry.code: entry for entry in db.session.scalars(select(WasteCode))}
    read: set[str] = set()
    before, skipped = len(known), []
    texts = [[text_of(cell) for cell in row] for row in rows]
    header, columns = _layout(texts)
    for number, cells in enumerate(texts[header:], header + 1):
        picked = [cells[at] if at is not None and at < len(cells) else "" for at in columns]
        code, name, category = (picked or [*dropwhile(not_, cells), "", "", ""])[:3]
        try:
            code = _CODE.deserialize(code_of(re.sub(r"[.,]0$", "", code), (6, 8)))
            name = _NAME.deserialize(name)
        except ValidationError:
            skipped += [number] if any(cells) and (read or header or code[:1].isdecimal()) else []
            continue
        entry = known.setdefault(bare(code), WasteCode(code=bare(code), is_hazardous=False))
        entry.name = name
        if category or code.endswith("*"):
            entry.is_hazardous = code.endswith("*") or fold(category) in _HAZARDOUS
        db.session.add(entry)
        read.add(entry.code)
    if not read:
        raise _no_codes()
    return {
        "created": len(known) - before,
        "updated": len(read) - len(known) + before,
        "skipped_rows": skipped,
    }


def _layout(rows: list[list[str]]) -> tuple[int, list[int | None]]:
    """The number of the header row, and the columns of code, name and category.

    Without a header, 0 and none.
    """
    for number, cells in enumerate(rows[:HEAD_ROWS], 1):
        keys = list(map(header_key, cells))
        code, name, category = (
            next((n for n, key in enumerate(keys) if re.match(h, key)), None) for h in _HEADERS
        )
        if code is not None and name is not None:
            return number, [code, name, category]
        if code is not None and category is not None and sum(map(bool, cells)) == 2:
            raise _no_codes()
    return 0, []


def _no_codes() -> Problem:
    return unreadable("NO_WASTE_CODES", "No row has a waste code and its name.")
