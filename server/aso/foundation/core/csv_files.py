"""Reading a user's CSV file row by row, so that memory does not follow the file's shape."""

import codecs
import csv
import io
from collections.abc import Iterator, Sequence
from typing import IO

import charset_normalizer

MAX_ROW_CHARACTERS = 1_000_000
_SAMPLE_BYTES = 1_000_000


class RowTooLong(csv.Error):
    pass


def read_rows(text: IO[str], delimiter: str, skip_spaces: bool = False) -> Iterator[list[str]]:
    """`csv.reader` alone would make a list of millions out of one endless row."""
    room = MAX_ROW_CHARACTERS

    def lines() -> Iterator[str]:
        nonlocal room
        # A row goes on over further lines inside quotation marks.
        while line := text.readline(room + 1):
            room -= len(line)
            if room < 0:
                raise RowTooLong
            yield line

    for row in csv.reader(lines(), delimiter=delimiter, skipinitialspace=skip_spaces):
        room = MAX_ROW_CHARACTERS
        yield row


def as_text(file: IO[bytes], encoding: str) -> IO[str]:
    """Without the mark that may open a UTF-8 file."""
    return io.TextIOWrapper(file, "utf_8_sig" if encoding == "utf_8" else encoding, newline="")


def encoding_of(content: bytes, candidates: Sequence[str]) -> str | None:
    """The likeliest of those that can read all of it."""
    possible = [name for name in candidates if can_decode(io.BytesIO(content), name)]
    if not possible:
        return None
    if "utf_16" in possible and content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf_16"
    best = charset_normalizer.from_bytes(
        _sample(content), cp_isolation=possible, threshold=1
    ).best()
    return best.encoding if best else None


def can_decode(file: IO[bytes], encoding: str) -> bool:
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        while part := file.read(_SAMPLE_BYTES):
            decoder.decode(part)
        decoder.decode(b"", final=True)
    except UnicodeError:
        return False
    return True


def _sample(content: bytes) -> bytes:
    """Guessing takes several copies of what it is given. Only accents tell encodings apart."""
    if len(content) <= _SAMPLE_BYTES:
        return content
    lines = []
    size = 0
    file = io.BytesIO(content)
    while size < _SAMPLE_BYTES and (line := file.readline(_SAMPLE_BYTES)):
        # A line that was cut off may end inside a character.
        if not line.isascii() and len(line) < _SAMPLE_BYTES:
            lines.append(line)
            size += len(line)
    return b"".join(lines) or b"plain"
