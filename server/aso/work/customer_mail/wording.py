"""Pickups in words, short enough to read however many they are.

What the text leaves out is in a spreadsheet.
"""

import tempfile
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import lru_cache

from sqlalchemy import select

from aso.foundation.core.database import batches, db
from aso.foundation.core.money import KG_IN_TONNE
from aso.foundation.core.phrases import Language, Phrase
from aso.foundation.mail.actions import Attachment
from aso.foundation.web.spreadsheets import Cell, write_xlsx
from aso.records.places.models import Place
from aso.records.services.models import Service
from aso.work.calendar.phrases import job_in_words
from aso.work.customer_mail import phrases
from aso.work.pickups.models import SkipAction
from aso.work.usings.costs import OrderCost

_MOST_LINES = 20
_MOST_DAYS_ON_A_LINE = 20


@dataclass(frozen=True)
class Item:
    day: date
    place: str
    service: str
    quantity: Decimal
    remark: str | None = None
    skip_action: SkipAction | None = None


# Under each heading, items in the order of their days. Items may stand under no heading.
Sections = Mapping[Phrase | None, Sequence[Item]]


@dataclass(frozen=True)
class Letter:
    paragraphs: list[str]
    files: list[Attachment]


def names_of(model: type[Place] | type[Service], ids: Collection[int]) -> dict[int, str]:
    names: dict[int, str] = {}
    for batch in batches(list(ids)):
        rows = db.session.execute(select(model.id, model.name).where(model.id.in_(batch)))
        names.update({row.id: row.name for row in rows})
    return names


def write_letter(language: Language, sections: Sections) -> Letter:
    paragraphs = []
    is_whole = True
    for heading, items in sections.items():
        lines, names_all = _lines(language, items)
        if heading:
            lines.insert(0, language.say(heading))
        paragraphs.append("\n".join(lines))
        is_whole = is_whole and names_all
    if is_whole:
        return Letter(paragraphs, files=[])
    paragraphs.append(language.say(phrases.SEE_ATTACHMENT))
    return Letter(paragraphs, files=[_spreadsheet(language, sections)])


def line_of(language: Language, item: Item) -> str:
    line = f"- {language.day_with_weekday(item.day)}: {_what(language, item)}"
    return _with_remark(line, item.remark)


def cost_in_words(language: Language, cost: OrderCost) -> str:
    if not cost.is_plus_tonnes:
        return _price_in_words(language, cost)
    if cost.total == 0:
        return language.say(phrases.BY_TONNES)
    return f"{_price_in_words(language, cost)}, {language.say(phrases.PLUS_TONNES)}"


def _price_in_words(language: Language, cost: OrderCost) -> str:
    if cost.total == 0:
        return language.say(phrases.NO_CHARGE)
    if cost.total is not None:
        return language.say(phrases.COSTS, amount=language.money(cost.total))
    if cost.unit_price is None:
        words = language.say(phrases.UNPRICED)
    elif cost.is_by_ticket:
        per_tonne = language.money((cost.unit_price * KG_IN_TONNE).normalize())
        words = language.say(phrases.COSTS_PER_TONNE, amount=per_tonne)
    else:
        words = language.say(phrases.COSTS_PER_KILOGRAM, amount=language.money(cost.unit_price))
    if cost.express_surcharge:
        surcharge = language.money(cost.express_surcharge)
        words += ", " + language.say(phrases.PLUS_SURCHARGE, amount=surcharge)
    return words


@lru_cache(maxsize=4096)
def short_day(language: Language, day: date) -> str:
    return language.day(day)


@lru_cache(maxsize=4096)
def number(language: Language, quantity: Decimal) -> str:
    return language.number(quantity)


def _lines(language: Language, items: Sequence[Item]) -> tuple[list[str], bool]:
    """A line for each pickup, or else for each place and service, or else for each day.

    Also whether the lines name every pickup.
    """
    if len(items) <= _MOST_LINES:
        return [line_of(language, item) for item in items], True
    groups = _by_place_and_service(items)
    if len(groups) <= _MOST_LINES:
        lines = [_line_of_place(language, group) for group in groups]
        return lines, all(len(group) <= _MOST_DAYS_ON_A_LINE for group in groups)
    return _lines_of_days(language, items), False


def _line_of_place(language: Language, items: Sequence[Item]) -> str:
    remarks = {item.remark for item in items}
    shared_remark = items[0].remark if len(remarks) == 1 else None
    named = items[:_MOST_DAYS_ON_A_LINE]
    days = _days(language, named, with_remarks=len(remarks) > 1)
    if len(items) > len(named):
        days += " " + _and_later(language, items)
    return f"- {_with_remark(_what(language, items[0]), shared_remark)}: {days}"


def _lines_of_days(language: Language, items: Sequence[Item]) -> list[str]:
    places: dict[tuple[date, str | None], list[str]] = defaultdict(list)
    for item in items:
        places[item.day, item.remark].append(item.place)
    lines = []
    for (day, remark), names in list(places.items())[:_MOST_LINES]:
        count = language.say(phrases.PICKUP_COUNT, count=number(language, Decimal(len(names))))
        where = ", ".join(names) if len(names) <= 3 else count
        lines.append(_with_remark(f"- {language.day_with_weekday(day)}: {where}", remark))
    if len(places) > _MOST_LINES:
        lines.append(_and_later(language, items))
    return lines


def _and_later(language: Language, items: Sequence[Item]) -> str:
    count = number(language, Decimal(len(items)))
    return language.say(phrases.AND_LATER, count=count, day=short_day(language, items[-1].day))


def _spreadsheet(language: Language, sections: Sections) -> Attachment:
    rows: list[list[Cell]] = []
    for heading, items in sections.items():
        title = language.say(heading).rstrip(" :\N{NO-BREAK SPACE}") if heading else None
        for group in _by_place_and_service(items):
            first = group[0]
            days = _days(language, group, with_remarks=True)
            rows.append([first.place, _service(language, first), first.quantity, title, days])
    with tempfile.TemporaryFile() as file:
        write_xlsx(file, [language.say(column) for column in phrases.COLUMNS], rows)
        file.seek(0)
        name = f"{language.say(phrases.FILE_NAME)}.xlsx"
        return Attachment(
            name, "vnd.openxmlformats-officedocument.spreadsheetml.sheet", file.read()
        )


def _by_place_and_service(items: Iterable[Item]) -> list[list[Item]]:
    groups: dict[tuple[str, str, Decimal, str], list[Item]] = defaultdict(list)
    for item in items:
        groups[item.place, item.service, item.quantity, item.skip_action or ""].append(item)
    return [groups[key] for key in sorted(groups)]


def _days(language: Language, items: Sequence[Item], with_remarks: bool) -> str:
    return ", ".join(
        _with_remark(short_day(language, item.day), item.remark if with_remarks else None)
        for item in items
    )


def _service(language: Language, item: Item) -> str:
    if item.skip_action:
        return job_in_words(language, item.service, item.skip_action)
    return item.service


def _what(language: Language, item: Item) -> str:
    if item.skip_action:
        return f"{item.place}, {_service(language, item)}"
    return f"{item.place}, {number(language, item.quantity)}× {item.service}"


def _with_remark(text: str, remark: str | None) -> str:
    return f"{text} ({remark})" if remark else text
