from decimal import ROUND_HALF_UP, Decimal

HALER = Decimal("0.01")
KG_IN_TONNE = 1000
MAX_PRICE = Decimal(10_000_000)
MAX_QUANTITY = Decimal(10_000)
MAX_WEIGHT_KG = Decimal(100_000)


def round_money(amount: Decimal) -> Decimal:
    return amount.quantize(HALER, ROUND_HALF_UP)


def format_money(amount: Decimal) -> str:
    """Two decimals, or more for a unit price that has them, such as 1.255 a kilogram."""
    rounded = round_money(amount)
    return f"{rounded if rounded == amount else amount.normalize():f}"
