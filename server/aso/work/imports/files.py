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
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        grid = _read_workbook(content, sheet)
    else:
        decoded = charset_normalizer.from_bytes(
            content, cp_isolation=[encoding] if encoding else RECOGNISED, threshold=1
        ).best()
        if decoded is None or "\x00" in (text := str(decoded)):
            raise unreadable(
                "UNREADABLE_FILE",
                "This is not a CSV, XLSX, XLS, ODS or GeoJSON file in a known encoding.",
            )
        grid = _read_geojson(text) if text.lstrip().startswith("{") else Grid(_read_csv(text))
        grid.encoding = decoded.encoding
    if len(grid.rows) > MAX_ROWS + HEAD_ROWS:
        raise too_many_rows()
    if max(map(len, grid.rows), default=0) > MAX_COLUMNS:
        raise _too_large(f"{MAX_COLUMNS} columns")
    return grid


def too_many_rows() -> Problem:
    return _too_large(f"{MAX_ROWS:,} rows")


def _too_large(limit: str) -> Problem:
    return unreadable("FILE_TOO_LARGE", f"The file is over the limit of {limit}. Split it.")


def _read_csv(text: str) -> list[list[Any]]:
    delimiter = _delimiter(text)
    reader = csv.reader(
        io.StringIO(text.rstrip(";,\r\n"), newline=""), delimiter=delimiter, skipinitialspace=True
    )
    rows: list[list[Any]] = []
    try:
        for row in islice(reader, MAX_ROWS + HEAD_ROWS + 1):
            # A quotation mark left open swallows the rows below it.
            width = max(1, len(rows[-1]) - 1 if rows else 1)
            if any(
                line.count(delimiter) >= width
                for cell in row
                if "\n" in cell
                for line in cell.splitlines()[1:]
            ):
                raise csv.Error
            rows.append(row)
    except csv.Error as error:
        raise unreadable(
            "OPEN_QUOTE", f"Row {len(rows) + 1} has a quotation mark that is not closed."
        ) from error
    return rows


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
        # The reader gives no merged cells of an ODS.
        is_ods = False
        if content.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                _check_unpacked_size(archive)
                is_ods = "content.xml" in archive.namelist()
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            names = [
                entry.name
                for entry in book.sheets_metadata
                if entry.visible == SheetVisibleEnum.Visible
            ]
            if sheet and sheet not in names:
                raise unreadable(
                    "NO_SUCH_SHEET",
                    f"There is no sheet {sheet!r}. The file has: {', '.join(names)}.",
                )
            for name in [sheet] if sheet else names:
                found = book.get_sheet_by_name(name, load_merged_cells=not is_ods)
                if found.height > MAX_ROWS + HEAD_ROWS:
                    raise too_many_rows()
                if found.height > 1 or sheet:
                    return Grid(
                        found.to_python(skip_empty_area=False) if is_ods else _unmerged(found),
                        names,
                        name,
                    )
            return Grid([], names)
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        NotImplementedError,
        RuntimeError,
        EOFError,
    ) as error:
        raise unreadable(
            "UNREADABLE_FILE", "The workbook is damaged, or protected by a password."
        ) from error


def _unmerged(sheet: CalamineSheet) -> list[list[Any]]:
    """A cell merged down several rows, such as a customer above their bins, speaks for each of
    them.
    """
    rows = sheet.to_python(skip_empty_area=False)
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            row[column : column + 1] = rows[top][column : column + 1]
    return rows


def _check_unpacked_size(archive: zipfile.ZipFile) -> None:
    if len(archive.infolist()) > MAX_PACKED_FILES:
        raise _too_large(f"{MAX_PACKED_FILES:,} parts")
    if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise _too_large(f"{MAX_UNPACKED_BYTES // 1_000_000} MB when unpacked")
    # The reader fills the whole rectangle, so one stray cell in a far corner would take all memory.
    for name in (name for name in archive.namelist() if name.startswith("xl/worksheets/")):
        width = height = 0
        for cell in _FILLED_CELL.finditer(archive.read(name)):
            width = max(
                width, sum((letter - 64) * 26**place for place, letter in enumerate(cell[1][::-1]))
            )
            height = max(height, int(cell[2][:9]))
            if height > MAX_ROWS + HEAD_ROWS:
                raise too_many_rows()
            if width * height > MAX_CELLS:
                raise _too_large(f"{MAX_CELLS:,} cells, counted to its last filled row and column")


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
        crs = (
            document.get("crs", {}).get("properties", {}).get("name", "EPSG:4326")
            if document.get("crs")
            else "EPSG:4326"
        )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise unreadable("UNREADABLE_FILE", "This is not a GeoJSON FeatureCollection.") from error
    header = list({name: None for record in records for name in record})
    if len(header) > MAX_COLUMNS or len(header) * len(records) > MAX_CELLS:
        raise _too_large(f"{MAX_COLUMNS} columns or {MAX_CELLS:,} cells")
    return Grid(
        [header, *([record.get(name) for name in header] for record in records)], crs=str(crs)
    )


def _position(geometry: dict[str, Any] | None) -> dict[str, Any]:
    if not geometry:
        return {"x": None, "y": None}
    points = (
        [geometry["coordinates"]]
        if geometry["type"] == "Point"
        else geometry.get("coordinates", [])
    )
    if geometry["type"] in ("Point", "MultiPoint") and len(points) == 1:
        return {"x": points[0][0], "y": points[0][1]}
    return {"x": geometry["type"], "y": geometry["type"]}
