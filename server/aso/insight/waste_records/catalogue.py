"""Loading waste codes from a spreadsheet of code, name and category.

Its header says which column is which. Without one they come in that order.
"""

import re
from dataclasses import dataclass
from itertools import dropwhile
from typing import Any

from marshmallow import ValidationError
from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.problems import Problem
from aso.foundation.core.text import fold
from aso.foundation.web.fields import Text
from aso.insight.waste_records.models import WasteCode
from aso.records.services.queries import bare
from aso.records.services.schemas import WasteCodeText
from aso.work.imports.cells import code_of, text_of
from aso.work.imports.files import HEAD_ROWS
from aso.work.imports.headers import header_key
from aso.work.imports.problems import unreadable

MAX_CODES = 5000
_CODE = WasteCodeText(required=True)
_NAME = Text(500, required=True)
_HAZARDOUS = {"n", "o/n", "n/o", "ano", "yes", "true", "1"}
_CODE_HEADER = "kod|code|codigo|katalog|.*schlussel"
_NAME_HEADER = "nazev|name|nom|.*bezeichnung|popis|descri|designa"
_CATEGORY_HEADER = "[ck]ateg"


@dataclass(frozen=True)
class LoadedCodes:
    created: int
    updated: int
    skipped_rows: list[int]


@dataclass(frozen=True)
class _Header:
    # As a spreadsheet numbers its rows.
    row_number: int
    # The columns of code, name and category.
    columns: tuple[int, int, int | None]


def load_catalogue(rows: list[list[Any]]) -> LoadedCodes:
    """Known codes are updated, and rows that cannot be read are named."""
    if len(rows) > MAX_CODES:
        raise unreadable("FILE_TOO_LARGE", f"The file is over the limit of {MAX_CODES:,} rows.")
    texts = [[text_of(cell) for cell in row] for row in rows]
    header = _find_header(texts)
    start = header.row_number if header else 0
    entries = {entry.code: entry for entry in db.session.scalars(select(WasteCode))}
    known_before = set(entries)
    read: set[str] = set()
    skipped = []
    for number, cells in enumerate(texts[start:], start + 1):
        code, name, category = _fields_of(cells, header)
        try:
            # A spreadsheet makes a number of a code: it adds ".0" and drops leading zeros.
            code = _CODE.deserialize(code_of(re.sub(r"[.,]0$", "", code), (6, 8)))
            name = _NAME.deserialize(name)
        except ValidationError:
            is_title = not read and not header and not code[:1].isdecimal()
            if any(cells) and not is_title:
                skipped.append(number)
        else:
            _store(entries, code=code, name=name, category=category)
            read.add(bare(code))
    if not read:
        raise _no_codes()
    return LoadedCodes(
        created=len(read - known_before), updated=len(read & known_before), skipped_rows=skipped
    )


def _store(entries: dict[str, WasteCode], *, code: str, name: str, category: str) -> None:
    entry = entries.setdefault(bare(code), WasteCode(code=bare(code), is_hazardous=False))
    entry.name = name
    if code.endswith("*"):
        entry.is_hazardous = True
    elif category:
        entry.is_hazardous = fold(category) in _HAZARDOUS
    db.session.add(entry)


def _fields_of(cells: list[str], header: _Header | None) -> list[str]:
    """Code, name and category."""
    if header is None:
        from_first_filled = list(dropwhile(lambda cell: not cell, cells))
        return [*from_first_filled, "", "", ""][:3]
    return [cells[at] if at is not None and at < len(cells) else "" for at in header.columns]


def _find_header(rows: list[list[str]]) -> _Header | None:
    for number, cells in enumerate(rows[:HEAD_ROWS], 1):
        code = _column_of(_CODE_HEADER, cells)
        if code is None:
            continue
        name = _column_of(_NAME_HEADER, cells)
        category = _column_of(_CATEGORY_HEADER, cells)
        if name is not None:
            return _Header(row_number=number, columns=(code, name, category))
        if category is not None and sum(map(bool, cells)) == 2:
            # Read without its header, its categories would pass for names.
            raise _no_codes()
    return None


def _column_of(pattern: str, cells: list[str]) -> int | None:
    for column, cell in enumerate(cells):
        if re.match(pattern, header_key(cell)):
            return column
    return None


def _no_codes() -> Problem:
    return unreadable("NO_WASTE_CODES", "No row has a waste code and its name.")
