"""Reading a user's CSV file row by row, so that memory does not follow the file's shape."""

import csv
import io
import re
from collections.abc import Iterator
from typing import IO

import chardet

MAX_ROW_CHARACTERS = 1_000_000
# Enough for `encoding_of`, of a file that has accents all the way down.
HEAD_BYTES = 200_000

# chardet's names, and ours.
_ENCODINGS = {
    "ascii": "utf_8",
    "utf-8": "utf_8",
    "utf-8-sig": "utf_8",
    "utf-16": "utf_16",
    "utf-16-le": "utf_16_le",
    "utf-16-be": "utf_16_be",
    "cp1250": "cp1250",
    "cp1252": "cp1252",
    "iso8859-2": "iso8859_2",
    "cp852": "cp852",
}
_WORD = re.compile(rb"[.A-Za-z\x80-\xff]{3,}")
_LONG_PLAIN_TEXT = re.compile(rb"(?<![\t-~])[\t-~]{200,}")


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


def encoding_of(content: bytes) -> str | None:
    """Python's name for it, or None for what is not text."""
    found = chardet.detect(
        _without_repeated_words(_accented_start(content)),
        include_encodings=_ENCODINGS,
        compat_names=False,
        no_match_encoding=None,
    )
    return _ENCODINGS.get(found["encoding"] or "")


def _accented_start(content: bytes) -> bytes:
    """chardet looks only at the start of a file, and only accents tell encodings apart."""
    kept = b""
    for start in range(0, len(content), HEAD_BYTES):
        kept += _LONG_PLAIN_TEXT.sub(b" ", content[start : start + HEAD_BYTES])
        if len(kept) > HEAD_BYTES:
            break
    return kept


def _without_repeated_words(sample: bytes) -> bytes:
    """A word on every row, such as "č.p.", would outweigh all the others."""
    seen = set()

    def first_only(word: re.Match[bytes]) -> bytes:
        is_new = word[0] not in seen
        seen.add(word[0])
        return word[0] if is_new else b""

    return _LONG_PLAIN_TEXT.sub(b" ", _WORD.sub(first_only, sample))
