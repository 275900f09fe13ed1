"""Finding the plan that a row speaks of, and what it says in a plan's own terms."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.text import fold
from aso.foundation.web.schemas import Data
from aso.records.accounts.models import User
from aso.work.imports.drafts import Draft, load_drafts
from aso.work.imports.frequency import rules_of
from aso.work.imports.problems import Held
from aso.work.imports.rows import Row

_TIMING = {"frequency", "weekdays", "anchor", "season"}
# The ids of a customer, a place and a service.
WorkIds = tuple[int | None, int | None, int | None]


class Plans:
    def __init__(self) -> None:
        columns = "external_id", "customer_id", "pickup_place_id", "service_id", "valid_to"
        self._identified: dict[str, Draft] = {}
        self._by_work: dict[WorkIds, list[Draft]] = defaultdict(list)
        for draft in load_drafts("plans", *columns):
            if draft.stored["external_id"]:
                self._identified[draft.stored["external_id"]] = draft
            if draft.said_before or (draft.stored["valid_to"] or date.max) >= clock.today():
                self._by_work[work_ids(draft)].append(draft)
        self._drivers: dict[str, set[int]] = defaultdict(set)
        for driver in db.session.scalars(select(User).where(User.can_drive)):
            for words in (driver.name, driver.email):
                self._drivers[_unordered(words)].add(driver.id)

    def by_id(self, external_id: str | None) -> Draft | None:
        return self._identified.get(external_id or "")

    def imported_except(self, found: set[Draft]) -> list[Draft]:
        """The running plans that an earlier file made without an id."""
        plans = (
            plan
            for alike in self._by_work.values()
            for plan in alike
            if plan.said_before and plan not in found
        )
        return [
            p
            for p in plans
            if not p.stored["external_id"] and (p.stored["valid_to"] or date.max) >= clock.today()
        ]

    def pair_up(self, work: WorkIds, rows: Sequence[Row], claimed: set[Draft]) -> dict[int, Draft]:
        """Two rows alike are two bins.

        Numbers the rows of one customer, place and service, and finds their plans.
        """
        stored = self._by_work.get(work, [])
        bins = {
            plan.said_before["occurrence"]: plan
            for plan in stored
            if "occurrence" in plan.said_before
        }
        spare = [plan for plan in stored if "occurrence" not in plan.said_before]
        used = {row.occurrence for row in rows} | {
            number for number, plan in bins.items() if plan in claimed
        }
        # However the sheet has been sorted or cut, a row keeps the bin that it is most like.
        for compared in (None, _TIMING, {"weekdays"}):
            free: dict[str, list[int]] = defaultdict(list)
            for number in sorted(bins.keys() - used, reverse=True):
                free[_fingerprint(bins[number].said_before, compared)].append(number)
            for row in rows:
                if row.occurrence is None and (alike := free[_fingerprint(row.plan, compared)]):
                    row.occurrence = alike.pop()
                    used.add(row.occurrence)
        paired, number = {}, 1
        spare = [plan for plan in reversed(spare) if plan not in claimed]
        for row in rows:
            has_id = "external_id" in row.plan
            # A new id is a new bin, unless a plan without an id stands for it.
            while row.occurrence is None:
                is_other = has_id and number in bins and bins[number].stored["external_id"]
                row.occurrence, number = (
                    (None if number in used or is_other else number),
                    number + 1,
                )
            plan = bins.get(row.occurrence)
            if plan is None and spare and not (has_id and spare[-1].stored["external_id"]):
                plan = spare.pop()
            if plan and plan not in claimed:
                claimed.add(plan)
                paired[row.number] = plan
        return paired

    def fields(self, plan: Draft, is_new: bool) -> Data:
        """The plan's fields that this file sets: all of them if it is new, or else those that have
        changed.
        """
        said = plan.said_before | plan.said
        news = said if is_new else plan.news()
        fields: Data = {
            name: Decimal(news[name])
            for name in ("quantity", "price", "monthly_fee")
            if name in news
        }
        if "external_id" in news:
            fields["external_id"] = news["external_id"]
        if "validFrom" in news:
            fields["valid_from"] = date.fromisoformat(news["validFrom"])
        if "validTo" in news:
            fields["valid_to"] = date.fromisoformat(news["validTo"])
        if "driver" in news:
            fields["driver_id"] = self._driver_id(news["driver"])
        if news.keys() & _TIMING or is_new:
            fields["rules"] = _rules(said, plan.said)
        return fields

    def _driver_id(self, typed: str) -> int:
        found = self._drivers.get(_unordered(typed), set())
        if len(found) != 1:
            raise Held("driver", "unknownDriver", typed)
        return min(found)


def work_ids(plan: Draft) -> WorkIds:
    return plan.stored["customer_id"], plan.stored["pickup_place_id"], plan.stored["service_id"]


def _rules(said: Data, said_now: Data) -> list[Data]:
    if "frequency" not in said:
        if "monthly_fee" in said and "weekdays" not in said:
            return []
        raise Held("frequency", "noFrequency")
    try:
        rules = _rules_from(said)
    except Held:
        # Remembered weekdays fill a blank cell, but must not contradict a new frequency such as "na
        # výzvu".
        if "frequency" not in said_now:
            raise
        rules = _rules_from(said_now)
    return [rule | {"season": said["season"]} if said.get("season") else rule for rule in rules]


def _rules_from(said: Data) -> list[Data]:
    anchor = date.fromisoformat(said["anchor"]) if "anchor" in said else None
    return rules_of(said["frequency"], said.get("weekdays", []), anchor)


def _fingerprint(said: Data, compared: set[str] | None) -> str:
    names = {"external_id", *(compared or said.keys() - {"occurrence"})}
    return repr([(name, said.get(name)) for name in sorted(names)])


def _unordered(name: str) -> str:
    # Czech lists put the surname first as often as last.
    return " ".join(sorted(fold(name).replace(",", " ").split()))
