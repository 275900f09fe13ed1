"""The step that stores an import's rounds, and the way back from it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.steps.kinds import own_change_key, stepped
from aso.records.fleet.lookup import active_fleet
from aso.work.imports.models import Trace
from aso.work.imports.round_rows import RoundRows
from aso.work.imports.traces import Touched, ids_of, leave_traces
from aso.work.rounds.actions import RoundDraft, store_rounds, with_plans_taken
from aso.work.rounds.lineups import Lineup, Period, Timeline, periods_of, spliced, timeline_of
from aso.work.rounds.lookup import rounds_as_of
from aso.work.rounds.storing import timelines_since, write_timelines

# In place of a table's name, for the traces by which a row of the file finds its plan.
ROWS = "rows"


def note_plans_of_rows(plan_ids: Mapping[int, int]) -> None:
    leave_traces(ROWS, [Touched(-row, id) for row, id in plan_ids.items()])


@stepped(size=25, queue="plans")
def write_rounds(actor: Actor, rounds: Sequence[RoundRows]) -> None:
    today = clock.today()
    members = [member for each in rounds for member in each.members]
    plan_ids = {member.row: member.plan_id for member in members if member.plan_id}
    made = ids_of(ROWS, [-member.row for member in members])
    plan_ids |= {-reference: id for reference, id in made.items()}
    stored = {dated.id: dated for dated in rounds_as_of(today)}
    fleet = active_fleet()

    drafts = []
    # The plans that this step gives a round, by weekday. They leave the step's other rounds.
    claimed: dict[tuple[int, int], RoundRows] = {
        (each.weekday, plan_ids[member.row]): each
        for each in rounds
        for member in each.members
        if member.is_news and member.row in plan_ids
    }
    for each in rounds:
        dated = stored.get(each.id or 0)
        lineup = dated.lineup if dated else Lineup(weekday=each.weekday)
        order = each.order_in(lineup.service_plan_ids, plan_ids)
        if each.driver_id:
            usual = fleet.vehicle_of(each.driver_id, lineup.vehicle_id)
            lineup = replace(
                lineup, driver_id=each.driver_id, vehicle_id=usual.id if usual else None
            )
        kept = tuple(id for id in order if claimed.get((each.weekday, id), each) is each)
        lineup = replace(lineup, service_plan_ids=kept)
        if dated:
            drafts.append(RoundDraft(id=dated.id, name=dated.name, lineup=lineup))
        elif kept:
            drafts.append(RoundDraft(name=each.name, lineup=lineup))

    before = timelines_since(today)
    store_rounds(actor, drafts, today)
    _trace(before, timelines_since(today))


def are_edited(traces: Sequence[Trace]) -> bool:
    """Whether one of these rounds differs, from today on, from what the import left."""
    now = timelines_since(clock.today())
    return any(
        _ahead(now.get(trace.record_id, {})) != _ahead(_timeline(trace, "after"))
        for trace in traces
    )


def restore_rounds(actor: Actor, traces: Sequence[Trace]) -> None:
    """From today. One that the import made ends."""
    today = clock.today()
    now = timelines_since(today)
    restored = dict(now)
    for trace in traces:
        id = trace.record_id
        restored[id] = spliced(now.get(id, {}), today, _timeline(trace, "before"))
    ids = [trace.record_id for trace in traces]
    write_timelines(actor, today, now, with_plans_taken(restored, ids, today))


def _trace(old: Mapping[int, Timeline], new: Mapping[int, Timeline]) -> None:
    """An earlier step of the import may have changed the same round."""
    of_import = select(Trace).filter_by(change_key=own_change_key(), table_name="rounds")
    earlier = {trace.record_id: trace for trace in db.session.scalars(of_import)}
    touched = []
    for id, timeline in new.items():
        if timeline == old.get(id):
            continue
        after = {"after": periods_of(timeline)}
        if id in earlier:
            earlier[id].before = earlier[id].before | after
        else:
            before = {"before": periods_of(old.get(id, {}))}
            touched.append(Touched(id if id in old else -id, id, before | after))
    leave_traces("rounds", touched)


def _timeline(trace: Trace, side: str) -> Timeline:
    return timeline_of([Period.from_json(each) for each in trace.before[side]])


def _ahead(timeline: Timeline) -> list[Period]:
    return periods_of(spliced({}, clock.today(), timeline))
