"""Loading RÚIAN, the public register of Czech addresses: one town's CSV, or a zip of many."""

import csv
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from itertools import chain

import charset_normalizer
from pyproj import Transformer
from sqlalchemy import delete, insert, select

from aso.foundation.core.database import db, let_others_write, transaction
from aso.foundation.core.models import table
from aso.foundation.core.problems import Problem
from aso.foundation.core.text import fold
from aso.records.places.models import Address, Street

MAX_BYTES = 200_000_000
MAX_UNPACKED_BYTES = 1_000_000_000
MAX_PACKED_FILES = 20_000
_ROWS_PER_TRANSACTION = 40_000
_COLUMNS = (
    *(
        "Kód obce",
        "Název obce",
        "Název části obce",
        "Název ulice",
        "Typ SO",
        "Číslo domovní",
        "Číslo orientační",
    ),
    *("Znak čísla orientačního", "PSČ", "Souřadnice Y", "Souřadnice X"),
)
Row = list[str]


def load_register(content: bytes, progress: Callable[[float], None]) -> int:
    """Each town in the file replaces what was stored of it.

    Addresses without coordinates are left out.
    """
    to_wgs84 = Transformer.from_crs("EPSG:5514", "EPSG:4326", always_xy=True)
    replaced: set[int] = set()
    pending: list[Row] = []
    count = 0
    for share, rows in chain(_files(content), [(1.0, [])]):
        pending += rows
        if pending and (len(pending) >= _ROWS_PER_TRANSACTION or share == 1):
            _store(pending, replaced, to_wgs84)
            count, pending = count + len(pending), []
            progress(share)
            let_others_write()
    return count


def _files(content: bytes) -> Iterator[tuple[float, list[Row]]]:
    if not content.startswith(b"PK"):
        yield 1.0, _rows(content, "The file")
        return
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            entries = [
                entry for entry in archive.infolist() if entry.filename.lower().endswith(".csv")
            ]
            entries = [entry for entry in entries if not entry.filename.startswith("__MACOSX")]
            if (
                len(entries) > MAX_PACKED_FILES
                or sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES
            ):
                raise Problem(
                    413,
                    "FILE_TOO_LARGE",
                    "The archive is over the limit of 20,000 files, or 1 GB unpacked.",
                )
            if not entries:
                raise _not_the_register("The archive holds no CSV file.")
            for number, entry in enumerate(entries, 1):
                yield number / len(entries), _rows(archive.read(entry), entry.filename)
    except (zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError) as error:
        raise _not_the_register("The archive is damaged.") from error


def _rows(content: bytes, name: str) -> list[Row]:
    text = str(
        charset_normalizer.from_bytes(content, cp_isolation=["utf_8", "cp1250"], threshold=1).best()
        or ""
    )
    reader = csv.reader(io.StringIO(text.replace("\x00", ""), newline=""), delimiter=";")
    try:
        header = [fold(cell) for cell in next(reader, [])]
        if missing := [column for column in _COLUMNS if fold(column) not in header]:
            raise _not_the_register(f"{name} has no column {missing[0]}.")
        indexes = [header.index(fold(column)) for column in _COLUMNS]
        rows = [[row[index].strip() for index in indexes] for row in reader if any(row)]
    except (IndexError, csv.Error) as error:
        raise _not_the_register(f"{name} has a broken row, number {reader.line_num}.") from error
    return [row for row in rows if row[-1] and row[-2]]


def _store(rows: list[Row], replaced: set[int], to_wgs84: Transformer) -> None:
    try:
        # The register writes both coordinates as positive numbers, and EPSG:5514 as negative.
        east, north = (
            [-abs(float(row[axis].replace(",", "."))) for row in rows] for axis in (-2, -1)
        )
        towns = {int(row[0][:9]) for row in rows} - replaced
    except ValueError as error:
        raise _not_the_register(f"A code or a coordinate is not a number: {error}") from error
    lons, lats = to_wgs84.transform(east, north)
    keys = list(dict.fromkeys(tuple(row[:4]) for row in rows))
    streets = [
        {"town_code": int(code[:9]), "town": town, "part": part, "name": name or part}
        | {"search_town": fold(town), "search_part": fold(part), "search_name": fold(name or part)}
        for code, town, part, name in keys
    ]
    with transaction():
        db.session.execute(
            delete(Address).where(
                Address.street_id.in_(select(Street.id).where(Street.town_code.in_(towns)))
            )
        )
        db.session.execute(delete(Street).where(Street.town_code.in_(towns)))
        stored = db.session.scalars(
            insert(Street).returning(Street.id, sort_by_parameter_order=True), streets
        )
        ids = dict(zip(keys, stored, strict=True))
        addresses = [
            {
                "street_id": ids[tuple(row[:4])],
                "house_number": f"ev{row[5]}" if "ev" in row[4] else row[5],
                "street_number": f"{row[6]}{row[7].lower()}" or None,
                "postal_code": row[8],
                "lat": round(lat, 6),
                "lon": round(lon, 6),
            }
            for row, lat, lon in zip(rows, lats, lons, strict=True)
        ]
        db.session.execute(insert(table("addresses")), addresses)
    replaced |= towns


def _not_the_register(reason: str) -> Problem:
    return Problem(
        422, "NOT_THE_REGISTER", f"This is not a file of the RÚIAN address register. {reason}"
    )
