"""What a file says of rounds: which plans are in each, and in what order."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from aso.foundation.core import clock
from aso.foundation.core.database import batches
from aso.foundation.core.partial import UNSET
from aso.foundation.core.text import fold
from aso.work.imports.resolution import PlanDraft
from aso.work.plans.recurrence import Rule, weekdays_of
from aso.work.plans.snapshots import plan_snapshots
from aso.work.rounds.lineups import merged_order
from aso.work.rounds.lookup import DatedRound, rounds_as_of


@dataclass(frozen=True, kw_only=True)
class Member:
    # As a spreadsheet numbers it.
    row: int
    # None for a plan that the import makes.
    plan_id: int | None
    position: float | None
    # The last file said otherwise. Any other member stays where the office has put it.
    is_news: bool


@dataclass(frozen=True, kw_only=True)
class RoundRows:
    """The rows of one round, in the order of driving."""

    # None for a round that the import makes.
    id: int | None
    name: str
    weekday: int
    # Set if the file gives the round a driver, or another one.
    driver_id: int | None
    members: list[Member]

    def order_in(self, stored: Sequence[int], plan_ids: Mapping[int, int]) -> tuple[int, ...]:
        """The stored order with the file's news. `plan_ids` are by row, and may lack some."""
        members = [each for each in self.members if each.row in plan_ids]
        moved = {plan_ids[each.row] for each in members if each.is_news}
        named = [plan_ids[each.row] for each in members]
        staying = [id for id in stored if id not in moved]
        unnamed = set(stored).difference(named)
        if len(unnamed) <= len(named):
            present = moved.union(stored)
            own = [id for id in staying if id not in unnamed]
            return merged_order(merged_order(own, [id for id in named if id in present]), stored)
        # A few rows cannot show their neighbours, so their numbers count the round's stops.
        for member in members:
            if member.is_news and member.position is not None:
                staying.insert(max(0, int(member.position) - 1), plan_ids[member.row])
        placed = merged_order(staying, stored)
        return (*placed, *(id for id in named if id in moved and id not in placed))


@dataclass(frozen=True)
class _Mention:
    entry: PlanDraft
    name: str
    weekday: int
    position: float | None


def rounds_of(entries: Sequence[PlanDraft]) -> list[RoundRows]:
    """Those of which the file says anything new. A round is known by its name and its weekday."""
    entries = [entry for entry in entries if "round" in entry.plan.all_said()]
    if not entries:
        return []
    stored = defaultdict(list)
    for dated in rounds_as_of(clock.today()):
        stored[_key_of(dated.name), dated.lineup.weekday].append(dated)
    namesakes = defaultdict(list)
    for mention in _mentions(entries):
        namesakes[_key_of(mention.name), mention.weekday].append(mention)

    rounds = []
    for key, mentions in namesakes.items():
        rounds += _of_stored(mentions, stored[key]) if stored[key] else _of_new(mentions)
    return [each for each in rounds if each.driver_id or any(m.is_news for m in each.members)]


def moved_plan_ids(rounds: Collection[RoundRows]) -> set[int]:
    """The stored plans that would join a round, or follow another stop in theirs."""
    if not rounds:
        return set()
    orders = {each.id: each.lineup.service_plan_ids for each in rounds_as_of(clock.today())}
    moved = set()
    for each in rounds:
        known = {member.row: member.plan_id for member in each.members if member.plan_id}
        before = orders.get(each.id or 0, ())
        after = each.order_in(before, known)
        follows = dict(zip(before, (None, *before), strict=False))
        for id, previous in zip(after, (None, *after), strict=False):
            if id not in follows or follows[id] != previous:
                moved.add(id)
    return moved


def _mentions(entries: Sequence[PlanDraft]) -> Iterator[_Mention]:
    """One for each of a plan's weekdays. A plan without any is in no round."""
    today = clock.today()
    for batch in batches(entries):
        plans = plan_snapshots([entry.plan.id for entry in batch if entry.plan.id])
        for entry in batch:
            if entry.fields.rules is not UNSET:
                weekdays = weekdays_of(map(Rule.from_json, entry.fields.rules))
            elif entry.plan.id and not plans[entry.plan.id].is_ended:
                weekdays = weekdays_of(plans[entry.plan.id].current_terms.parsed_rules)
            else:
                continue
            if isinstance(entry.fields.valid_to, date) and entry.fields.valid_to < today:
                continue
            said = entry.plan.all_said()
            names = _by_weekday(said["round"], weekdays)
            positions = _by_weekday(said.get("roundOrder", []), weekdays)
            for weekday, name in names.items():
                if name:
                    position = positions.get(weekday)
                    yield _Mention(entry, name, weekday, float(position) if position else None)


def _by_weekday(values: Sequence[str], weekdays: Sequence[int]) -> dict[int, str]:
    """A single value stands for every day."""
    if len(values) == 1:
        return dict.fromkeys(weekdays, values[0])
    return dict(zip(weekdays, values, strict=False))


def _of_new(mentions: Sequence[_Mention]) -> list[RoundRows]:
    """Each driver may have a "Round 1". Rows without a driver join the first one's."""
    driver_ids = [each.entry.driver_id for each in mentions if each.entry.driver_id]
    by_driver = defaultdict(list)
    for mention in mentions:
        if _is_news(mention):
            by_driver[mention.entry.driver_id or next(iter(driver_ids), None)].append(mention)
    return [
        _rows_of(theirs, id=None, driver_id=driver_id) for driver_id, theirs in by_driver.items()
    ]


def _of_stored(mentions: Sequence[_Mention], namesakes: Sequence[DatedRound]) -> list[RoundRows]:
    holders = {id: dated for dated in namesakes for id in dated.lineup.service_plan_ids}
    of_driver = {dated.lineup.driver_id: dated for dated in reversed(namesakes)}
    by_round = defaultdict(list)
    for mention in mentions:
        dated = holders.get(mention.entry.plan.id or 0)
        by_round[dated or of_driver.get(mention.entry.driver_id, namesakes[0])].append(mention)
    return [
        _rows_of(theirs, id=dated.id, driver_id=_new_driver(dated, theirs))
        for dated, theirs in by_round.items()
    ]


def _new_driver(dated: DatedRound, mentions: Sequence[_Mention]) -> int | None:
    """The one whom most of the round's plans have in this file, and had not in the last."""
    by_driver: dict[int, int] = defaultdict(int)
    for mention in mentions:
        driver_id = mention.entry.fields.driver_id
        is_changed = "driver" in mention.entry.plan.said_before or not dated.lineup.driver_id
        if isinstance(driver_id, int) and is_changed:
            by_driver[driver_id] += 1
    for driver_id, count in by_driver.items():
        if 2 * count > len(dated.lineup.service_plan_ids) and driver_id != dated.lineup.driver_id:
            return driver_id
    return None


def _rows_of(mentions: Sequence[_Mention], id: int | None, driver_id: int | None) -> RoundRows:
    """Rows without a number come last, in the order of the file."""
    in_order = sorted(mentions, key=lambda each: (each.position is None, each.position or 0))
    members = [
        Member(
            row=each.entry.row,
            plan_id=each.entry.plan.id,
            position=each.position,
            is_news=_is_news(each),
        )
        for each in in_order
    ]
    first = mentions[0]
    return RoundRows(
        id=id, name=first.name, weekday=first.weekday, driver_id=driver_id, members=members
    )


def _is_news(mention: _Mention) -> bool:
    entry = mention.entry
    has_new_place = not entry.plan.newly_said().keys().isdisjoint({"round", "roundOrder"})
    return has_new_place or entry.fields.rules is not UNSET


def _key_of(name: str) -> str:
    return re.sub(r"\s+", " ", fold(name))
