"""Plans as plain values, for work on thousands at a time."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection
from decimal import Decimal
from functools import lru_cache
from typing import Any

import orjson
from sqlalchemy import Text, cast, select

from aso.foundation.core import dated
from aso.foundation.core.database import db
from aso.foundation.core.models import table
from aso.work.plans.billing import USUAL_BILLING, Billing
from aso.work.plans.models import PRICE_FIELDS, PlanValues, TermsValues

_JSON_COLUMNS = ("pauses", "suspensions", "weekday_drivers")


class PlainTerms(TermsValues):
    """A city's plans share a few dozen of these objects, so one is never changed."""

    def __init__(self, **values: Any) -> None:
        vars(self).update(values)


class PlanSnapshot(PlanValues):
    """It is never changed: `replacing` gives another."""

    terms: tuple[PlainTerms, ...] = ()

    def __init__(self, **values: Any) -> None:
        vars(self).update(values)

    def replacing(self, **values: Any) -> "PlanSnapshot":
        return PlanSnapshot(**vars(self) | values)


def plan_snapshots(ids: Collection[int]) -> dict[int, PlanSnapshot]:
    """In the order of their ids. They are read from the bare tables, whoever the caller is."""
    if not ids:
        return {}
    db.session.flush()
    terms = _terms_of(ids)
    plans = table("plans")
    # Read as text, since nearly all are empty and need no parsing.
    columns = [
        cast(column, Text).label(column.name) if column.name in _JSON_COLUMNS else column
        for column in plans.c
    ]
    rows = db.session.execute(select(*columns).where(plans.c.id.in_(ids)).order_by(plans.c.id))
    names = list(rows.keys())
    found = {}
    for row in rows:
        values = dict(zip(names, row, strict=True))
        for name in _JSON_COLUMNS:
            values[name] = _parsed(values[name])
        found[values["id"]] = PlanSnapshot(**values, terms=tuple(terms[values["id"]]))
    return found


def plan_snapshot(id: int) -> PlanSnapshot:
    return plan_snapshots([id])[id]


def plain_terms(day: dt.date, values: dated.Values) -> PlainTerms:
    rules = orjson.dumps(values["rules"]).decode()
    # What an earlier release kept for undoing an import lacks the newer prices.
    prices = [values.get(name) for name in PRICE_FIELDS]
    billing = values.get("billing", USUAL_BILLING)
    return _shared_terms(day, rules, values["quantity"], billing, *prices)


def _terms_of(plan_ids: Collection[int]) -> dict[int, list[PlainTerms]]:
    terms = table("plan_terms").c
    rows = select(
        terms.plan_id,
        terms.effective_from,
        cast(terms.rules, Text),
        terms.quantity,
        terms.billing,
        *(terms[name] for name in PRICE_FIELDS),
    ).where(terms.plan_id.in_(plan_ids))
    found = defaultdict(list)
    for plan_id, *values in db.session.execute(rows.order_by(terms.effective_from)):
        found[plan_id].append(_shared_terms(*values))
    return found


@lru_cache(maxsize=4096)
def _shared_terms(
    day: dt.date, rules: str, quantity: Decimal, billing: Billing, *prices: Decimal | None
) -> PlainTerms:
    named_prices = dict(zip(PRICE_FIELDS, prices, strict=True))
    return PlainTerms(
        effective_from=day, rules=_parsed(rules), quantity=quantity, billing=billing, **named_prices
    )


_parsed = lru_cache(maxsize=1024)(orjson.loads)
