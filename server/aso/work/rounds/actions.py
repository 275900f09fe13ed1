"""Changing rounds from a date. Earlier days keep their drivers, trucks and order."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.core.problems import invalid
from aso.records.audit.trail import note_changed
from aso.work.rounds.lineups import (
    Lineup,
    Timeline,
    changed_from,
    differences,
    giving_way,
    periods_of,
    replaced_from,
    spliced,
)
from aso.work.rounds.models import Round, Weeks
from aso.work.rounds.storing import add_rounds, timelines_since, write_timelines


@dataclass(frozen=True, kw_only=True)
class RoundDraft:
    # None makes a new round.
    id: int | None = None
    name: str
    lineup: Lineup


def store_rounds(
    actor: Actor,
    drafts: Sequence[RoundDraft],
    from_date: date,
    *,
    ended_ids: Collection[int] = (),
    drops_later_changes: bool = False,
    takes_plans: bool = True,
) -> list[int]:
    """Gives the drafts' ids, in their order. Pickups then follow their rounds' drivers.

    A draft's plans leave any other round that has them on the same dates. Without `takes_plans`
    that is refused instead. The rounds of `ended_ids` last run on the day before `from_date`.
    """
    _require_each_plan_once([draft.lineup for draft in drafts])
    old = timelines_since(from_date)
    ids = _ids_of(drafts, from_date)

    new = dict(old)
    for id in ended_ids:
        new[id] = replaced_from(old.get(id, {}), from_date, None)
    change = replaced_from if drops_later_changes else changed_from
    for id, draft in zip(ids, drafts, strict=True):
        new[id] = change(old.get(id, {}), from_date, draft.lineup)

    settled = with_plans_taken(new, ids, from_date)
    if not takes_plans and any(any(differences(new[id], settled[id])) for id in new):
        raise invalid("servicePlanIds", "inAnotherRound")
    write_timelines(actor, from_date, old, settled)
    return ids


def substitute_plans(actor: Actor, substitutes: Mapping[int, Sequence[int]], day: date) -> None:
    """From that day, each plan's place in its rounds goes to the plans listed for it, if any."""
    if not substitutes:
        return

    def substituted(lineup: Lineup) -> Lineup:
        ids = (new for id in lineup.service_plan_ids for new in substitutes.get(id, [id]))
        return replace(lineup, service_plan_ids=tuple(ids))

    old = timelines_since(day)
    new = {}
    for id, timeline in old.items():
        changed = {start: each and substituted(each) for start, each in timeline.items()}
        new[id] = spliced(timeline, day, changed)
    write_timelines(actor, day, old, new)


def with_plans_taken(
    timelines: Mapping[int, Timeline], taker_ids: Sequence[int], from_date: date
) -> dict[int, Timeline]:
    """No other round keeps a plan that one of the takers has on the same date."""
    settled = dict(timelines)
    ids_by_plan = defaultdict(set)
    for id, timeline in timelines.items():
        for lineup in filter(None, timeline.values()):
            for plan_id in lineup.service_plan_ids:
                ids_by_plan[lineup.weekday, plan_id].add(id)

    for taker_id in taker_ids:
        for period in periods_of(settled[taker_id]):
            if period.last_day < from_date:
                continue
            claim = replace(period, first_day=max(period.first_day, from_date))
            rival_ids: set[int] = set()
            for plan_id in claim.lineup.service_plan_ids:
                rival_ids |= ids_by_plan[claim.lineup.weekday, plan_id]
            for id in rival_ids - {taker_id}:
                settled[id] = giving_way(settled[id], claim)
    return settled


def _require_each_plan_once(lineups: Sequence[Lineup]) -> None:
    taken: dict[tuple[int, Weeks], set[int]] = defaultdict(set)
    for lineup in lineups:
        plan_ids = set(lineup.service_plan_ids)
        if len(plan_ids) < len(lineup.service_plan_ids):
            raise invalid("servicePlanIds", "listedTwice")
        for weeks in filter(lineup.weeks.overlaps, (Weeks.EVEN, Weeks.ODD)):
            if plan_ids & taken[lineup.weekday, weeks]:
                raise invalid("servicePlanIds", "inAnotherRound")
            taken[lineup.weekday, weeks] |= plan_ids


def _ids_of(drafts: Sequence[RoundDraft], from_date: date) -> list[int]:
    """Adds the new rounds, and renames the others."""
    unstored = [(draft.name, draft.lineup) for draft in drafts if draft.id is None]
    new_ids = iter(add_rounds(unstored, from_date))
    ids = []
    for draft in drafts:
        if draft.id is not None:
            rename_round(db.session.get_one(Round, draft.id), draft.name)
        ids.append(draft.id or next(new_ids))
    return ids


def rename_round(record: Round, name: str) -> None:
    """A name has no date."""
    if name != record.name:
        note_changed("rounds", {record.id: {"name": (record.name, name)}})
        record.name = name
