"""Deciding, without writing, what each row would create or update."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from aso.foundation.core.dated import Timeline
from aso.foundation.core.text import fold
from aso.foundation.web.schemas import Data
from aso.work.imports.drafts import Draft
from aso.work.imports.matching import Customers, Places, Services, place_name
from aso.work.imports.plan_matching import Plans, WorkIds, work_ids
from aso.work.imports.problems import Held
from aso.work.imports.rows import Row


@dataclass(slots=True)
class PlanDraft:
    plan: Draft
    customer: Draft
    place: Draft
    service: Draft
    fields: Data
    # Pickups of the plan that this one replaces, which a person had moved or cancelled.
    inherited: Sequence[int] = ()
    # And that plan's terms, with the changes that were scheduled on it.
    inherited_terms: Timeline | None = None

    @property
    def is_replaced(self) -> bool:
        """The bin has another place or service now, so its plan ends and a new one takes over."""
        return self.plan.id is not None and work_ids(self.plan)[1:] != (
            self.place.id,
            self.service.id,
        )


class Resolution:
    def __init__(self, rows: Sequence[Row]) -> None:
        self.customers = Customers()
        self.places = Places(self.customers)
        self.services = Services()
        self.plans: list[PlanDraft] = []
        self.new_links: dict[tuple[Draft, Draft], None] = {}
        self._stored_plans = Plans()
        self._by_id = [
            {draft.id: draft for draft in index.drafts} for index in (self.customers, self.services)
        ]
        self._rows_of_ids: dict[str, int] = {}
        self._numbered_by_file = {row.number for row in rows if row.occurrence}
        self._paired = self._pair_up(rows)
        places = {draft.id: draft for draft in self.places.drafts}
        self._left_out = {
            _likeness(
                customer,
                places[place].said_before,
                self._by_id[1][service].said_before,
                plan.said_before,
            )
            for plan in self._stored_plans.imported_except(set(self._paired.values()))
            for customer, place, service in [work_ids(plan)]
        }
        for row in rows:
            try:
                if not row.held:
                    self._take(row)
            except Held as held:
                row.held = held.with_traceback(None)

    def _pair_up(self, rows: Sequence[Row]) -> dict[int, Draft]:
        """Held rows count too: once fixed, they must not take another bin's plan."""
        paired = {}
        groups: dict[tuple[WorkIds, Any], list[Row]] = defaultdict(list)
        for row in (row for row in rows if row.service or row.plan):
            if plan := self._stored_plans.by_id(row.plan.get("external_id")):
                paired[row.number] = plan
                continue
            try:
                customer, place, service = self._find(row, None)
            except Held:
                continue
            work = _id(customer), _id(place), _id(service)
            groups[work, None if all(work) else self._unstored_key(row)].append(row)
        claimed = set(paired.values())
        for (work, _), alike in groups.items():
            paired |= self._stored_plans.pair_up(work, alike, claimed)
        return paired

    def _unstored_key(self, row: Row) -> Any:
        place = row.place.get("external_id") or (
            fold(place_name(row.place)),
            row.position or fold(row.place.get("street", "")),
        )
        customer = row.customer.get("ico") or fold(row.customer.get("name", ""))
        return customer, place, *(self.services.keys(row.service) if "name" in row.service else ())

    def _find(
        self, row: Row, plan: Draft | None
    ) -> tuple[Draft | None, Draft | None, Draft | None]:
        """A blank customer or service is the plan's own."""
        customer_id, _, service_id = work_ids(plan) if plan else (None, None, None)
        customer = (
            self.customers.find(row.customer) if row.customer else self._by_id[0].get(customer_id)
        )
        service = (
            self.services.find(row.service)
            if "name" in row.service
            else self._by_id[1].get(service_id)
        )
        if plan and "container_litres" not in row.service and "name" in row.service:
            own = self._by_id[1][service_id]
            service = (
                own
                if fold(row.service["name"]) in map(fold, map(str, own.known("name")))
                else service
            )
        return (
            customer,
            self.places.find(row.place, customer or (Draft() if row.customer else None)),
            service,
        )

    def _take(self, row: Row) -> None:
        stored = self._paired.get(row.number)
        customer, place, service = self._find(row, stored)
        if row.service or row.plan:
            plan = self._plan_of(row, stored, customer)
            is_moved = stored is not None and work_ids(stored)[1:] != (_id(place), _id(service))
            for name, draft in (("customer", customer), ("place", place), ("service", service)):
                if stored is None and draft and not draft.is_active:
                    raise Held(name, "deactivated", draft.stored["name"])
            is_unmarked = (
                stored is None
                and "external_id" not in row.plan
                and row.number not in self._numbered_by_file
            )
            if (
                is_unmarked
                and _likeness(_id(customer), row.place, row.service, row.plan) in self._left_out
            ):
                raise Held(None, "resembles", place_name(row.place))
            fields = self._stored_plans.fields(plan, is_new=stored is None)

        # Nothing can hold the row from here on.
        customer = self.customers.take(customer, row.customer) if row.customer else customer
        is_first_mention = place is None or not place.said_before
        place = self.places.take(place, row.place)
        has_new_work = bool(row.service or row.plan) and (stored is None or is_moved)
        # A link that the office has removed comes back only with new work.
        if customer and (customer, place) not in self.places.links:
            if has_new_work or is_first_mention or not (row.service or row.plan):
                self.new_links[customer, place] = None
            self.places.note_customer(customer, place)
        if customer and (row.service or row.plan):
            service = self.services.take(service, row.service)
            self.plans.append(PlanDraft(plan, customer, place, service, fields))
            if "external_id" in row.plan:
                self._rows_of_ids[row.plan["external_id"]] = row.number

    def _plan_of(self, row: Row, stored: Draft | None, customer: Draft | None) -> Draft:
        if earlier := self._rows_of_ids.get(row.plan.get("external_id", "")):
            raise Held("planId", "repeatedId", earlier)
        said = row.plan | ({"occurrence": row.occurrence} if row.occurrence else {})
        if stored is None:
            if not row.customer:
                raise Held("customer", "required")
            if "name" not in row.service:
                raise Held("service", "required")
            return Draft(said=said)
        if customer is None or customer.id != stored.stored["customer_id"]:
            raise Held("planId", "otherCustomer")
        return Draft(stored.id, stored.stored, stored.said_before, said)


def _id(draft: Draft | None) -> int | None:
    return draft.id if draft else None


def _likeness(customer_id: int | None, place: Data, service: Data, plan: Data) -> Any:
    """What stays the same when a row's street, position or container size is corrected."""
    return (
        customer_id,
        fold(place_name(place)),
        fold(service.get("name", "")),
        repr(plan.get("weekdays")),
    )
