"""Giving what a driver has left of a day to others."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from aso.dispatch.board.actions import Move, check_moves, make_moves
from aso.dispatch.board.recording import Recording
from aso.dispatch.board.splitting import split_among
from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.queries import DriverDay
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import start_writing
from aso.foundation.core.problems import invalid
from aso.records.fleet.actions import NewAbsence, record_absence
from aso.records.fleet.queries import absent_on
from aso.work.pickups.actions import Assigned
from aso.work.pickups.models import Pickup


@dataclass(frozen=True, kw_only=True)
class HandOver:
    date: dt.date
    driver_id: int
    to_driver_ids: Sequence[int]
    # Whether to record the driver's absence for that day too.
    is_absent: bool
    undo_key: str | None


def hand_over(actor: Actor, asked: HandOver) -> Assigned:
    """What the driver has finished stays theirs."""
    driver_id = asked.driver_id
    day = asked.date
    taker_ids = list(dict.fromkeys(asked.to_driver_ids))
    if driver_id in taker_ids or absent_on(day).intersection(taker_ids):
        raise invalid("toDriverIds", "absent")

    pickups = Crew.of(driver_id, day).open_pickups
    pickup_ids = [pickup.id for pickup in pickups]
    moves = [
        Move(pickup_ids=share, from_driver_id=driver_id, driver_id=taker_id)
        for taker_id, share in _shares(pickups, taker_ids, day).items()
    ]

    start_writing()
    days = check_moves(moves) | {DriverDay(driver_id, day)}
    # All of the pickups, since an absence also takes away those that no taker got.
    recording = Recording(actor, pickups=Pickup.id.in_(pickup_ids), days=days)
    outcome = make_moves(actor, moves)
    absence = None
    if asked.is_absent and driver_id not in absent_on(day):
        absence = record_absence(actor, NewAbsence(driver_id=driver_id, from_date=day, to_date=day))
    recording.finish(asked.undo_key, absence)
    return outcome


def _shares(
    pickups: Sequence[Pickup], taker_ids: Sequence[int], day: dt.date
) -> dict[int, list[int]]:
    if len(taker_ids) == 1:
        # A single taker may be getting the vehicle too, so what theirs can carry does not matter.
        return {taker_ids[0]: [pickup.id for pickup in pickups]}
    return split_among(pickups, taker_ids, day)
