"""How long a search goes on, and how far it has got."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

_MOST_CORES = 8


@dataclass(frozen=True, kw_only=True)
class Effort:
    """With `steps`, a search takes as long as they need, and repeats exactly on as many cores."""

    seconds: float = 10
    # On each core.
    steps: int | None = None
    seed: int = 0
    # By default, all of them.
    cores: int | None = None

    @property
    def core_count(self) -> int:
        return self.cores or min(os.cpu_count() or 1, _MOST_CORES)

    def part(self, share: float) -> "Effort":
        steps = self.steps and max(1, round(self.steps * share))
        return replace(self, seconds=self.seconds * share, steps=steps)


# It hears the share of the search that is done, and cancels the search by raising.
Listener = Callable[[float], None]


class Pace:
    def __init__(self, effort: Effort) -> None:
        self._deadline = time.perf_counter() + effort.seconds
        self._is_timed = effort.steps is None
        self._started = 0.0
        self.steps = effort.steps or 0

    def start(self, enough_steps: int, seconds_to_spare: float) -> None:
        """A timed search also ends after `enough_steps`."""
        self._started = time.perf_counter()
        self._deadline -= seconds_to_spare
        if self._is_timed:
            self.steps = enough_steps

    def share_done(self, steps_taken: int) -> float:
        share = steps_taken / self.steps if self.steps else 1.0
        if not self._is_timed:
            return share
        length = self._deadline - self._started
        return max(share, (time.perf_counter() - self._started) / length) if length > 0 else 1.0
