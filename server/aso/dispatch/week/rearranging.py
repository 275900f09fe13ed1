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
from aso.work.rounds.lookup import DatedRound, Rounds, rounds_as_of
from aso.work.rounds.models import Weeks


@dataclass(frozen=True, kw_only=True)
class Rearrangement:
    from_date: date
    # The rounds that change, as they will be once every plan has its new days.
    drafts: Sequence[RoundDraft]
    ended_round_ids: Collection[int] = field(default_factory=list)
    day_changes: Sequence[DayChange]
    # A design replaces what was scheduled for its rounds.
    drops_later_changes: bool = False


@dataclass
class _Keeper:
    """A round to be stored, and the plans that it keeps for a while."""

    draft: RoundDraft
    # What it was.
    old: DatedRound | None
    # Once they have all left.
    ends: bool = False
    # By plan, the day on which it leaves.
    staying: dict[int, date] = field(default_factory=dict)

    def may_keep(self, day: date, others: Sequence[Lineup]) -> bool:
        """`others` are the plan's other rounds. It is in no two on one date."""
        lineup = self.draft.lineup
        return lineup.falls_on(day) and not any(map(lineup.shares_days_with, others))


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
    old_rounds = {dated.id: dated for dated in rounds_as_of(wanted.from_date)}
    keepers = _keepers(wanted, old_rounds, changeovers)
    stored = [each for each in keepers if each.staying or not each.ends]
    drafts = [
        _with_staying(each.draft, each.old, each.staying) if each.old else each.draft
        for each in stored
    ]
    ids = store_rounds(
        actor,
        drafts,
        wanted.from_date,
        ended_ids=set(wanted.ended_round_ids) - {draft.id for draft in drafts},
        drops_later_changes=wanted.drops_later_changes,
    )
    by_id = dict(zip(ids, stored, strict=True))
    for day in sorted({day for each in stored for day in each.staying.values()}):
        _end_stays(actor, day, by_id)
    return ids[: len(wanted.drafts)]


def _keepers(
    wanted: Rearrangement, old_rounds: Mapping[int, DatedRound], changeovers: Sequence[Changeover]
) -> list[_Keeper]:
    """Those of the wanted drafts come first."""
    keepers = [_Keeper(draft, old_rounds.get(draft.id or 0)) for draft in wanted.drafts]
    keepers += [_ending(old_rounds[id]) for id in wanted.ended_round_ids if id in old_rounds]
    by_old_round = defaultdict(list)
    lineups_by_plan = defaultdict(list)
    for keeper in keepers:
        by_old_round[keeper.draft.id].append(keeper)
        for plan_id in keeper.draft.lineup.service_plan_ids:
            lineups_by_plan[plan_id].append(keeper.draft.lineup)

    changed = Rounds(dated for dated in old_rounds.values() if dated.id in by_old_round)
    for each in changeovers:
        plan_id = each.before.id
        lineups = lineups_by_plan[plan_id]
        for day in rule_dates(each.before, wanted.from_date, each.starts_on - DAY):
            old = next((r for r in changed.of_plan(plan_id) if r.lineup.falls_on(day)), None)
            if old is None or any(lineup.falls_on(day) for lineup in lineups):
                continue
            found = next((k for k in by_old_round[old.id] if k.may_keep(day, lineups)), None)
            if found is None:
                # The round now runs in other weeks, so a copy sees these pickups out.
                found = _ending_copy(old, Weeks.of(day))
                keepers.append(found)
                by_old_round[old.id].append(found)
            found.staying[plan_id] = each.starts_on
            lineups.append(found.draft.lineup)
    return keepers


def _ending(dated: DatedRound) -> _Keeper:
    lineup = replace(dated.lineup, service_plan_ids=())
    return _Keeper(RoundDraft(id=dated.id, name=dated.name, lineup=lineup), dated, ends=True)


def _ending_copy(dated: DatedRound, weeks: Weeks) -> _Keeper:
    lineup = replace(dated.lineup, weeks=weeks, service_plan_ids=())
    return _Keeper(RoundDraft(name=dated.name, lineup=lineup), dated, ends=True)


def _with_staying(draft: RoundDraft, old: DatedRound, staying_ids: Collection[int]) -> RoundDraft:
    kept_ids = {*draft.lineup.service_plan_ids, *staying_ids}
    old_order = [id for id in old.lineup.service_plan_ids if id in kept_ids]
    order = merged_order(draft.lineup.service_plan_ids, old_order)
    return replace(draft, lineup=replace(draft.lineup, service_plan_ids=order))


def _end_stays(actor: Actor, day: date, keepers: Mapping[int, _Keeper]) -> None:
    drafts = []
    ended_ids = []
    for dated in rounds_as_of(day):
        staying = keepers[dated.id].staying if dated.id in keepers else {}
        leaving_ids = {id for id, start in staying.items() if start == day}
        if not leaving_ids:
            continue
        lineup = dated.lineup.without(leaving_ids)
        if keepers[dated.id].ends and not lineup.service_plan_ids:
            ended_ids.append(dated.id)
        else:
            drafts.append(RoundDraft(id=dated.id, name=dated.name, lineup=lineup))
    store_rounds(actor, drafts, day, ended_ids=ended_ids)
