"""The hours and kilometres of the lanes that a move changes, before it and after."""

from collections import defaultdict
from dataclasses import dataclass

from aso.dispatch.week.figures import Figures, Timer
from aso.dispatch.week.lanes import Lane, LaneKey, Lanes
from aso.dispatch.week.overview import LaneLabel, driver_names, figures_by_lane, label_of


@dataclass(frozen=True, kw_only=True)
class LaneChange(LaneLabel):
    # Each of its fullest week.
    before: Figures
    after: Figures


@dataclass(frozen=True, kw_only=True)
class Comparison:
    lanes: list[LaneChange]
    # In a mean week. A saving is negative.
    added_distance_m: int
    added_duration_s: int


def compare_lanes(before: Lanes, after: Lanes, timer: Timer, week_count: int) -> Comparison:
    lanes = before | after
    changed = [key for key in lanes if _work_of(before.get(key)) != _work_of(after.get(key))]
    trucks_days = {(key.date, lanes[key].vehicle) for key in changed if lanes[key].vehicle}
    # A truck's other round of that day counts against its shift too.
    timed = {*changed, *(key for key in lanes if (key.date, lanes[key].vehicle) in trucks_days)}
    old = figures_by_lane({key: before[key] for key in before if key in timed}, timer)
    new = figures_by_lane({key: after[key] for key in after if key in timed}, timer)

    over_weeks: dict[object, list[LaneKey]] = defaultdict(list)
    for key in sorted(changed, key=lambda key: key.date.isoweekday()):
        over_weeks[key.date.isoweekday(), key.round_id, key.driver_id].append(key)
    names = driver_names([lanes[key] for key in changed])
    changes = []
    for keys in over_weeks.values():
        label = label_of(lanes[keys[0]], names)
        changes.append(
            LaneChange(**vars(label), before=_fullest(old, keys), after=_fullest(new, keys))
        )

    added_m = sum(each.distance_m for each in new.values()) - sum(
        each.distance_m for each in old.values()
    )
    added_s = sum(each.duration_s for each in new.values()) - sum(
        each.duration_s for each in old.values()
    )
    return Comparison(
        lanes=changes,
        added_distance_m=round(added_m / week_count),
        added_duration_s=round(added_s / week_count),
    )


def _work_of(lane: Lane | None) -> list[int]:
    return list(lane.quantities) if lane else []


def _fullest(figures: dict[LaneKey, Figures], keys: list[LaneKey]) -> Figures:
    return max((figures.get(key, Figures()) for key in keys), key=lambda each: each.duration_s)
