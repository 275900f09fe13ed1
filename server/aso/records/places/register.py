"""Loading RÚIAN, the public register of Czech addresses: one town's CSV, or a zip of many."""

import csv
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import IO, NamedTuple

from pyproj import Transformer
from sqlalchemy import delete, insert, select

from aso.foundation.core import csv_files
from aso.foundation.core.database import db
from aso.foundation.core.models import table
from aso.foundation.core.pacing import short_transaction
from aso.foundation.core.problems import Problem
from aso.foundation.core.text import fold
from aso.records.places.models import Address, Street

MAX_BYTES = 200_000_000
MAX_UNPACKED_BYTES = 1_000_000_000
MAX_PACKED_FILES = 20_000
_ROWS_PER_TRANSACTION = 10_000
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


_StreetKey = tuple[str, str, str, str]
# It opens one file from its start.
_Opener = Callable[[], IO[bytes]]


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
    def street_key(self) -> _StreetKey:
        return self.town_code, self.town, self.part, self.street


def load_register(content: bytes, progress: Callable[[float], None]) -> int:
    """Each town in the file replaces what was stored of it.

    Addresses without coordinates are left out.
    """
    to_wgs84 = Transformer.from_crs("EPSG:5514", "EPSG:4326", always_xy=True)
    replaced: set[int] = set()
    pending: list[_Row] = []
    count = 0
    for share, row in _rows_of_all_files(content):
        pending.append(row)
        count += 1
        if len(pending) == _ROWS_PER_TRANSACTION:
            _store(pending, replaced, to_wgs84)
            pending = []
            progress(share)
    if pending:
        _store(pending, replaced, to_wgs84)
    return count


def _rows_of_all_files(content: bytes) -> Iterator[tuple[float, _Row]]:
    """Each with the share of the work that is done."""
    if not content.startswith(b"PK"):
        yield from _checked_rows(partial(io.BytesIO, content), "The file")
        return
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            entries = _csv_files_in(archive)
            for files_done, entry in enumerate(entries):
                for share, row in _checked_rows(partial(archive.open, entry), entry.filename):
                    yield (files_done + share) / len(entries), row
    except (zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError) as error:
        raise _not_the_register("The archive is damaged.") from error


def _checked_rows(open_file: _Opener, name: str) -> Iterator[tuple[float, _Row]]:
    """The file is read twice and never held, so that a broken one replaces no town."""
    with open_file() as file:
        encoding = "utf_8" if csv_files.can_decode(file, "utf_8") else "cp1250"
    total = 0
    for row in _rows(open_file, encoding, name):
        _require_numbers(row)
        total += 1
    for number, row in enumerate(_rows(open_file, encoding, name), 1):
        yield number / total, row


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


def _rows(open_file: _Opener, encoding: str, name: str) -> Iterator[_Row]:
    number = 1
    with csv_files.as_text(open_file(), encoding) as text:
        reader = csv_files.read_rows(text, delimiter=";")
        try:
            indexes = _indexes_of_columns(next(reader, []), name)
            number += 1
            for cells in reader:
                if any(cells):
                    row = _Row._make([cells[at].replace("\x00", "").strip() for at in indexes])
                    if row.x and row.y:
                        yield row
                number += 1
        except (IndexError, csv.Error, UnicodeError) as error:
            raise _not_the_register(f"{name} has a broken row, number {number}.") from error


def _indexes_of_columns(header: list[str], name: str) -> list[int]:
    names = [fold(cell) for cell in header]
    for column in _COLUMNS:
        if fold(column) not in names:
            raise _not_the_register(f"{name} has no column {column}.")
    return [names.index(fold(column)) for column in _COLUMNS]


def _require_numbers(row: _Row) -> None:
    try:
        _coordinate(row.y)
        _coordinate(row.x)
        _town_code(row.town_code)
    except ValueError as error:
        raise _not_the_register(f"A code or a coordinate is not a number: {error}") from error


def _store(rows: list[_Row], replaced: set[int], to_wgs84: Transformer) -> None:
    """`replaced` has the towns that earlier batches emptied, and gains those of this one."""
    eastings = [_coordinate(row.y) for row in rows]
    northings = [_coordinate(row.x) for row in rows]
    towns = {_town_code(row.town_code) for row in rows} - replaced
    lons, lats = to_wgs84.transform(eastings, northings)
    with short_transaction():
        _delete_towns(towns)
        street_ids = _street_ids(rows)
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


def _street_ids(rows: Sequence[_Row]) -> dict[_StreetKey, int]:
    """A street that an earlier batch began keeps its row."""
    towns = {_town_code(row.town_code) for row in rows}
    stored = select(Street.town_code, Street.town, Street.part, Street.name, Street.id).where(
        Street.town_code.in_(towns)
    )
    known = {tuple(street[:4]): street.id for street in db.session.execute(stored)}
    ids = {}
    keys = []
    for key in dict.fromkeys(row.street_key for row in rows):
        code, town, part, name = key
        if id := known.get((_town_code(code), town, part, name or part)):
            ids[key] = id
        else:
            keys.append(key)
    if keys:
        ids |= _insert_streets(keys)
    return ids


def _insert_streets(keys: Sequence[_StreetKey]) -> dict[_StreetKey, int]:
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
