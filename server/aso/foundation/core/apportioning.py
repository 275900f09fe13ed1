from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction


def apportion(total: Decimal, weights: Sequence[Decimal], step: Decimal) -> list[Decimal]:
    """Parts in whole steps that add up to `total` exactly, by largest remainder.

    Without any weight they are alike.
    """
    ratios = (
        [Fraction(weight) for weight in weights] if any(weights) else [Fraction(1)] * len(weights)
    )
    steps, whole = int(total / step), sum(ratios)
    exact = [steps * ratio / whole for ratio in ratios]
    parts = [int(part) for part in exact]
    for index in sorted(range(len(parts)), key=lambda n: parts[n] - exact[n])[: steps - sum(parts)]:
        parts[index] += 1
    return [part * step for part in parts]
