"""A plan has one fee at a time, for a month, a quarter or a year.

To a timeline its three fields are therefore one value, which a change replaces as a whole.
"""

from collections.abc import Collection
from datetime import date

from aso.foundation.core import clock, dated
from aso.foundation.core.problems import invalid
from aso.foundation.web.schemas import camel_case
from aso.work.plans.models import FEE_FIELDS


def require_one_fee(values: dated.Values) -> None:
    names = [name for name in FEE_FIELDS if values.get(name) is not None]
    if len(names) > 1:
        raise invalid(camel_case(names[-1]), "oneFee")


def folded(timeline: dated.Timeline) -> dated.Timeline:
    return {day: _folded(values) for day, values in timeline.items()}


def unfolded(timeline: dated.Timeline) -> dated.Timeline:
    found = {}
    for day, values in timeline.items():
        others = {name: value for name, value in values.items() if name != "fee"}
        found[day] = others | dict.fromkeys(FEE_FIELDS) | values["fee"]
    return found


def folded_change(values: dated.Values, timeline: dated.Timeline, start: date) -> dated.Values:
    """For a change from `start` to a timeline that is folded already."""
    require_one_fee(values)
    change = _folded(values)
    if not change["fee"] and not _clears_fee(values.keys() & FEE_FIELDS, timeline, start):
        del change["fee"]
    return change


def _clears_fee(emptied: Collection[str], timeline: dated.Timeline, start: date) -> bool:
    """A program that knows only `monthlyFee` sends it as null, and must not end a yearly fee."""
    in_force = set(dated.values_on(timeline, start)["fee"])
    for day, values in timeline.items():
        if start < day <= clock.today():
            in_force.update(values["fee"])
    return not in_force.isdisjoint(emptied) if in_force else bool(emptied)


def _folded(values: dated.Values) -> dated.Values:
    fee = {name: values[name] for name in FEE_FIELDS if values.get(name) is not None}
    others = {name: value for name, value in values.items() if name not in FEE_FIELDS}
    return others | {"fee": fee}
