"""Making one day's choice of driver the rule for that weekday."""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import ColumnElement, and_, select

from aso.dispatch.board.kept_rounds import follow_kept_drivers
from aso.dispatch.board.recording import Recording
from aso.dispatch.board.weekday_drivers import set_weekday_drivers, weekday_drivers_of
from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.core.documents import from_json
from aso.foundation.core.events import gathering
from aso.foundation.steps.kinds import InSteps, stepped
from aso.foundation.web.schemas import Data
from aso.records.places.models import Place
from aso.work.pickups.changes import PickupEdit, change_pickups
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.pickups.snapshots import Snapshot, snapshots


class ExceptionReason(StrEnum):
    PINNED = "pinned"
    ABSENT = "absent"


@dataclass(frozen=True)
class DriverException:
    """A later pickup that does not get the kept driver."""

    pickup_id: int
    date: dt.date
    # Of its place.
    name: str
    reason: ExceptionReason


@dataclass(frozen=True)
class KeptDrivers:
    # Of the plans.
    ids: list[int]
    exceptions: list[DriverException]


@dataclass(frozen=True)
class _Choice:
    driver_id: int
    # The date that the plan's rules gave the chosen pickup. Only later ones follow it.
    rule_date: dt.date


# By plan, and then by the weekday's number.
_Choices = Mapping[int, Mapping[int, _Choice]]


def keep_drivers(
    actor: Actor, pickup_ids: Sequence[int], undo_key: str | None
) -> KeptDrivers | InSteps:
    """Writes each pickup's driver onto its plan, for that weekday, and into their round.

    Later pickups follow, also those that were assigned by hand. Those that cannot are the
    exceptions.
    """
    by_plan: dict[int | None, list[int]] = defaultdict(list)
    # By driver, so that a large change's steps see a round's stops together.
    for pickup in sorted(
        snapshots(Pickup.id.in_(pickup_ids)), key=lambda each: each.driver_id or 0
    ):
        by_plan[pickup.service_plan_id].append(pickup.id)
    return keep_drivers_of_plans.answer(actor, list(by_plan.values()), undo_key)


def kept_in_steps(answer: Data) -> KeptDrivers:
    exceptions = from_json(list[DriverException], answer["exceptions"])
    exceptions.sort(key=lambda each: (each.date, each.pickup_id))
    return KeptDrivers(ids=sorted(answer["ids"]), exceptions=exceptions)


@stepped(size=100, queue="plans")
def keep_drivers_of_plans(
    actor: Actor, pickup_ids_by_plan: Sequence[list[int]], undo_key: str | None
) -> KeptDrivers:
    pickup_ids = [id for of_plan in pickup_ids_by_plan for id in of_plan]
    choices = _choices_in(snapshots(Pickup.id.in_(pickup_ids)))
    plan_ids = sorted(choices)
    is_ahead = and_(
        Pickup.service_plan_id.in_(plan_ids),
        Pickup.date >= clock.today(),
        is_among(PickupState.PLANNED),
    )
    recording = Recording(actor, pickups=is_ahead, plan_ids=plan_ids, with_rounds=True)
    # Plans are reconciled once, when their rounds and their own drivers agree again.
    with gathering():
        _change_later_pickups(actor, is_ahead, choices)
        _change_plans(actor, choices)
        follow_kept_drivers(actor, pickup_ids)
    exceptions = _exceptions(is_ahead, choices)
    recording.finish(undo_key)
    return KeptDrivers(ids=plan_ids, exceptions=exceptions)


def _choices_in(pickups: Sequence[Snapshot]) -> _Choices:
    choices: dict[int, dict[int, _Choice]] = defaultdict(dict)
    for pickup in pickups:
        if pickup.service_plan_id and pickup.rule_date and pickup.driver_id:
            choice = _Choice(driver_id=pickup.driver_id, rule_date=pickup.rule_date)
            choices[pickup.service_plan_id][pickup.rule_date.isoweekday()] = choice
    return dict(choices)


def _kept_driver(pickup: Snapshot, choices: _Choices) -> int | None:
    """Whom it should have, if it comes after a chosen pickup of its plan and weekday."""
    if pickup.service_plan_id is None or pickup.rule_date is None:
        return None
    choice = choices[pickup.service_plan_id].get(pickup.rule_date.isoweekday())
    if choice and pickup.rule_date > choice.rule_date:
        return choice.driver_id
    return None


def _change_later_pickups(actor: Actor, is_ahead: ColumnElement[bool], choices: _Choices) -> None:
    edits = []
    for pickup in snapshots(is_ahead):
        driver_id = _kept_driver(pickup, choices)
        if driver_id:
            edits.append((pickup, _following(pickup, driver_id)))
    change_pickups(actor, edits)


def _following(pickup: Snapshot, driver_id: int) -> PickupEdit:
    if pickup.is_pinned and pickup.driver_id:
        # A pin is a decision about that very day, so it holds.
        return PickupEdit(is_assigned=True, chosen_driver_id=pickup.driver_id)
    return PickupEdit(is_assigned=False, chosen_driver_id=None, driver_id=driver_id)


def _change_plans(actor: Actor, choices: _Choices) -> None:
    by_plan = {}
    for plan_id, drivers in weekday_drivers_of(list(choices)).items():
        chosen = {str(weekday): choice.driver_id for weekday, choice in choices[plan_id].items()}
        by_plan[plan_id] = drivers | chosen
    set_weekday_drivers(actor, by_plan)


def _exceptions(is_ahead: ColumnElement[bool], choices: _Choices) -> list[DriverException]:
    pickups = []
    for pickup in snapshots(is_ahead, ~Pickup.is_withdrawn):
        driver_id = _kept_driver(pickup, choices)
        if driver_id and driver_id != pickup.driver_id:
            pickups.append(pickup)
    if not pickups:
        return []

    places = (
        select(Pickup.id, Place.name)
        .join(Pickup.pickup_place)
        .where(Pickup.id.in_([pickup.id for pickup in pickups]))
    )
    place_names = dict(db.session.execute(places).all())
    pickups.sort(key=lambda pickup: (pickup.date, pickup.id))
    return [
        DriverException(
            pickup_id=pickup.id,
            date=pickup.date,
            name=place_names[pickup.id],
            reason=ExceptionReason.PINNED if pickup.driver_id else ExceptionReason.ABSENT,
        )
        for pickup in pickups
    ]
