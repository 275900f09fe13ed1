"""Loading RÚIAN, the public register of Czech addresses: one town's CSV, or a zip of many."""

import csv
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import IO, NamedTuple

from pyproj import Transformer

from aso.foundation.core import csv_files
from aso.foundation.core.problems import Problem
from aso.foundation.core.text import fold
from aso.records.places.editions import NewAddress, StreetName, replacing_addresses
from aso.records.places.house_numbers import PROVISIONAL
from aso.records.places.models import MAP

MAX_BYTES = 200_000_000
MAX_UNPACKED_BYTES = 1_000_000_000
MAX_PACKED_FILES = 20_000
_ROWS_AT_ONCE = 10_000
_PUBLISHED_ENCODING = "cp1250"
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


def load_register(content: bytes, progress: Callable[[float], None]) -> int:
    """Each town in the file replaces what was stored of it, once the whole file has been read.

    It counts the addresses that have coordinates.
    """
    to_wgs84 = Transformer.from_crs("EPSG:5514", "EPSG:4326", always_xy=True)
    rows = _rows_of_all_files(content)
    count = 0
    with replacing_addresses() as draft:
        while batch := list(islice(rows, _ROWS_AT_ONCE)):
            addresses = _addresses_of([row for _, row in batch], to_wgs84)
            draft.add(addresses)
            count += sum(address.lat is not None for address in addresses)
            share, _ = batch[-1]
            progress(share)
    return count


def _rows_of_all_files(content: bytes) -> Iterator[tuple[float, _Row]]:
    """Each with the share of the work that is done."""
    if not content.startswith(b"PK"):
        yield from _rows(partial(io.BytesIO, content), len(content), "The file")
        return
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            entries = _csv_files_in(archive)
            for files_done, entry in enumerate(entries):
                open_file = partial(archive.open, entry)
                for share, row in _rows(open_file, entry.file_size, entry.filename):
                    yield (files_done + share) / len(entries), row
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


def _rows(open_file: _Opener, size: int, name: str) -> Iterator[tuple[float, _Row]]:
    """Each with the share of the file that has been read."""
    with open_file() as file:
        encoding = _encoding_of(file.read(csv_files.HEAD_BYTES), name)
    number = 1
    file = open_file()
    with csv_files.as_text(file, encoding) as text:
        reader = csv_files.read_rows(text, delimiter=";")
        try:
            header = next(reader, [])
            indexes = _indexes_of_columns(header, name)
            number += 1
            for cells in reader:
                if any(cells):
                    # A download that was cut off ends in such a row.
                    if len(cells) < len(header):
                        raise csv.Error
                    row = _Row._make([cells[at].replace("\x00", "").strip() for at in indexes])
                    yield file.tell() / size, row
                number += 1
        except (csv.Error, UnicodeError) as error:
            raise _not_the_register(f"{name} has a broken row, number {number}.") from error


def _encoding_of(head: bytes, name: str) -> str:
    """A list of names is little to go by, and one wrong guess would refuse a whole country.

    So the publisher's encoding stands, unless the guess reads the header and differs from it.
    """
    guess = csv_files.encoding_of(head)
    if guess is None:
        raise _not_the_register(f"{name} is not a text file.")
    if guess.startswith("utf"):
        return guess
    text = head.decode(guess, "replace")
    is_better = "Číslo" in text and text != head.decode(_PUBLISHED_ENCODING, "replace")
    return guess if is_better else _PUBLISHED_ENCODING


def _indexes_of_columns(header: list[str], name: str) -> list[int]:
    names = [fold(cell) for cell in header]
    for column in _COLUMNS:
        if fold(column) not in names:
            raise _not_the_register(f"{name} has no column {column}.")
    return [names.index(fold(column)) for column in _COLUMNS]


def _addresses_of(rows: Sequence[_Row], to_wgs84: Transformer) -> list[NewAddress]:
    try:
        eastings = [_coordinate(row.y) for row in rows]
        northings = [_coordinate(row.x) for row in rows]
        town_codes = [_town_code(row.town_code) for row in rows]
    except ValueError as error:
        raise _not_the_register(f"A code or a coordinate is not a number: {error}") from error
    lons, lats = to_wgs84.transform(eastings, northings)
    addresses = []
    for row, town_code, lat, lon in zip(rows, town_codes, lats, lons, strict=True):
        prefix = PROVISIONAL if "ev" in row.number_kind else ""
        # An empty cell, or a zero, lands far outside the country.
        is_located = 48 < lat < 52 and 11 < lon < 20
        part = row.part or row.town
        address = NewAddress(
            street=StreetName(town_code, row.town, part, row.street or part),
            house_number=prefix + row.house_number,
            street_number=(row.street_number + row.street_letter.lower()) or None,
            postal_code=row.postal_code.replace(" ", ""),
            lat=round(lat, 6) if is_located else None,
            lon=round(lon, 6) if is_located else None,
        )
        addresses.append(address)
    return addresses


def _coordinate(text: str) -> float:
    # The register writes both as positive numbers, and EPSG:5514 as negative.
    return -abs(float(text.replace(",", ".") or 0))


def _town_code(text: str) -> int:
    # A longer one would not fit its column.
    code = int(text[:9])
    if code == MAP:
        raise ValueError(text)
    return code


def _not_the_register(reason: str) -> Problem:
    return Problem(
        422, "NOT_THE_REGISTER", f"This is not a file of the RÚIAN address register. {reason}"
    )
