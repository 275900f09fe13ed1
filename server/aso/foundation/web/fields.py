"""The value types of the API. Their errors are keys, which the UI translates."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, datetime, time
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from marshmallow import ValidationError, fields, validate

from aso.foundation.core.money import MAX_PRICE, format_money
from aso.foundation.core.settings import settings

MAX_ID = 2**31 - 1
MAX_IDS = 20_000
EARLIEST_YEAR, LATEST_YEAR = 1990, 2100
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def _check_range(value: Any, lowest: Any, highest: Any) -> None:
    if value < lowest:
        raise ValidationError("negative" if lowest == 0 else "tooSmall")
    if value > highest:
        raise ValidationError("tooLarge")


class Verbatim(fields.String):
    """Text taken exactly as given."""

    def __init__(self, max_length: int = 200, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.max_length = max_length
        self.metadata = {"maxLength": max_length, **self.metadata}

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        text = super()._deserialize(value, attr, data, **kwargs)
        if len(text) > self.max_length:
            raise ValidationError("tooLong")
        if _UNSTORABLE.search(text):
            raise ValidationError("invalid")
        return text


class Text(Verbatim):
    """Trimmed text. Unless it is required, blank means null."""

    def __init__(self, max_length: int = 200, **kwargs: Any) -> None:
        kwargs.setdefault("allow_none", not kwargs.get("required"))
        super().__init__(max_length, **kwargs)

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        text = unicodedata.normalize(
            "NFC", super()._deserialize(value, attr, data, **kwargs)
        ).strip()
        if not text and not self.allow_none:
            raise ValidationError("required")
        return self.clean(text) if text else None

    def clean(self, text: str) -> str:
        return text


class Email(Text):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(128, **kwargs)

    def clean(self, text: str) -> str:
        return validate.Email(error="email")(text.lower())


class Choice(fields.String):
    """One of some words. Given an enum, it loads a member of it."""

    def __init__(self, choices: Iterable[str], **kwargs: Any) -> None:
        self._choices = {str(choice): choice for choice in choices}
        super().__init__(validate=validate.OneOf(list(self._choices), error="choice"), **kwargs)

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        text = super()._deserialize(value, attr, data, **kwargs)
        return self._choices.get(text, text)


class Whole(fields.Integer):
    def __init__(self, lowest: int = 0, highest: int = MAX_ID, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.lowest, self.highest = lowest, highest

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> int:
        if isinstance(value, float) and not value.is_integer():
            raise ValidationError("wholeNumber")
        number = super()._deserialize(value, attr, data, **kwargs)
        _check_range(number, self.lowest, self.highest)
        return number


class Reference(Whole):
    """The id of an active record that the caller can see, with the given values in its columns."""

    def __init__(self, table: str, where: dict[str, Any] | None = None, **kwargs: Any) -> None:
        kwargs.setdefault("allow_none", not kwargs.get("required"))
        super().__init__(**kwargs)
        self.table = table
        self.where = where or {}


class Many(fields.List[Any]):
    def __init__(
        self, item: fields.Field[Any], most: int = MAX_IDS, least: int = 0, **kwargs: Any
    ) -> None:
        super().__init__(item, **kwargs)
        self.most, self.least = most, least

    def deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        return super().deserialize(
            [] if value is None and not self.required else value, *args, **kwargs
        )

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> list[Any]:
        if isinstance(value, list) and not self.least <= len(value) <= self.most:
            raise ValidationError("tooMany" if value else "required")
        return super()._deserialize(value, attr, data, **kwargs)


def references(table: str, **kwargs: Any) -> Many:
    return Many(Reference(table, allow_none=False), **kwargs)


class Coordinate(fields.Float):
    def __init__(self, limit: int, **kwargs: Any) -> None:
        kwargs.setdefault("allow_none", not kwargs.get("required"))
        super().__init__(validate=validate.Range(-limit, limit, error="coordinate"), **kwargs)


class Amount(fields.Decimal):
    """A quantity or a weight: a JSON number, kept exact to three decimals."""

    def __init__(self, highest: Decimal | int, positive: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.highest, self.positive = highest, positive

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Decimal:
        number = super()._deserialize(value, attr, data, **kwargs)
        _check_range(number, 0, self.highest)
        number = number.quantize(Decimal("0.001"), ROUND_HALF_UP)
        if self.positive and not number:
            raise ValidationError("tooSmall")
        return number

    def _serialize(self, value: Any, attr: Any, obj: Any, **kwargs: Any) -> Any:
        return None if value is None else int(value) if value == int(value) else float(value)


class Money(fields.Decimal):
    most_decimals = 4
    highest = MAX_PRICE

    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("allow_none", not kwargs.get("required"))
        super().__init__(**kwargs)

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Decimal:
        amount = super()._deserialize(value, attr, data, **kwargs)
        _check_range(amount, 0, self.highest)
        if amount != round(amount, self.most_decimals):
            raise ValidationError("tooPrecise")
        return abs(round(amount, self.most_decimals))

    def _serialize(self, value: Any, attr: Any, obj: Any, **kwargs: Any) -> str | None:
        return None if value is None else format_money(value)


class Price(Money):
    """A service's, which may be for a kilogram: 1,234.56 a tonne is 1.23456."""

    most_decimals = 5


class AnyDay(fields.Date):
    """A date that only bounds a search."""

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> date:
        try:
            if re.fullmatch(r"\d{4}-\d\d-\d\d", value):
                return date.fromisoformat(value)
        except (TypeError, ValueError):
            pass
        raise ValidationError("date")


class Day(AnyDay):
    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> date:
        day = super()._deserialize(value, attr, data, **kwargs)
        if not EARLIEST_YEAR <= day.year <= LATEST_YEAR:
            raise ValidationError("dateRange")
        return day


class TimeOfDay(fields.String):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(allow_none=True, metadata={"example": "06:30"}, **kwargs)

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        match = isinstance(value, str) and re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])", value)
        if not match:
            raise ValidationError("time")
        return time(int(match[1]), int(match[2]))

    def _serialize(self, value: Any, attr: Any, obj: Any, **kwargs: Any) -> str | None:
        return None if value is None else f"{value:%H:%M}"


class Moment(fields.AwareDateTime):
    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> datetime:
        instant = super()._deserialize(value, attr, data, **kwargs)
        if not EARLIEST_YEAR <= instant.year <= LATEST_YEAR:
            raise ValidationError("dateRange")
        return instant

    def _serialize(self, value: datetime | None, attr: Any, obj: Any, **kwargs: Any) -> str | None:
        return (
            value.astimezone(settings().timezone).isoformat(timespec="seconds") if value else None
        )
