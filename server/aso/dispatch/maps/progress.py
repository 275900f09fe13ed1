"""How far a build is."""

import time
from collections.abc import Callable
from enum import StrEnum


class Stage(StrEnum):
    WAITING = "waiting"
    INSTALLING = "installing"
    DOWNLOADING = "downloading"
    CROPPING = "cropping"
    BUILDING = "building"
    ADDRESSES = "addresses"
    LOCATING = "locating"


# Where each stage starts and ends on the whole bar.
_SPANS = {
    Stage.WAITING: (0, 0),
    Stage.INSTALLING: (0, 0.02),
    Stage.DOWNLOADING: (0.02, 0.25),
    Stage.CROPPING: (0.25, 0.6),
    Stage.BUILDING: (0.6, 0.8),
    Stage.ADDRESSES: (0.8, 0.92),
    Stage.LOCATING: (0.92, 1),
}
_EVERY_SECONDS = 0.5


class Progress:
    """`show` gets the stage and the share of the whole, and stops the build by raising.

    `commit` is called inside the transaction that stores the map.
    """

    def __init__(
        self, show: Callable[[Stage, float], None], commit: Callable[[], None] = lambda: None
    ) -> None:
        self._show = show
        self.commit = commit
        self._stage: Stage | None = None
        self._shown_at = 0.0

    def at(self, stage: Stage, share: float = 0) -> None:
        if stage == self._stage and time.monotonic() < self._shown_at + _EVERY_SECONDS:
            return
        self._stage = stage
        self._shown_at = time.monotonic()
        start, end = _SPANS[stage]
        self._show(stage, start + share * (end - start))
