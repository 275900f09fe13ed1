"""Turning a CSV, XLSX, XLS, ODS or GeoJSON file into rows of cells."""

import csv
import io
import json
import re
import zipfile
import zlib
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import charset_normalizer
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from aso.foundation.core.problems import Problem
from aso.work.imports.problems import unreadable

MAX_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 400_000_000
MAX_PACKED_FILES = 10_000
MAX_ROWS = 200_000
MAX_COLUMNS = 500
MAX_CELLS = 15_000_000
# How far down the header may be.
HEAD_ROWS = 30
RECOGNISED = ["utf_8", "utf_16", "cp1250", "cp1252"]
ENCODINGS = [*RECOGNISED, "iso8859_2", "cp852"]

_ZIP_MARK = b"PK\x03\x04"
_XLS_MARK = b"\xd0\xcf\x11\xe0"
_WORKBOOK_FAULTS = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    NotImplementedError,
    RuntimeError,
    EOFError,
)
# In a worksheet's XML: the column and the row of a cell that is not empty.
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]+)(\d+)"[^>]*(?<!/)>')


@dataclass
class Grid:
    """`rows[0]` is the row that a spreadsheet numbers 1."""

    rows: list[list[Any]]
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None
    encoding: str | None = None
    crs: str | None = None


def read_file(content: bytes, sheet: str | None = None, encoding: str | None = None) -> Grid:
    if len(content) > MAX_BYTES:
        raise _too_large(f"{MAX_BYTES // 1_000_000} MB")
    if content.startswith((_ZIP_MARK, _XLS_MARK)):
        grid = _read_workbook(content, sheet)
    else:
        grid = _read_text(content, encoding)
    if len(grid.rows) > MAX_ROWS + HEAD_ROWS:
        raise too_many_rows()
    if max(map(len, grid.rows), default=0) > MAX_COLUMNS:
        raise _too_large(f"{MAX_COLUMNS} columns")
    return grid


def too_many_rows() -> Problem:
    return _too_large(f"{MAX_ROWS:,} rows")


def _too_large(limit: str) -> Problem:
    return unreadable("FILE_TOO_LARGE", f"The file is over the limit of {limit}. Split it.")


def _read_text(content: bytes, encoding: str | None) -> Grid:
    candidates = [encoding] if encoding else RECOGNISED
    decoded = charset_normalizer.from_bytes(content, cp_isolation=candidates, threshold=1).best()
    if decoded is None or "\x00" in str(decoded):
        raise unreadable(
            "UNREADABLE_FILE",
            "This is not a CSV, XLSX, XLS, ODS or GeoJSON file in a known encoding.",
        )
    text = str(decoded)
    grid = _read_geojson(text) if text.lstrip().startswith("{") else Grid(_read_csv(text))
    grid.encoding = decoded.encoding
    return grid


def _read_csv(text: str) -> list[list[Any]]:
    delimiter = _delimiter(text)
    lines = io.StringIO(text.rstrip(";,\r\n"), newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows: list[list[Any]] = []
    try:
        for row in islice(reader, MAX_ROWS + HEAD_ROWS + 1):
            if _has_swallowed_rows(row, delimiter, width=len(rows[-1]) if rows else 0):
                raise csv.Error
            rows.append(row)
    except csv.Error as error:
        raise unreadable(
            "OPEN_QUOTE", f"Row {len(rows) + 1} has a quotation mark that is not closed."
        ) from error
    return rows


def _has_swallowed_rows(row: list[str], delimiter: str, width: int) -> bool:
    """A quotation mark left open makes one cell of the rows below it, which are `width` wide."""
    for cell in row:
        if "\n" in cell:
            for line in cell.splitlines()[1:]:
                if line.count(delimiter) >= max(1, width - 1):
                    return True
    return False


def _delimiter(text: str) -> str:
    """The one that cuts the top of the file most evenly, with a line of names above.

    Titles mislead `csv.Sniffer`.
    """

    def evenness(delimiter: str) -> tuple[int, int]:
        rows = islice(csv.reader(io.StringIO(text[:100_000], newline=""), delimiter=delimiter), 100)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return widths.total(), max(widths, default=0)

    return max(";\t,|", key=evenness)


def _read_workbook(content: bytes, sheet: str | None) -> Grid:
    try:
        is_ods = False
        if content.startswith(_ZIP_MARK):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                _check_unpacked_size(archive)
                is_ods = "content.xml" in archive.namelist()
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            # The reader gives no merged cells of an ODS.
            return _read_sheet(book, sheet, with_merged_cells=not is_ods)
    except _WORKBOOK_FAULTS as error:
        raise unreadable(
            "UNREADABLE_FILE", "The workbook is damaged, or protected by a password."
        ) from error


def _read_sheet(book: CalamineWorkbook, wanted: str | None, *, with_merged_cells: bool) -> Grid:
    """The one that is wanted, or else the first visible one with more than a row."""
    names = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    if wanted and wanted not in names:
        raise unreadable(
            "NO_SUCH_SHEET", f"There is no sheet {wanted!r}. The file has: {', '.join(names)}."
        )
    candidates = [wanted] if wanted else names
    for name in candidates:
        sheet = book.get_sheet_by_name(name, load_merged_cells=with_merged_cells)
        if sheet.height > MAX_ROWS + HEAD_ROWS:
            raise too_many_rows()
        if sheet.height > 1 or wanted:
            rows = sheet.to_python(skip_empty_area=False)
            if with_merged_cells:
                _fill_merged_cells(rows, sheet)
            return Grid(rows=rows, sheets=names, sheet=name)
    return Grid(rows=[], sheets=names)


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
    for name in archive.namelist():
        if name.startswith("xl/worksheets/"):
            _check_extent(archive.read(name))


def _check_extent(worksheet: bytes) -> None:
    """The reader fills the whole rectangle, so a stray cell far out would take all memory."""
    width = height = 0
    for cell in _FILLED_CELL.finditer(worksheet):
        width = max(width, _column_number(cell[1]))
        height = max(height, int(cell[2][:9]))
        if height > MAX_ROWS + HEAD_ROWS:
            raise too_many_rows()
        if width * height > MAX_CELLS:
            raise _too_large(f"{MAX_CELLS:,} cells, counted to its last filled row and column")


def _column_number(letters: bytes) -> int:
    """A is 1, and AA is 27."""
    number = 0
    for letter in letters:
        number = number * 26 + letter - ord("A") + 1
    return number


def _read_geojson(text: str) -> Grid:
    """A feature is a row, numbered as under a header. Its point becomes the columns `x` and `y`."""
    try:
        document = json.loads(text)
        features = document["features"]
        if len(features) > MAX_ROWS:
            raise too_many_rows()
        records = [
            (feature.get("properties") or {}) | _position(feature.get("geometry"))
            for feature in features
        ]
        named_crs = document.get("crs") or {}
        crs = named_crs.get("properties", {}).get("name", "EPSG:4326")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise unreadable("UNREADABLE_FILE", "This is not a GeoJSON FeatureCollection.") from error
    header = list({name: None for record in records for name in record})
    if len(header) > MAX_COLUMNS or len(header) * len(records) > MAX_CELLS:
        raise _too_large(f"{MAX_COLUMNS} columns or {MAX_CELLS:,} cells")
    rows = [[record.get(name) for name in header] for record in records]
    return Grid(rows=[header, *rows], crs=str(crs))


def _position(geometry: Any) -> dict[str, object]:
    if not geometry:
        return {"x": None, "y": None}
    kind = geometry["type"]
    if kind == "Point":
        point = geometry["coordinates"]
    elif kind == "MultiPoint" and len(geometry.get("coordinates", [])) == 1:
        point = geometry["coordinates"][0]
    else:
        # The row is then held, with a message that names the shape.
        return {"x": kind, "y": kind}
    return {"x": point[0], "y": point[1]}
