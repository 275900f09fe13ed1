"""Loading RÚIAN, the public register of Czech addresses: one town's CSV, or a zip of many."""

import csv
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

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
# In the order of `_Row`.
_COLUMNS = (
    "Kód obce",
    "Název obce",
    "Název části obce",
    "Název ulice",
    "Typ SO",
    "Číslo domovní",
    "Číslo orientační",
    "Znak čísla orientačního",
    "PSČ",
    "Souřadnice Y",
    "Souřadnice X",
)


class _Row(NamedTuple):
    town_code: str
    town: str
    part: str
    street: str
    # "č.p." or "č.ev."
    number_kind: str
    house_number: str
    street_number: str
    street_letter: str
    postal_code: str
    # In S-JTSK, whose Y points west and whose X points south.
    y: str
    x: str

    @property
    def street_key(self) -> tuple[str, str, str, str]:
        return self.town_code, self.town, self.part, self.street


def load_register(content: bytes, progress: Callable[[float], None]) -> int:
    """Each town in the file replaces what was stored of it.

    Addresses without coordinates are left out.
    """
    to_wgs84 = Transformer.from_crs("EPSG:5514", "EPSG:4326", always_xy=True)
    replaced: set[int] = set()
    pending: list[_Row] = []
    count = 0
    for share, rows in _files(content):
        pending += rows
        if pending and (len(pending) >= _ROWS_PER_TRANSACTION or share == 1):
            _store(pending, replaced, to_wgs84)
            count += len(pending)
            pending = []
            progress(share)
            let_others_write()
    return count


def _files(content: bytes) -> Iterator[tuple[float, list[_Row]]]:
    """Each file's rows, with the share of files read. The last one's is 1."""
    if not content.startswith(b"PK"):
        yield 1.0, _rows(content, "The file")
        return
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            entries = _csv_files_in(archive)
            for number, entry in enumerate(entries, 1):
                yield number / len(entries), _rows(archive.read(entry), entry.filename)
    except (zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError) as error:
        raise _not_the_register("The archive is damaged.") from error


def _csv_files_in(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    entries = []
    for entry in archive.infolist():
        if entry.filename.lower().endswith(".csv") and not entry.filename.startswith("__MACOSX"):
            entries.append(entry)
    if not entries:
        raise _not_the_register("The archive holds no CSV file.")
    unpacked_bytes = sum(entry.file_size for entry in entries)
    if len(entries) > MAX_PACKED_FILES or unpacked_bytes > MAX_UNPACKED_BYTES:
        raise Problem(
            413,
            "FILE_TOO_LARGE",
            "The archive is over the limit of 20,000 files, or 1 GB unpacked.",
        )
    return entries


def _rows(content: bytes, name: str) -> list[_Row]:
    readings = charset_normalizer.from_bytes(content, cp_isolation=["utf_8", "cp1250"], threshold=1)
    text = str(readings.best() or "")
    reader = csv.reader(io.StringIO(text.replace("\x00", ""), newline=""), delimiter=";")
    try:
        header = [fold(cell) for cell in next(reader, [])]
        for column in _COLUMNS:
            if fold(column) not in header:
                raise _not_the_register(f"{name} has no column {column}.")
        indexes = [header.index(fold(column)) for column in _COLUMNS]
        rows = [_Row._make([cells[at].strip() for at in indexes]) for cells in reader if any(cells)]
    except (IndexError, csv.Error) as error:
        raise _not_the_register(f"{name} has a broken row, number {reader.line_num}.") from error
    return [row for row in rows if row.x and row.y]


def _store(rows: list[_Row], replaced: set[int], to_wgs84: Transformer) -> None:
    """`replaced` has the towns that earlier batches emptied, and gains those of this one."""
    try:
        eastings = [_coordinate(row.y) for row in rows]
        northings = [_coordinate(row.x) for row in rows]
        towns = {_town_code(row.town_code) for row in rows} - replaced
    except ValueError as error:
        raise _not_the_register(f"A code or a coordinate is not a number: {error}") from error
    lons, lats = to_wgs84.transform(eastings, northings)
    with transaction():
        _delete_towns(towns)
        street_ids = _insert_streets(rows)
        addresses = []
        for row, lat, lon in zip(rows, lats, lons, strict=True):
            prefix = "ev" if "ev" in row.number_kind else ""
            address = {
                "street_id": street_ids[row.street_key],
                "house_number": prefix + row.house_number,
                "street_number": (row.street_number + row.street_letter.lower()) or None,
                "postal_code": row.postal_code,
                "lat": round(lat, 6),
                "lon": round(lon, 6),
            }
            addresses.append(address)
        db.session.execute(insert(table("addresses")), addresses)
    replaced |= towns


def _delete_towns(codes: set[int]) -> None:
    their_streets = select(Street.id).where(Street.town_code.in_(codes))
    db.session.execute(delete(Address).where(Address.street_id.in_(their_streets)))
    db.session.execute(delete(Street).where(Street.town_code.in_(codes)))


def _insert_streets(rows: Sequence[_Row]) -> dict[tuple[str, str, str, str], int]:
    keys = list(dict.fromkeys(row.street_key for row in rows))
    streets = []
    for code, town, part, name in keys:
        street = {
            "town_code": _town_code(code),
            "town": town,
            "part": part,
            "name": name or part,
            "search_town": fold(town),
            "search_part": fold(part),
            "search_name": fold(name or part),
        }
        streets.append(street)
    giving_ids = insert(Street).returning(Street.id, sort_by_parameter_order=True)
    return dict(zip(keys, db.session.scalars(giving_ids, streets), strict=True))


def _coordinate(text: str) -> float:
    # The register writes both as positive numbers, and EPSG:5514 as negative.
    return -abs(float(text.replace(",", ".")))


def _town_code(text: str) -> int:
    # A longer one would not fit its column.
    return int(text[:9])


def _not_the_register(reason: str) -> Problem:
    return Problem(
        422, "NOT_THE_REGISTER", f"This is not a file of the RÚIAN address register. {reason}"
    )
