"""How far the filled cells of a zipped workbook reach, found without loading it.

The reader fills the whole rectangle, so one stray cell far out would take all memory.
"""

import re
from collections.abc import Iterator
from typing import IO
from zipfile import ZipFile

# A width and a height.
Extent = tuple[int, int]

_PART_BYTES = 1_000_000
# A row or a cell: which it is, its place if it gives one, and a slash if it is empty.
_XLSX_TAG = re.compile(
    rb"""<(?:\w+:)?(c|row)(?=[\s/>])(?:[^<>]*?\sr\s*=\s*["']([A-Za-z]{0,7})(\d{1,12}))?"""
    rb"[^<>]*?(/?)>"
)
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(\s[^<>]*|/)?>")
_ODS_REPEATS = re.compile(rb"""number-(?:rows|columns)-repeated\s*=\s*["'](\d{1,12})""")
_ODS_VALUE = re.compile(rb"office:[\w-]*value|table:formula")


def growing_extents(archive: ZipFile) -> Iterator[Extent]:
    """Of each sheet as it is read, so that the caller can stop at its limit."""
    for name in archive.namelist():
        if name == "content.xml":
            with archive.open(name) as file:
                yield from _of_ods(file)
        elif name.lower().startswith("xl/worksheets/"):
            with archive.open(name) as file:
                yield from _of_xlsx(file)


def _of_xlsx(sheet: IO[bytes]) -> Iterator[Extent]:
    width = height = row = column = 0
    for part in _parts(sheet):
        for kind, letters, number, is_empty in _XLSX_TAG.findall(part):
            # One that does not give its place follows the one before it.
            if kind == b"row":
                row = int(number) if number else row + 1
                column = 0
                continue
            column = _column_number(letters) if letters else column + 1
            if not is_empty:
                width = max(width, column)
                height = max(height, int(number) if number else row)
        yield width, height


def _of_ods(document: IO[bytes]) -> Iterator[Extent]:
    """A row or a cell may stand for any number of like ones."""
    width = height = row = column = 0
    for part in _parts(document):
        for kind, attributes in _ODS_TAG.findall(part):
            repeated = _ODS_REPEATS.search(attributes)
            count = int(repeated[1]) if repeated else 1
            if kind == b"table":
                yield width, height
                width = height = row = 0
            elif kind == b"table-row":
                row += count
                column = 0
            else:
                column += count
                if _ODS_VALUE.search(attributes):
                    width = max(width, column)
                    height = row
        yield width, height


def _parts(xml: IO[bytes]) -> Iterator[bytes]:
    """Cut between tags."""
    rest = b""
    while block := xml.read(_PART_BYTES):
        part = rest + block
        last_tag = part.rfind(b"<")
        rest = b""
        if last_tag >= 0 and b">" not in part[last_tag:]:
            part, rest = part[:last_tag], part[last_tag:]
        if len(rest) > _PART_BYTES:
            raise ValueError("A tag never ends.")
        yield part


def _column_number(letters: bytes) -> int:
    """A is 1, and AA is 27."""
    number = 0
    for letter in letters.upper():
        number = number * 26 + letter - ord("A") + 1
    return number
