"""Weekdays and seasons by their names in the five languages."""

import re
from datetime import date
from typing import Any

from aso.foundation.core.days import month_end
from aso.foundation.core.text import fold
from aso.work.imports.cells import is_yes, text_of
from aso.work.imports.problems import Held

_DAY_NAMES = (
    "po pondeli mo mon monday montag lu lun lundi seg segunda 2a",
    "ut utery tu tue tues tuesday di dienstag ma mar mardi ter terca 3a",
    "st streda stredu we wed wednesday mi mittwoch me mer mercredi qua quarta 4a",
    "ct ctvrtek th thu thur thurs thursday do donnerstag je jeu jeudi qui quinta 5a",
    "pa patek fr fri friday freitag ve ven vendredi sex sexta 6a",
    "so sobota sobotu sa sat saturday samstag sam samedi sab sabado",
    "ne nedele nedeli su sun sunday sonntag dim dimanche dom domingo",
)
_DAYS = {name: number for number, names in enumerate(_DAY_NAMES, 1) for name in names.split()}
# "So" is Saturday in Czech and Sunday in German, and "Di" is Tuesday in German and Sunday in
# French.
_GERMAN, _FRENCH = {"mo", "mi", "do", "fr", "sa"}, {"lu", "ma", "me", "je", "ve"}
_JOINING = {"a", "and", "und", "et", "e", "feira", "v", "ve"} - _FRENCH
_RANGE = {"-", "az", "to", "bis", "au"}

_MONTH_NAMES = (
    "i leden ledna jan january januar janvier janeiro",
    "ii unor unora feb february februar fevrier fevereiro",
    "iii brezen brezna mar march marz mars marco",
    "iv duben dubna apr april avril abril",
    "v kveten kvetna may mai maio",
    "vi cerven cervna jun june juni juin junho",
    "vii cervenec cervence jul july juli juillet julho",
    "viii srpen srpna aug august aout agosto",
    "ix zari sep september septembre setembro",
    "x rijen rijna oct october oktober octobre outubro",
    "xi listopad listopadu nov november novembre novembro",
    "xii prosinec prosince dec december dezember decembre dezembro",
)
_MONTHS = {
    name: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in (str(number), *names.split())
}
_ALL_YEAR = {"celorocne", "cely rok", "all year", "ganzjahrig", "toute l'annee", "todo o ano"}


def weekday_of(word: str) -> int | None:
    return _DAYS.get(word) or (
        _DAYS.get(word[:-1]) if len(word) > 5 and word.endswith("s") else None
    )


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+|-", fold(text).replace("–", "-").replace("-feira", ""))


def weekdays_of_headers(header: list[str]) -> dict[int | None, str]:
    words = [fold(name).rstrip(".") for name in header]
    names = _by_language(words)
    return {
        names.get(word) or weekday_of(word): name for word, name in zip(words, header, strict=True)
    }


def _by_language(words: list[str], is_german: bool = False) -> dict[str, int]:
    names = {"so": 7} if is_german or _GERMAN & set(words) or "di" in words else {}
    return names | ({"di": 7} if _FRENCH & set(words) else {})


def weekdays_in(words: list[str], is_german: bool = False) -> list[int] | None:
    """None if any word is not a weekday."""
    names = _by_language(words, is_german)
    days: list[int] = []
    is_range = False
    for word in words:
        day = names.get(word) or weekday_of(word) or (int(word) if word in set("1234567") else None)
        if word in _RANGE and days:
            is_range = True
        elif day:
            days += (
                [(days[-1] + step) % 7 + 1 for step in range((day - days[-1]) % 7)]
                if is_range
                else [day]
            )
            is_range = False
        elif word not in _JOINING:
            return None
    return None if is_range else sorted(set(days))


def weekdays_of(cell: Any, is_german: bool = False) -> list[int]:
    """From one cell of names, or from seven of yes and no."""
    if (
        isinstance(cell, list)
        and len(cell) == 7
        and not all(len(text_of(c)) > 2 and weekday_of(fold(text_of(c))) for c in cell)
    ):
        return [day for day, answer in enumerate(cell, 1) if is_yes("weekdays", answer)]
    words = words_of(text_of(cell))
    days = [] if words == ["-"] else weekdays_in(words, is_german)
    if days is None:
        raise Held("weekdays", "weekday", cell)
    return days


def season_of(cell: Any) -> dict[str, str] | None:
    text = fold(text_of(cell))
    if text in _ALL_YEAR:
        return None
    # 01-04 and 4/1 may be day and month in either order.
    pairs = re.fullmatch(r"(\d\d?)[-/](\d\d?)\D+(\d\d?)[-/](\d\d?)", text)
    if pairs and max(map(int, pairs.groups())) <= 12:
        raise Held("season", "season", cell)
    try:
        if iso := re.fullmatch(r"(\d\d)-(\d\d)\D+(\d\d)-(\d\d)", text):
            first, last = date(2000, int(iso[1]), int(iso[2])), date(2000, int(iso[3]), int(iso[4]))
        else:
            start, end = re.split(r"[-–]| (?:az|do|to|bis|a|au) ", text.removeprefix("od "))
            first, last = _day_of_season(start, is_end=False), _day_of_season(end, is_end=True)
    except (ValueError, KeyError, OverflowError) as error:
        raise Held("season", "season", cell) from error
    return {"from": f"{first:%m-%d}", "to": f"{last:%m-%d}"}


def _day_of_season(text: str, is_end: bool) -> date:
    *day, month = [word.lstrip("0") for word in re.findall(r"\w+", text)]
    first = date(2000, _MONTHS[month], 1)
    if day:
        return first.replace(day=int("/".join(day)))
    return month_end(first) if is_end else first
