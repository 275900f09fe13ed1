from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from sqlalchemy import func

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.problems import conflict, invalid
from aso.foundation.web.listing import Condition, flag
from aso.foundation.web.resource import Resource
from aso.foundation.web.schemas import Data
from aso.records.fleet.models import Vehicle
from aso.work.rounds.actions import RoundDraft, rename_round, store_rounds
from aso.work.rounds.lineups import Lineup, lineup_on, periods_of
from aso.work.rounds.models import Round
from aso.work.rounds.schemas import RoundSchema
from aso.work.rounds.storing import timelines_since


def _is_ended() -> Condition:
    return func.coalesce(Round.valid_to, date.max) < clock.today()


class RoundApi(Resource[Round]):
    """`DELETE` ends a round from today, and its plans go back to their own drivers."""

    resource_name = "rounds"
    model = Round
    schema = RoundSchema
    default_sort = ("weekday", "ASC")
    searched_relations = ("driver", "vehicle")
    filters = {"isEnded": flag(_is_ended)}
    records_in_a_step = 5

    def default_conditions(self, asked: dict[str, Any]) -> Sequence[Condition]:
        return [] if "id" in asked or "isEnded" in asked else [~_is_ended()]

    def add(self, values: Data) -> Round:
        lineup = Lineup(**_lineup_fields(values))
        if lineup.vehicle_id and not lineup.driver_id:
            usual = db.session.get_one(Vehicle, lineup.vehicle_id).driver_id
            lineup = replace(lineup, driver_id=usual)
        draft = RoundDraft(name=values["name"], lineup=lineup)
        from_date = _start_of(values, default=clock.today())
        [id] = store_rounds(
            self.actor, [draft], from_date, takes_plans=values.get("takes_plans", False)
        )
        return db.session.get_one(Round, id)

    def change(self, record: Round, values: Data) -> None:
        rename_round(record, values.get("name", record.name))
        given = _lineup_fields(values)
        if not given:
            return
        from_date = _start_of(values, default=max(clock.today(), record.latest_from))
        timeline = timelines_since(from_date).get(record.id, {})
        remaining = [each for each in periods_of(timeline) if each.last_day >= from_date]
        if not remaining:
            raise conflict("ROUND_ENDED", "This round has ended by then. Make a new one.")
        # A date before the round's first day brings that day forward.
        lineup = lineup_on(timeline, from_date) or remaining[0].lineup
        draft = RoundDraft(id=record.id, name=record.name, lineup=replace(lineup, **given))
        store_rounds(self.actor, [draft], from_date, takes_plans=values.get("takes_plans", False))

    def remove(self, record: Round) -> None:
        store_rounds(self.actor, [], clock.today(), ended_ids=[record.id])


def _lineup_fields(values: Data) -> Data:
    given = {
        name: values[name] for name in values.keys() - {"name", "effective_from", "takes_plans"}
    }
    if "service_plan_ids" in given:
        given["service_plan_ids"] = tuple(given["service_plan_ids"])
    return given


def _start_of(values: Data, default: date) -> date:
    day: date = values.get("effective_from") or default
    if day < clock.today():
        raise invalid("effectiveFrom", "inThePast")
    return day
