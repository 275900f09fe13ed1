"""Which items of a statement are stored already, perhaps from a file of another format.

Each stored item stands for one of the file's, so two equal payments on one day stay two.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any

from sqlalchemy import func, select

from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.foundation.core.models import table
from aso.money.payments.bank.accounts import may_be_same_account
from aso.money.payments.bank.models import BankItem
from aso.money.payments.bank.statement import Format, Item

# Between an item's two dates.
_MARGIN = 31 * DAY

# An item of the file, or a stored row, which has the same fields.
Key = Callable[[Any], Hashable]


def newest_item_id() -> int:
    return db.session.scalar(select(func.max(BankItem.id))) or 0


def find_repeats(
    items: Mapping[int, Item], format: Format, own_account: str, after_id: int
) -> dict[int, int]:
    """By an item's position, the id of the stored one that it repeats."""
    if not items:
        return {}
    days = [item.date for item in items.values()]
    rows = table("bank_items")
    query = select(rows).where(
        rows.c.id > after_id,
        rows.c.own_account == own_account,
        rows.c.date.between(min(days) - _MARGIN, max(days) + _MARGIN),
    )
    stored = db.session.execute(query.order_by(rows.c.id)).all()
    repeats: dict[int, int] = {}
    # The surest pairs first, so that a looser one takes nothing from them.
    for key in (_by_reference, _by_payer, _by_symbol):
        _pair(items, format, stored, key, repeats)
    # Only another format can have found a symbol where this one has none.
    _pair(items, format, [row for row in stored if row.format != format], _by_amount, repeats)
    return repeats


def _by_reference(item: Any) -> Hashable:
    return item.amount, item.variable_symbol, item.account, item.reference


def _by_payer(item: Any) -> Hashable:
    return item.amount, item.variable_symbol, item.account


def _by_symbol(item: Any) -> Hashable:
    return item.amount, item.variable_symbol


def _by_amount(item: Any) -> Hashable:
    return (item.amount,)


def _pair(
    items: Mapping[int, Item],
    format: Format,
    stored: Sequence[Any],
    key: Key,
    repeats: dict[int, int],
) -> None:
    taken = set(repeats.values())
    alike = defaultdict(list)
    for row in stored:
        if row.id not in taken:
            for day in {row.date, row.other_date}:
                alike[key(row), day].append(row)
    for position, item in items.items():
        if position in repeats:
            continue
        days = sorted({item.date, item.other_date})
        for row in (row for day in days for row in alike.get((key(item), day), ())):
            if row.id not in taken and _may_be_same(item, format, row):
                repeats[position] = row.id
                taken.add(row.id)
                break


def _may_be_same(item: Item, format: Format, row: Any) -> bool:
    if _differ(item.variable_symbol, row.variable_symbol):
        return False
    if row.format == format:
        has_other_days = (item.date, item.other_date) != (row.date, row.other_date)
        if has_other_days or _differ(item.reference, row.reference):
            return False
    return may_be_same_account(item.account, row.account)


def _differ(one: str | None, other: str | None) -> bool:
    return bool(one and other and one != other)
