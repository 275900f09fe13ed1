"""Writing rows as XLSX, or as CSV that Czech Excel opens. Text stays text in both."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from decimal import Decimal
from itertools import islice
from typing import IO

from flask import Response
from xlsxwriter import Workbook

from aso.foundation.web.downloads import file_response

Cell = str | int | float | Decimal | date | None

_SHEET_ROWS = 1_048_575
# What Excel would run as a formula, or turn into a number, a date or a truth value.
_WOULD_CHANGE = re.compile(
    r"\s*[=+\-@].*|[\d\s.,:/%()eE+-]*\d[\d\s.,:/%()-]*|true|false|pravda|nepravda", re.S | re.I
)


def spreadsheet_response(
    name: str, file_format: str, header: Sequence[str], rows: Iterable[Sequence[Cell]]
) -> Response:
    write = _write_csv if file_format == "csv" else write_xlsx
    return file_response(f"{name}.{file_format}", lambda file: write(file, header, rows))


def _write_csv(file: IO[bytes], header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")
    writer = csv.writer(text, delimiter=";", quoting=csv.QUOTE_ALL)
    writer.writerow(map(_for_csv, header))
    writer.writerows(map(_for_csv, row) for row in rows)
    text.detach()


def _for_csv(cell: Cell) -> str:
    if isinstance(cell, str):
        # A tab keeps it text without showing, and the import drops it again.
        return f"\t{cell}" if _WOULD_CHANGE.fullmatch(cell[:400]) else cell
    if isinstance(cell, datetime):
        return f"{cell:%Y-%m-%d %H:%M:%S}"
    return "" if cell is None else str(cell).replace(".", ",")


def write_xlsx(file: IO[bytes], header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    with Workbook(
        file, {"constant_memory": True, "remove_timezone": True, "use_zip64": True}
    ) as book:
        # Numbers of Excel's built-in formats, which follow the reader's language.
        formats: dict[type, object] = {
            kind: book.add_format({"num_format": n})
            for kind, n in ((date, 14), (datetime, 22), (str, 49))
        }
        remaining, written = iter(rows), _SHEET_ROWS
        while written == _SHEET_ROWS:
            sheet, written = book.add_worksheet(), 0
            sheet.freeze_panes(1, 0)
            for column, name in enumerate(header):
                sheet.set_column(column, column, max(18, len(name) + 4))
                sheet.write_string(0, column, name, book.add_format({"bold": True}))
            for written, row in enumerate(islice(remaining, _SHEET_ROWS), 1):
                for column, cell in enumerate(row):
                    if isinstance(cell, str):
                        sheet.write_string(written, column, cell, formats[str])
                    elif cell is not None:
                        sheet.write(written, column, cell, formats.get(type(cell)))
    file.seek(0, io.SEEK_END)
