"""Storing other rounds and other days from a date, for a move and for a design alike."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from aso.dispatch.week.changeover import Changeover, DayChange
from aso.dispatch.week.day_changes import change_days
from aso.dispatch.week.notices import Notice, mail_contacts
from aso.foundation.core.actor import Actor
from aso.foundation.core.days import DAY
from aso.work.plans.schedule import rule_dates
from aso.work.rounds.actions import RoundDraft, store_rounds
from aso.work.rounds.lineups import Lineup, merged_order
from aso.work.rounds.lookup import DatedRound, rounds_as_of

# By old round, the plans that it keeps for a while, each with the day on which it leaves.
_Stays = dict[int, dict[int, date]]


@dataclass(frozen=True, kw_only=True)
class Rearrangement:
    from_date: date
    # The rounds that change, as they will be once every plan has its new days.
    drafts: Sequence[RoundDraft]
    ended_round_ids: Collection[int] = field(default_factory=list)
    day_changes: Sequence[DayChange]
    # A design replaces what was scheduled for its rounds.
    drops_later_changes: bool = False


def store_rearrangement(
    actor: Actor,
    wanted: Rearrangement,
    changeovers: Sequence[Changeover],
    notices: Sequence[Notice],
) -> list[int]:
    """Gives the ids of the drafts. A large one goes on in steps."""
    round_ids = _store_rounds(actor, wanted, changeovers)
    # A customer's plans change together, or one who is mailed after a quiet spell would hear twice.
    owners = {each.before.id: each.before.customer_id for each in changeovers}
    changes = sorted(wanted.day_changes, key=lambda change: owners[change.plan_id])
    change_days(actor, changes, wanted.from_date)
    mail_contacts.later(actor, notices)
    return round_ids


def _store_rounds(
    actor: Actor, wanted: Rearrangement, changeovers: Sequence[Changeover]
) -> list[int]:
    """A plan that still has pickups on its old days stays in its old rounds for those."""
    waiting = {}
    for each in changeovers:
        if any(rule_dates(each.before, wanted.from_date, each.starts_on - DAY)):
            waiting[each.before.id] = each.starts_on
    old_rounds = {dated.id: dated for dated in rounds_as_of(wanted.from_date)}
    ending = [_emptied(old_rounds[id]) for id in wanted.ended_round_ids if id in old_rounds]
    stays = _stays([*wanted.drafts, *ending], old_rounds, waiting)

    drafts = []
    for draft in [*wanted.drafts, *(each for each in ending if each.id in stays)]:
        if draft.id in stays:
            draft = _with_staying(draft, old_rounds[draft.id], stays[draft.id])
        drafts.append(draft)
    ids = store_rounds(
        actor,
        drafts,
        wanted.from_date,
        ended_ids=set(wanted.ended_round_ids) - stays.keys(),
        drops_later_changes=wanted.drops_later_changes,
    )
    for day in sorted({day for staying in stays.values() for day in staying.values()}):
        _end_stays(actor, day, stays, wanted.ended_round_ids)
    return ids[: len(wanted.drafts)]


def _emptied(dated: DatedRound) -> RoundDraft:
    lineup = replace(dated.lineup, service_plan_ids=())
    return RoundDraft(id=dated.id, name=dated.name, lineup=lineup)


def _stays(
    drafts: Sequence[RoundDraft], old_rounds: Mapping[int, DatedRound], waiting: Mapping[int, date]
) -> _Stays:
    new_lineups: dict[int, list[Lineup]] = defaultdict(list)
    for draft in drafts:
        for plan_id in waiting.keys() & draft.lineup.service_plan_ids:
            new_lineups[plan_id].append(draft.lineup)

    stays: _Stays = defaultdict(dict)
    for draft in drafts:
        old = old_rounds.get(draft.id or 0)
        if old is None or not old.lineup.shares_days_with(draft.lineup):
            continue
        for plan_id in waiting.keys() & old.lineup.service_plan_ids:
            if not any(draft.lineup.shares_days_with(new) for new in new_lineups[plan_id]):
                stays[old.id][plan_id] = waiting[plan_id]
    return stays


def _with_staying(draft: RoundDraft, old: DatedRound, staying_ids: Collection[int]) -> RoundDraft:
    kept_ids = {*draft.lineup.service_plan_ids, *staying_ids}
    old_order = [id for id in old.lineup.service_plan_ids if id in kept_ids]
    order = merged_order(draft.lineup.service_plan_ids, old_order)
    return replace(draft, lineup=replace(draft.lineup, service_plan_ids=order))


def _end_stays(actor: Actor, day: date, stays: _Stays, ending_ids: Collection[int]) -> None:
    drafts = []
    ended_ids = []
    for dated in rounds_as_of(day):
        leaving_ids = {id for id, start in stays.get(dated.id, {}).items() if start == day}
        if not leaving_ids:
            continue
        lineup = dated.lineup.without(leaving_ids)
        if dated.id in ending_ids and not lineup.service_plan_ids:
            ended_ids.append(dated.id)
        else:
            drafts.append(RoundDraft(id=dated.id, name=dated.name, lineup=lineup))
    store_rounds(actor, drafts, day, ended_ids=ended_ids)
