from collections.abc import Sequence
from decimal import Decimal
from math import lcm


def apportion(total: Decimal, weights: Sequence[Decimal], step: Decimal) -> list[Decimal]:
    """Parts in whole steps that add up to `total` exactly, by largest remainder.

    Without any weight they are alike.
    """
    if total < 0:
        return [-part for part in apportion(-total, weights, step)]
    ratios = _whole_numbers(weights) if any(weights) else [1] * len(weights)
    steps = int(total / step)
    whole = sum(ratios)
    parts = [steps * ratio // whole for ratio in ratios]
    remainders = [steps * ratio % whole for ratio in ratios]
    largest_first = sorted(range(len(parts)), key=remainders.__getitem__, reverse=True)
    for index in largest_first[: steps - sum(parts)]:
        parts[index] += 1
    return [part * step for part in parts]


def _whole_numbers(weights: Sequence[Decimal]) -> list[int]:
    """In the same proportions. They are as exact as fractions, and many times quicker."""
    fractions = [weight.as_integer_ratio() for weight in weights]
    common = lcm(*(denominator for _, denominator in fractions))
    return [numerator * common // denominator for numerator, denominator in fractions]
