"""Finding the plan that a row speaks of.

A row with a known plan id has that plan. The others match by customer, place and service. Two such
rows alike are two bins, so each row gets a number, its *occurrence*, and its plan is remembered
under that number for the next file.
"""

from collections import defaultdict, deque
from collections.abc import Collection, Sequence
from itertools import chain, count
from typing import NamedTuple

from aso.foundation.core import clock
from aso.work.imports.drafts import Draft, Said, load_drafts
from aso.work.imports.rows import Row
from aso.work.imports.schedule_cells import FIELDS

# What a row and a bin must share, from the best likeness to the weakest. None stands for all.
_LIKENESSES = (None, FIELDS, {"weekdays"})

# The plans of one customer, place and service that earlier files made, by their occurrence.
Bins = dict[int, Draft]


class WorkIds(NamedTuple):
    """None stands for a record that is not stored yet."""

    customer_id: int | None
    place_id: int | None
    service_id: int | None


class StoredPlans:
    def __init__(self) -> None:
        self._by_external_id: dict[str, Draft] = {}
        self._by_work: dict[WorkIds, list[Draft]] = defaultdict(list)
        columns = ("external_id", "customer_id", "pickup_place_id", "service_id", "valid_to")
        for plan in load_drafts("plans", *columns):
            if _has_id(plan):
                self._by_external_id[plan.stored["external_id"]] = plan
            # An imported plan that has ended still matches, or the same file would make it again.
            if plan.said_before or _is_running(plan):
                self._by_work[work_ids(plan)].append(plan)

    def highest_occurrence(self) -> int:
        plans = chain.from_iterable(self._by_work.values())
        return max((plan.said_before.get("occurrence", 0) for plan in plans), default=0)

    def identified_by(self, row: Row) -> Draft | None:
        return self._by_external_id.get(row.plan.get("external_id", ""))

    def left_out(self, matched: Collection[Draft]) -> list[Draft]:
        """The running plans that an earlier file made without an id, and that no row matched."""
        found = []
        for plans in self._by_work.values():
            for plan in plans:
                is_unmarked_import = plan.said_before and not _has_id(plan)
                if is_unmarked_import and plan not in matched and _is_running(plan):
                    found.append(plan)
        return found

    def pair_up(self, work: WorkIds, rows: Sequence[Row], claimed: set[Draft]) -> dict[int, Draft]:
        """Numbers the rows of one customer, place and service, and gives their plans by row.

        Plans in `claimed` belong to other rows. Those that it finds are added to it.
        """
        bins: Bins = {}
        unnumbered: deque[Draft] = deque()
        for plan in self._by_work.get(work, []):
            if "occurrence" in plan.said_before:
                bins[plan.said_before["occurrence"]] = plan
            elif plan not in claimed:
                unnumbered.append(plan)

        if any(row.occurrence for row in rows):
            # These are held rows, fixed. An imported plan without a number is another row's.
            unnumbered = deque(plan for plan in unnumbered if not plan.said_before)

        used = {row.occurrence for row in rows if row.occurrence}
        used.update(number for number, plan in bins.items() if plan in claimed)
        _number_by_likeness(rows, bins, used)
        _number_the_rest(rows, bins, used)
        return _claim(rows, bins, unnumbered, claimed)


def work_ids(plan: Draft) -> WorkIds:
    return WorkIds(
        customer_id=plan.stored["customer_id"],
        place_id=plan.stored["pickup_place_id"],
        service_id=plan.stored["service_id"],
    )


def timing_of(said: Said) -> str:
    return repr([said.get(name) for name in FIELDS])


def _number_by_likeness(rows: Sequence[Row], bins: Bins, used: set[int]) -> None:
    """However the sheet has been sorted or cut, a row keeps the bin that it is most like."""
    for compared in _LIKENESSES if bins else ():
        free: dict[str, deque[int]] = defaultdict(deque)
        for number in sorted(bins.keys() - used):
            free[_fingerprint(bins[number].said_before, compared)].append(number)
        if not free:
            return
        for row in rows:
            if row.occurrence is not None:
                continue
            alike = free[_fingerprint(row.plan, compared)]
            if alike:
                row.occurrence = alike.popleft()
                used.add(row.occurrence)


def _number_the_rest(rows: Sequence[Row], bins: Bins, used: set[int]) -> None:
    """They take the free bins in order, and then the free numbers."""
    new = (number for number in count(1) if number not in used and number not in bins)
    free = chain(sorted(bins.keys() - used), new)
    for row in rows:
        if row.occurrence is not None:
            continue
        number = next(free)
        while number in bins and _have_other_ids(row, bins[number]):
            number = next(free)
        row.occurrence = number


def _claim(
    rows: Sequence[Row], bins: Bins, unnumbered: deque[Draft], claimed: set[Draft]
) -> dict[int, Draft]:
    """A row whose number has no bin takes a plan without a number, such as one made by hand."""
    paired = {}
    for row in rows:
        assert row.occurrence is not None
        plan = bins.get(row.occurrence)
        if plan is None and unnumbered and not _have_other_ids(row, unnumbered[0]):
            plan = unnumbered.popleft()
        if plan and plan not in claimed:
            claimed.add(plan)
            paired[row.number] = plan
    return paired


def _have_other_ids(row: Row, plan: Draft) -> bool:
    """No plan has the row's id. So it is a new bin, unless a plan without an id stands for it."""
    return "external_id" in row.plan and _has_id(plan)


def _has_id(plan: Draft) -> bool:
    return bool(plan.stored["external_id"])


def _is_running(plan: Draft) -> bool:
    return plan.stored["valid_to"] is None or plan.stored["valid_to"] >= clock.today()


def _fingerprint(said: Said, compared: Collection[str] | None) -> str:
    if compared is None:
        compared = {name for name in said if said[name] is not None} - {"occurrence", "rules"}
    names = sorted({"external_id", *compared})
    return repr([(name, said.get(name)) for name in names])
