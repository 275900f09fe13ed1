"""Conditions for lists of plans."""

import orjson
from sqlalchemy import ColumnElement, Text, cast, exists, select

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.models import table
from aso.foundation.core.text import fold
from aso.records.places.models import Place
from aso.work.plans.models import Plan


def falls_on_weekday(weekday: int) -> ColumnElement[bool]:
    """By the rules that are in force today."""
    terms = table("plan_terms")
    other = terms.alias()
    rules = cast(terms.c.rules, Text)
    # A city has a few hundred different rules, and the two databases search JSON differently.
    matching = []
    for text in db.session.scalars(select(rules).distinct()):
        if any(weekday in rule.get("weekdays", ()) for rule in orjson.loads(text)):
            matching.append(text)

    today = clock.today()
    of_same_plan = other.c.plan_id == terms.c.plan_id
    is_replaced = exists().where(
        of_same_plan,
        other.c.effective_from > terms.c.effective_from,
        other.c.effective_from <= today,
    )
    is_first = ~exists().where(of_same_plan, other.c.effective_from < terms.c.effective_from)
    has_begun = (terms.c.effective_from <= today) | is_first
    return Plan.id.in_(select(terms.c.plan_id).where(rules.in_(matching), has_begun, ~is_replaced))


def is_in_town(words: str) -> ColumnElement[bool]:
    """A town's name, or else a part of several, ignoring case and accents."""
    wanted = fold(words).strip()
    towns = [town for town in db.session.scalars(select(Place.city).distinct()) if town]
    named = [town for town in towns if fold(town) == wanted]
    found = named or [town for town in towns if wanted in fold(town)]
    return Plan.pickup_place_id.in_(select(Place.id).where(Place.city.in_(found)))
