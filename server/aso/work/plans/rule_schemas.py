"""Rules and pauses are stored in the shape that the API gives them."""

from datetime import date
from typing import Any

from marshmallow import ValidationError, fields, post_load, validate, validates_schema

from aso.foundation.web.fields import Choice, Day, Many, Whole
from aso.foundation.web.schemas import Data, Schema
from aso.work.plans.recurrence import EVERY, LAST

_NEEDS = {
    "week": {"weekdays"},
    "evenWeek": {"weekdays"},
    "oddWeek": {"weekdays"},
    "nWeeks": {"weekdays", "interval", "anchor"},
    "month": {"weekdays", "ordinal"},
    "dates": {"dates"},
}


class DayText(Day):
    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        return super()._deserialize(value, attr, data, **kwargs).isoformat()

    def _serialize(self, value: Any, attr: Any, obj: Any, **kwargs: Any) -> Any:
        return value


def _month_day(text: str) -> None:
    try:
        if date.fromisoformat(f"2000-{text}").isoformat()[5:] == text:
            return
    except ValueError:
        pass
    raise ValidationError("monthDay")


class SeasonSchema(Schema):
    first = fields.String(data_key="from", attribute="from", required=True, validate=_month_day)
    to = fields.String(required=True, validate=_month_day)


class PauseSchema(Schema):
    first = DayText(data_key="from", attribute="from", required=True)
    to = DayText(required=True)

    @validates_schema
    def is_in_order(self, pause: Data, **_: Any) -> None:
        if pause["to"] < pause["from"]:
            raise ValidationError("beforeStart", "to")


class RuleSchema(Schema):
    every = Choice(EVERY, required=True)
    weekdays = Many(Whole(1, 7), least=1, most=7)
    interval = Whole(1, 104)
    anchor = DayText()
    ordinal = Whole(LAST, 4, validate=validate.NoneOf([0], error="choice"))
    day_of_month = Whole(1, 31, attribute="dayOfMonth")
    dates = Many(DayText(), least=1, most=1000)
    season = fields.Nested(SeasonSchema, allow_none=True)

    @validates_schema
    def has_the_fields_of_its_kind(self, rule: Data, **_: Any) -> None:
        needed = (
            {"dayOfMonth"}
            if rule["every"] == "month" and "dayOfMonth" in rule
            else _NEEDS[rule["every"]]
        )
        given = rule.keys() - {"every", "season"}
        errors = {
            name: ["required" if name in needed else "notForThisRule"]
            for name in sorted(needed ^ given)
        }
        if errors:
            raise ValidationError(errors)

    @post_load
    def tidy(self, rule: Data, **_: Any) -> Data:
        return {
            name: sorted(set(v)) if isinstance(v, list) else v
            for name, v in rule.items()
            if v is not None
        }
