"""Rules and pauses are stored in the shape that the API gives them."""

from datetime import date
from typing import Any

from marshmallow import ValidationError, fields, post_load, validate, validates_schema

from aso.foundation.web.fields import Choice, Day, Many, Whole
from aso.foundation.web.schemas import Schema
from aso.work.plans.models import Span
from aso.work.plans.recurrence import LAST, Every, RuleJson

_NEEDS = {
    Every.WEEK: {"weekdays"},
    Every.EVEN_WEEK: {"weekdays"},
    Every.ODD_WEEK: {"weekdays"},
    Every.N_WEEKS: {"weekdays", "interval", "anchor"},
    Every.MONTH: {"weekdays", "ordinal"},
    Every.DATES: {"dates"},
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
    def is_in_order(self, pause: Span, **_: Any) -> None:
        if pause["to"] < pause["from"]:
            raise ValidationError("beforeStart", "to")


class RuleSchema(Schema):
    every = Choice(Every, required=True)
    weekdays = Many(Whole(1, 7), least=1, most=7)
    interval = Whole(1, 104)
    anchor = DayText()
    ordinal = Whole(LAST, 4, validate=validate.NoneOf([0], error="choice"))
    day_of_month = Whole(1, 31, attribute="dayOfMonth")
    dates = Many(DayText(), least=1, most=1000)
    season = fields.Nested(SeasonSchema, allow_none=True)

    @validates_schema
    def has_the_fields_of_its_kind(self, rule: RuleJson, **_: Any) -> None:
        needed = _NEEDS[rule["every"]]
        if rule["every"] == Every.MONTH and "dayOfMonth" in rule:
            needed = {"dayOfMonth"}
        given = rule.keys() - {"every", "season"}
        errors = {}
        for name in sorted(needed ^ given):
            errors[name] = ["required" if name in needed else "notForThisRule"]
        if errors:
            raise ValidationError(errors)

    @post_load
    def tidy(self, rule: RuleJson, **_: Any) -> RuleJson:
        """Rules that mean the same are then equal, so sending one again changes no terms."""
        tidied = {name: value for name, value in rule.items() if value is not None}
        for name in ("weekdays", "dates"):
            if name in tidied:
                tidied[name] = sorted(set(tidied[name]))
        return tidied
