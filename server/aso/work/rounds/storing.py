"""Reading and writing the timelines of rounds, with their history."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.orm.attributes import flag_modified

from aso.foundation.core.actor import Actor
from aso.foundation.core.bulk_rows import insert_rows
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.foundation.core.events import publish
from aso.foundation.core.models import set_fields, table
from aso.foundation.core.scope import unscoped
from aso.records.audit.trail import Changes, note_changed, note_created
from aso.work.rounds.events import RoundsChanged
from aso.work.rounds.lineups import (
    Lineup,
    Period,
    Timeline,
    differences,
    periods_of,
    plans_with_other_drivers,
    timeline_of,
)
from aso.work.rounds.lookup import Rounds
from aso.work.rounds.models import Round, RoundPeriod


def timelines_since(day: date) -> dict[int, Timeline]:
    """By round. They begin with the day before, whose period a change may cut short or prolong."""
    periods: dict[int, list[Period]] = defaultdict(list)
    for dated in Rounds.since(day - DAY).periods:
        periods[dated.id].append(dated)
    return {id: timeline_of(each) for id, each in periods.items()}


def add_rounds(named: Sequence[tuple[str, Lineup]], day: date) -> list[int]:
    """They run on no day until their timelines are written."""
    rounds = [
        Round(name=name, valid_from=day, latest_from=day, **_columns_of(lineup))
        for name, lineup in named
    ]
    db.session.add_all(rounds)
    db.session.flush()
    ids = [each.id for each in rounds]
    note_created("rounds", ids)
    return ids


@unscoped()
def write_timelines(
    actor: Actor, since: date, old: Mapping[int, Timeline], new: Mapping[int, Timeline]
) -> None:
    """`old` is what `timelines_since` gave for that day. Only what differs from it is written."""
    changed = {id: each for id, each in new.items() if any(differences(old.get(id, {}), each))}
    if not changed:
        return
    db.session.execute(
        delete(RoundPeriod).where(
            RoundPeriod.round_id.in_(changed), RoundPeriod.last_day >= since - DAY
        )
    )
    rows = []
    history = {}
    plan_ids: set[int] = set()
    for record in db.session.scalars(select(Round).where(Round.id.in_(changed))).all():
        before, after = old.get(record.id, {}), changed[record.id]
        periods = periods_of(after)
        rows += [_row_of(record.id, period) for period in periods]
        last_day_before = record.valid_to
        _repeat_latest(record, periods, since)
        history[record.id] = {
            **_first_change(before, after),
            "valid_to": (last_day_before, record.valid_to),
        }
        plan_ids |= plans_with_other_drivers(before, after)
    db.session.flush()
    insert_rows(table("round_periods"), rows)
    note_changed("rounds", history)
    publish(RoundsChanged(actor, sorted(plan_ids)))


def _repeat_latest(record: Round, periods: Sequence[Period], since: date) -> None:
    # Its version must rise also if only an earlier period has changed.
    flag_modified(record, "weekday")
    if not periods:
        record.valid_to = since - DAY
        return
    latest = periods[-1]
    set_fields(record, _columns_of(latest.lineup))
    record.latest_from = latest.first_day
    record.valid_from = min(record.valid_from, periods[0].first_day)
    record.valid_to = None if latest.last_day == date.max else latest.last_day


def _first_change(old: Timeline, new: Timeline) -> Changes:
    """Later periods only follow it. A round's start and end are noted by themselves."""
    day, before, after = next(differences(old, new))
    if before is None or after is None:
        return {}
    was = _columns_of(before)
    changes = {name: (was[name], value) for name, value in _columns_of(after).items()}
    return changes | {"effective_from": (None, day)}


def _row_of(round_id: int, period: Period) -> dict[str, Any]:
    days = {"first_day": period.first_day, "last_day": period.last_day}
    return {"round_id": round_id, **days, **_columns_of(period.lineup)}


def _columns_of(lineup: Lineup) -> dict[str, Any]:
    return vars(lineup) | {"service_plan_ids": list(lineup.service_plan_ids)}
