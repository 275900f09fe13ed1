"""Turning a CSV, XLSX, XLS, ODS or GeoJSON file into rows of cells."""

import csv
import io
import json
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from aso.foundation.core import csv_files
from aso.foundation.core.problems import Problem
from aso.work.imports.extents import growing_extents
from aso.work.imports.features import cells_of
from aso.work.imports.headers import count_headers
from aso.work.imports.problems import unreadable

MAX_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 400_000_000
MAX_PACKED_FILES = 10_000
MAX_ROWS = 200_000
MAX_COLUMNS = 500
MAX_CELLS = 15_000_000
# Objects and lists, which take far more memory than their brackets.
MAX_JSON_PARTS = 3_000_000
# How far down the header may be.
HEAD_ROWS = 30
ENCODINGS = ["utf_8", "utf_16", "cp1250", "cp1252", "iso8859_2", "cp852"]

# In a one-byte encoding, these read as pairs that no word has, such as "Ăˇ" for "á".
_LETTER_IN_UTF_8 = re.compile(b"|".join(letter.encode() for letter in "áéíóúýěřšžůňľäöüôãõçèêČŘŽÚ"))
_JSON = re.compile(r'\A\s*(\[\s*)?\{|"type"\s*:\s*"FeatureCollection"')
_ZIP_MARK = b"PK\x03\x04"
_XLS_MARK = b"\xd0\xcf\x11\xe0"
_WORKBOOK_FAULTS = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    NotImplementedError,
    RuntimeError,
    EOFError,
    ValueError,
)


@dataclass
class Grid:
    """`rows[0]` is the row that a spreadsheet numbers 1."""

    rows: list[list[Any]]
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None
    encoding: str | None = None
    # Only a GeoJSON has one.
    crs: str | None = None
    # Of several, with none asked for.
    is_sheet_assumed: bool = False


def read_file(
    content: bytes,
    sheet: str | None = None,
    encoding: str | None = None,
    headers: Collection[str] = (),
) -> Grid:
    """`headers` are those that a mapping names, which help to find the sheet."""
    if len(content) > MAX_BYTES:
        raise _too_large(f"{MAX_BYTES // 1_000_000} MB")
    if content.startswith((_ZIP_MARK, _XLS_MARK)):
        grid = _read_workbook(content, sheet, headers)
    else:
        grid = _read_text(content, encoding)
    _check_extent(width=max(map(len, grid.rows), default=0), height=len(grid.rows))
    return grid


def _check_extent(width: int, height: int) -> None:
    """Of the table that is imported."""
    _check_size(width, height)
    if width > MAX_COLUMNS:
        raise _too_large(f"{MAX_COLUMNS} columns")


def _check_size(width: int, height: int) -> None:
    """Of any sheet. One that is merely wide does not keep the others from being read."""
    if height > MAX_ROWS + HEAD_ROWS:
        raise too_many_rows()
    if width * height > MAX_CELLS:
        raise _too_large(f"{MAX_CELLS:,} cells, counted to its last filled row and column")


def too_many_rows() -> Problem:
    return _too_large(f"{MAX_ROWS:,} rows")


def _too_large(limit: str) -> Problem:
    return unreadable("FILE_TOO_LARGE", f"The file is over the limit of {limit}. Split it.")


def _read_text(content: bytes, chosen_encoding: str | None) -> Grid:
    encoding = chosen_encoding or csv_files.encoding_of(content)
    if encoding is None:
        message = "This is not a CSV, XLSX, XLS, ODS or GeoJSON file in a known encoding."
        raise unreadable("UNREADABLE_FILE", message)
    try:
        if encoding.startswith("utf_16"):
            # In all the others, a byte that looks like a comma is one.
            grid = _read_table(content.decode(encoding).encode(), "utf_8")
        else:
            _require_one_encoding(content, encoding)
            grid = _read_table(content, encoding)
    except UnicodeError as error:
        message = f"The file is not in the encoding {encoding}, or not all of it is."
        raise unreadable("WRONG_ENCODING", message) from error
    grid.encoding = encoding.removesuffix("_le").removesuffix("_be")
    return grid


def _require_one_encoding(content: bytes, encoding: str) -> None:
    """Files that were glued together would lose the accents of one part, and its headers too."""
    letter = _LETTER_IN_UTF_8.search(content)
    if letter is None:
        return
    line_in_utf_8 = content.count(b"\n", 0, letter.start()) + 1
    for number, line in enumerate(io.BytesIO(content), 1):
        try:
            line.decode()
        except UnicodeDecodeError as error:
            raise unreadable(
                "MIXED_ENCODINGS",
                f"The file mixes encodings: line {line_in_utf_8} has UTF-8, and line {number} "
                "has another. Import its parts separately, or retype the accents that look wrong.",
            ) from error
    if encoding != "utf_8":
        raise unreadable("WRONG_ENCODING", f"The file is in the encoding utf_8, not {encoding}.")


def _read_table(content: bytes, encoding: str) -> Grid:
    if b"\x00" in content:
        raise unreadable(
            "UNREADABLE_FILE", "The file has NUL bytes: it is damaged, or is not text."
        )
    top = csv_files.as_text(io.BytesIO(content), encoding).read(100_000)
    if _JSON.search(top):
        return _read_geojson(content, encoding)
    return Grid(_read_csv(content.rstrip(b";,\r\n"), encoding, _delimiter(top)))


def _read_csv(content: bytes, encoding: str, delimiter: str) -> list[list[Any]]:
    # The first reading keeps nothing, so a file over a limit is refused before it takes memory.
    width = 0
    for height, row in enumerate(_csv_rows(content, encoding, delimiter), 1):
        width = max(width, len(row))
        _check_extent(width, height)

    # A short text takes twenty times its length in memory, and most cells repeat another.
    shared = lru_cache(maxsize=100_000)(str)
    return [list(map(shared, row)) for row in _csv_rows(content, encoding, delimiter)]


def _csv_rows(content: bytes, encoding: str, delimiter: str) -> Iterator[list[str]]:
    text = csv_files.as_text(io.BytesIO(content), encoding)
    number = 1
    width = 0
    try:
        for row in csv_files.read_rows(text, delimiter, skip_spaces=True):
            if _has_swallowed_rows(row, delimiter, width):
                raise csv.Error
            yield row
            number += 1
            width = len(row)
    except csv_files.RowTooLong as error:
        raise _too_large(f"{csv_files.MAX_ROW_CHARACTERS:,} characters in a row") from error
    except csv.Error as error:
        raise unreadable(
            "OPEN_QUOTE", f"Row {number} has a quotation mark that is not closed."
        ) from error


def _has_swallowed_rows(row: list[str], delimiter: str, width: int) -> bool:
    """A quotation mark left open makes one cell of the rows below it, which are `width` wide."""
    if "\n" not in "".join(row):
        return False
    for cell in row:
        if "\n" in cell:
            for line in cell.splitlines()[1:]:
                if line.count(delimiter) >= max(1, width - 1):
                    return True
    return False


def _delimiter(top: str) -> str:
    """The one that cuts the top of the file most evenly, with a line of names above.

    Titles mislead `csv.Sniffer`.
    """

    def evenness(delimiter: str) -> tuple[int, int]:
        rows = islice(csv.reader(io.StringIO(top, newline=""), delimiter=delimiter), 100)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return widths.total(), max(widths, default=0)

    return max(";\t,|", key=evenness)


def _read_workbook(content: bytes, sheet: str | None, headers: Collection[str]) -> Grid:
    try:
        is_ods = False
        if content.startswith(_ZIP_MARK):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                _check_unpacked_size(archive)
                for width, height in growing_extents(archive):
                    _check_size(width, height)
                is_ods = "content.xml" in archive.namelist()
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            # The reader gives no merged cells of an ODS.
            return _read_sheet(book, sheet, headers, with_merged_cells=not is_ods)
    except _WORKBOOK_FAULTS as error:
        raise unreadable(
            "UNREADABLE_FILE", "The workbook is damaged, or protected by a password."
        ) from error


def _read_sheet(
    book: CalamineWorkbook, wanted: str | None, headers: Collection[str], *, with_merged_cells: bool
) -> Grid:
    names = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    if wanted and wanted not in names:
        raise unreadable(
            "NO_SUCH_SHEET", f"There is no sheet {wanted!r}. The file has: {', '.join(names)}."
        )
    if not names:
        return Grid(rows=[])
    name = wanted or _sheet_with_table(book, names, headers)
    sheet = book.get_sheet_by_name(name, load_merged_cells=with_merged_cells)
    last_row, last_column = sheet.end or (0, 0)
    _check_extent(width=last_column + 1, height=last_row + 1)
    rows = sheet.to_python(skip_empty_area=False)
    if with_merged_cells:
        _fill_merged_cells(rows, sheet)
    return Grid(rows=rows, sheets=names, sheet=name, is_sheet_assumed=len(names) > 1 and not wanted)


def _sheet_with_table(book: CalamineWorkbook, names: list[str], headers: Collection[str]) -> str:
    """The first that is nearly as likely as the likeliest, which passes over a cover sheet."""
    if len(names) == 1:
        return names[0]
    likeness = {
        name: _likeness(book.get_sheet_by_name(name, load_merged_cells=False), headers)
        for name in names
    }
    best = max(likeness.values())
    return next(name for name in names if likeness[name] >= 0.7 * best)


def _likeness(sheet: CalamineSheet, headers: Collection[str]) -> float:
    """The most headers in one of its top rows. Where no sheet has any, the filled cells decide."""
    if sheet.height < 2 or sheet.width > MAX_COLUMNS:
        return 0
    top = sheet.to_python(nrows=HEAD_ROWS)
    filled = sum(cell != "" for row in top for cell in row)
    return max(count_headers(row, headers) for row in top) + filled / (HEAD_ROWS * MAX_COLUMNS)


def _fill_merged_cells(rows: list[list[Any]], sheet: CalamineSheet) -> None:
    """A cell merged down several rows, such as a customer beside their bins, speaks for each."""
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            # As slices, since a merged range may lie beyond the filled cells.
            row[column : column + 1] = rows[top][column : column + 1]


def _check_unpacked_size(archive: zipfile.ZipFile) -> None:
    if len(archive.infolist()) > MAX_PACKED_FILES:
        raise _too_large(f"{MAX_PACKED_FILES:,} parts")
    if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise _too_large(f"{MAX_UNPACKED_BYTES // 1_000_000} MB when unpacked")


def _read_geojson(content: bytes, encoding: str) -> Grid:
    """A feature is a row, numbered as under a header."""
    parts = content.count(b"{") + content.count(b"[")
    if parts > MAX_JSON_PARTS or content.count(b",") > MAX_CELLS:
        raise _too_large(f"{MAX_JSON_PARTS:,} objects and lists, or {MAX_CELLS:,} values")
    try:
        document = json.load(csv_files.as_text(io.BytesIO(content), encoding))
        features = document["features"]
        if len(features) > MAX_ROWS:
            raise too_many_rows()
        records = list(map(cells_of, features))
        named_crs = document.get("crs") or {}
        crs = named_crs.get("properties", {}).get("name", "EPSG:4326")
    except UnicodeError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise unreadable("UNREADABLE_FILE", "This is not a GeoJSON FeatureCollection.") from error
    header = list({name: None for record in records for name in record})
    if len(header) > MAX_COLUMNS or len(header) * len(records) > MAX_CELLS:
        raise _too_large(f"{MAX_COLUMNS} columns or {MAX_CELLS:,} cells")
    rows = [[record.get(name) for name in header] for record in records]
    return Grid(rows=[header, *rows], crs=str(crs))
