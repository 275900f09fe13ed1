"""What an order costs. Charges know, and answer through a port."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from aso.foundation.core.ports import Port
from aso.foundation.web.exporting import Wording, money_cell
from aso.foundation.web.spreadsheets import Cell
from aso.work.usings.models import Using


@dataclass(frozen=True)
class OrderCost:
    # The order's.
    id: int
    unit_price: Decimal | None
    price_source: str | None
    express_surcharge: Decimal
    # None while the price or the weight is missing.
    total: Decimal | None
    is_charged: bool
    # Its price is for a kilogram, and is said by the tonne.
    is_by_ticket: bool = False
    # A contract's tonnes or a fee per tonne will come on top of the total.
    is_plus_tonnes: bool = False


# By the ids of orders. One that was cancelled or failed, and has no charge, is left out.
costs_of_orders = Port[[Sequence[int]], dict[int, OrderCost]]()


def exported_costs(orders: Sequence[Using], _: Wording) -> list[Cell]:
    costs = costs_of_orders([order.id for order in orders if not order.is_cancelled])
    whole = {id: cost.total for id, cost in costs.items() if not cost.is_plus_tonnes}
    return [money_cell(whole[order.id]) if order.id in whole else None for order in orders]
