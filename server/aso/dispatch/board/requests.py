"""What the board's calls are given, where the action has no dataclass of its own for it."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from aso.dispatch.board.actions import Move, Pin


@dataclass(frozen=True)
class BoardRequest:
    date: dt.date
    since: str


@dataclass(frozen=True)
class MoveRequest:
    moves: Sequence[Move]
    undo_key: str | None


@dataclass(frozen=True)
class PinRequest:
    pins: Sequence[Pin]
    is_pinned: bool
    undo_key: str | None


@dataclass(frozen=True)
class UndoRequest:
    undo_key: str


@dataclass(frozen=True)
class KeepDriversRequest:
    pickup_ids: Sequence[int]
    undo_key: str | None


@dataclass(frozen=True)
class RetryCheckRequest:
    pickup_ids: Sequence[int]


@dataclass(frozen=True, kw_only=True)
class LoadCheckRequest:
    driver_id: int
    # The pickups are given by one of these two.
    pickup_ids: Sequence[int] = ()
    filter: Mapping[str, object] | None = None
    date: dt.date | None


@dataclass(frozen=True)
class SuggestionRequest:
    pickup_id: int
