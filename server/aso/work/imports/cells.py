"""Reading single cells as people type them. What could mean two things is refused."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import Any

from aso.foundation.core.text import fold
from aso.foundation.web.fields import EARLIEST_YEAR, LATEST_YEAR
from aso.work.imports.problems import Held

_YES = {
    "a",
    "ano",
    "x",
    "×",
    "1",
    "y",
    "yes",
    "true",
    "pravda",
    "j",
    "ja",
    "wahr",
    "oui",
    "vrai",
    "sim",
    "✓",
    "✔",
}
_NO = {
    "",
    "n",
    "ne",
    "nie",
    "0",
    "no",
    "false",
    "nepravda",
    "nein",
    "falsch",
    "non",
    "faux",
    "nao",
    "-",
    "–",
}
_BLANKS = {"", "-", "–", "—", "--", "n/a", "N/A", "N/a"}
_DITTOS = {'"', "“", "〃", '-"-', '- " -', "-“-", "-„-", "-//-", "-||-", "-II-"} | {
    spelled
    for word in ("dtto", "dtto.", "dto.", "detto", "ditto", "idem")
    for spelled in (word, word.title(), word.upper())
}
# Not before a small bare number, since "kontejner 10" is in cubic metres.
_KIND_OF_BIN = re.compile(
    r"^(popelnice|nadoba|kontejner|kontajner|kuka|pytel|vrece|mgb|tonne|behalter|bin|bac|contentor)"
    r"(?=\d{3}|[5-9]\d|[\d.,]+(l|m3))"
)
_INVISIBLE = re.compile("[\x00-\x08\u200b\ufeff\ud800-\udfff]")
_UNITS = re.compile(r"^(kc|czk)|([,.][-–])?(kc|czk)?$|(ks|x|pcs|stk)\.?$")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?P<mark>[.,])\d{3}((?P=mark)\d{3})*")
_EXCEL_EPOCH = date(1899, 12, 30)
# Most cells repeat another. Types count, since the text "1.250" is not the number.
_read_once = lru_cache(maxsize=4096, typed=True)


def text_of(cell: Any) -> str:
    if type(cell) is str:
        return _tidied(cell)
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return "" if cell is None else _tidied(str(cell))


@lru_cache(maxsize=4096)
def _tidied(text: str) -> str:
    if not text.isascii() or not text.isprintable():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def is_blank(cell: Any) -> bool:
    return text_of(cell) in _BLANKS


def fill_in_dittos(rows: Sequence[list[Any]]) -> None:
    """In place. A ditto mark stands for the cell above it."""
    above: list[Any] = []
    for row in rows:
        for position, cell in enumerate(row):
            if type(cell) is str and cell.strip() in _DITTOS:
                row[position] = above[position] if position < len(above) else None
        above = row


@_read_once
def number_of(field: str, cell: Any) -> Decimal:
    text = _UNITS.sub("", re.sub(r"[\s'’]", "", fold(text_of(cell)))).replace("−", "-")
    if isinstance(cell, str) and (grouped := _GROUPED.match(text)):
        rest = text[grouped.end() :]
        if not rest and text.count(grouped["mark"]) == 1:
            raise Held(field, "ambiguousNumber", cell)
        # In 1.100E+03 the point is a decimal one.
        if not re.match(r"\d|e[-+\d]", rest):
            text = grouped[0].replace(grouped["mark"], "") + rest
    if not re.fullmatch(r"[-+]?\d{1,15}([.,]\d{1,20})?(e[-+]?0?\d)?", text):
        raise Held(field, "number", cell)
    return Decimal(text.replace(",", "."))


@_read_once
def litres_of(cell: Any) -> int:
    text = _KIND_OF_BIN.sub("", re.sub(r"\s", "", fold(text_of(cell))))
    if text.endswith("m3"):
        litres = number_of("containerLitres", text[:-2]) * 1000
    else:
        text = re.sub(r"(l|lt|litr\w*|liter\w*)\.?$", "", text)
        # No bin holds a fraction of a litre, so 1.100 is not ambiguous here.
        litres = number_of(
            "containerLitres", re.sub("[.,]", "", text) if _GROUPED.fullmatch(text) else text
        )
    if litres != int(litres) or not 1 <= litres <= 100_000:
        raise Held("containerLitres", "range", cell)
    return int(litres)


@_read_once
def date_of(field: str, cell: Any) -> date:
    if isinstance(cell, date):
        day = cell.date() if isinstance(cell, datetime) else cell
    else:
        try:
            day = _typed_date(field, text_of(cell))
        except ValueError as error:
            raise Held(field, "date", cell) from error
    if not EARLIEST_YEAR <= day.year <= LATEST_YEAR:
        raise Held(field, "range", cell)
    return day


def _typed_date(field: str, text: str) -> date:
    if re.fullmatch(r"\d{5}", text):
        return _EXCEL_EPOCH + timedelta(int(text))
    parts = re.fullmatch(r"(\d{1,4}) ?([./-]) ?(\d\d?) ?\2 ?(\d{1,4})\.?([ T]\d\d?:\d\d.*)?", text)
    if not parts:
        raise ValueError(text)
    first, second, third = int(parts[1]), int(parts[3]), int(parts[4])
    if len(parts[1]) == 4:
        return date(first, second, third)
    if parts[2] != "." and first != second and max(first, second) <= 12:
        raise Held(field, "ambiguousDate", text)
    day, month = (second, first) if parts[2] == "/" and second > 12 else (first, second)
    return date(third + 2000 if len(parts[4]) == 2 else third, month, day)


def is_tick(text: str) -> bool:
    """Whether it says yes or no."""
    return fold(text) in _YES or fold(text) in _NO


@_read_once
def is_yes(field: str, cell: Any) -> bool:
    text = fold(text_of(cell))
    if text not in _YES | _NO:
        raise Held(field, "yesNo", cell)
    return text in _YES


@_read_once
def code_of(cell: Any, lengths: tuple[int, ...]) -> str:
    """A code of digits, with the leading zero that a spreadsheet dropped."""
    text = text_of(cell).replace(" ", "")
    return f"0{text}" if text.isdecimal() and len(text) + 1 in lengths else text
