"""The months of a fee that is billed by periods, joined to be printed as one line."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal

from aso.foundation.core.days import DAY, month_end
from aso.money.invoices.contents import Item, net_of


def with_months_joined(items: Iterable[Item]) -> list[Item]:
    others = []
    periods: dict[object, list[Item]] = defaultdict(list)
    for item in items:
        if item.billing is None:
            others.append(item)
            continue
        same_on_one_line = (
            item.plan_id,
            item.kind,
            item.billing,
            item.billing.period_around(_month_of(item)),
            item.description,
            item.vat_rate,
            item.is_difference,
            item.amount < 0,
        )
        periods[same_on_one_line].append(item)

    joined = []
    for months in periods.values():
        months.sort(key=_month_of)
        if months[0].is_difference:
            joined += [_joined_differences(run) for run in _unbroken_runs(months)]
        else:
            joined.append(_joined_fees(months))
    return [*joined, *others]


def _joined_fees(months: Sequence[Item]) -> Item:
    first = months[0]
    # A village's line counts its inhabitants, unless their number changes.
    is_steady = all(month.quantity == first.quantity for month in months)
    return replace(
        _summed(months, first.quantity if is_steady else _one(first)),
        covered_to=months[-1].covered_to,
        covered_days=sum(month.covered_days or 0 for month in months),
    )


def _joined_differences(months: Sequence[Item]) -> Item:
    """It covers the whole months whose fee has changed."""
    first = _month_of(months[0])
    last = month_end(_month_of(months[-1]))
    return replace(
        _summed(months, _one(months[0])),
        covered_from=first,
        covered_to=last,
        covered_days=(last - first).days + 1,
    )


def _summed(months: Sequence[Item], quantity: Decimal) -> Item:
    net = net_of(months)
    return replace(months[0], quantity=quantity, unit_price=round(net / quantity, 4), amount=net)


def _one(item: Item) -> Decimal:
    """On a credit note the quantity has the sign."""
    return Decimal(-1 if item.amount < 0 else 1)


def _unbroken_runs(months: Sequence[Item]) -> list[list[Item]]:
    runs: list[list[Item]] = []
    for item in months:
        if runs and _month_of(item) <= month_end(_month_of(runs[-1][-1])) + DAY:
            runs[-1].append(item)
        else:
            runs.append([item])
    return runs


def _month_of(item: Item) -> date:
    return item.month or item.date
