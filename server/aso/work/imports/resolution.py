"""Deciding, without writing, what each row would create or update."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

from aso.foundation.core.text import fold
from aso.work.imports.date_lists import date_lists, share_fate
from aso.work.imports.drafts import Draft, Said
from aso.work.imports.fee_cells import forget_replaced_fee
from aso.work.imports.held_numbers import Names, number_doubtful_rows
from aso.work.imports.matching import Customers, Services, agrees, name_key, service_name
from aso.work.imports.older_imports import OlderImports
from aso.work.imports.place_matching import Places, place_name
from aso.work.imports.plan_fields import Drivers, TicketPrices, fields_of
from aso.work.imports.plan_matching import StoredPlans, WorkIds, work_ids
from aso.work.imports.plan_rules import settle_rules
from aso.work.imports.problems import Held
from aso.work.imports.rows import Row
from aso.work.plans.actions import PlanChange


@dataclass(eq=False, slots=True)
class PlanDraft:
    row: int
    plan: Draft
    customer: Draft
    place: Draft
    service: Draft
    fields: PlanChange
    # Whom the row names, also if the last file named them too.
    driver_id: int | None

    @property
    def is_replaced(self) -> bool:
        """The bin has another place or service now, so its plan ends and a new one takes over."""
        if self.plan.id is None:
            return False
        stored = work_ids(self.plan)
        return stored.place_id != self.place.id or stored.service_id != self.service.id


@dataclass(slots=True)
class _Match:
    """The records that a row speaks of, as far as ASO or an earlier row has them."""

    customer: Draft | None
    place: Draft | None
    service: Draft | None

    @property
    def ids(self) -> WorkIds:
        return WorkIds(
            customer_id=self.customer.id if self.customer else None,
            place_id=self.place.id if self.place else None,
            service_id=self.service.id if self.service else None,
        )


class Resolution:
    """A row that cannot go in gets its `held`, and leaves no trace in the drafts."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.customers = Customers()
        self.places = Places(self.customers)
        self.services = Services()
        self.plans: list[PlanDraft] = []
        # Each a customer and a place. It is a set that keeps its order.
        self.new_links: dict[tuple[Draft, Draft], None] = {}

        self._drivers = Drivers()
        self._ticket_prices = TicketPrices()
        self._row_of_plan_id: dict[str, int] = {}
        # Noted first, since pairing numbers all the other rows.
        self._numbered_by_file = {row.number for row in rows if row.occurrence}
        lists = date_lists(rows)
        listed = {row.number for each in lists for row in each[1:]}
        rows = [row for row in rows if row.number not in listed]

        stored_plans = StoredPlans()
        self._plan_of_row = self._pair_up(rows, stored_plans)
        self._older = OlderImports(self._plan_of_row.values())
        left_out = stored_plans.left_out(set(self._plan_of_row.values()))
        self._left_out = {self._likeness_of(plan) for plan in left_out}
        self._maybe_misread = set(self._of_older_imports(left_out))

        for row in rows:
            if row.held:
                continue
            try:
                self._take(row)
            except Held as held:
                row.hold(held)
        self._number_doubtful(rows, stored_plans, left_out)
        for each in lists:
            share_fate(each)

    def _number_doubtful(
        self, rows: Sequence[Row], stored_plans: StoredPlans, left_out: list[Draft]
    ) -> None:
        doubtful = [row for row in rows if row.held and self._may_take_another_bin(row)]
        if not doubtful or not any(row.has_plan for row in rows):
            return
        for row in doubtful:
            row.occurrence = None
        highest = max(stored_plans.highest_occurrence(), *(row.occurrence or 0 for row in rows))
        taken = self._plan_of_row.values()
        number_doubtful_rows(doubtful, highest, left_out, taken, self._names_of)

    def _may_take_another_bin(self, row: Row) -> bool:
        assert row.held is not None
        if row.number in self._numbered_by_file or row.held.code == "totalRow":
            return False
        if row.number in self._plan_of_row:
            return row.held.field == "planId"
        is_whole = bool(row.customer) and "name" in row.service
        return row.is_in_doubt or not is_whole or row.occurrence is None

    def _names_of(self, plan: Draft) -> Names:
        work = work_ids(plan)
        return Names.of(
            customer=self.customers.stored_by_id[work.customer_id].said_before,
            place=self.places.stored_by_id[work.place_id].said_before,
            service=self.services.stored_by_id[work.service_id].said_before,
        )

    def _pair_up(self, rows: Sequence[Row], stored_plans: StoredPlans) -> dict[int, Draft]:
        """Held rows count too: once fixed, they must not take another bin's plan."""
        paired = {}
        alike: dict[tuple[WorkIds, Hashable], list[Row]] = defaultdict(list)
        for row in rows:
            if not row.has_plan:
                continue
            plan = stored_plans.identified_by(row)
            if plan:
                paired[row.number] = plan
                continue
            if row.is_in_doubt:
                continue
            try:
                work = self._match(row, plan=None).ids
            except Held:
                continue
            alike[work, None if all(work) else _key_of_new_work(row)].append(row)

        claimed = set(paired.values())
        for (work, _), group in alike.items():
            paired |= stored_plans.pair_up(work, group, claimed)
        return paired

    def _match(self, row: Row, plan: Draft | None) -> _Match:
        """A blank customer or service is the plan's own."""
        customer = None
        if row.customer:
            customer = self.customers.find(row.customer)
        elif plan:
            customer = self.customers.stored_by_id[work_ids(plan).customer_id]
        # A new customer has no places yet, which differs from a row that names no customer.
        owner = Draft() if row.customer and customer is None else customer
        return _Match(
            customer=customer,
            service=self._match_service(row, plan),
            place=self.places.find(row.place, owner),
        )

    def _match_service(self, row: Row, plan: Draft | None) -> Draft | None:
        own = self.services.stored_by_id[work_ids(plan).service_id] if plan else None
        if "name" not in row.service:
            litres = row.service.get("container_litres")
            # Another size is another service, and only its name can say which.
            if own and litres and litres != own.stored["container_litres"]:
                raise Held("service", "required")
            return own
        # A blank size is the plan's own too.
        if own and "container_litres" not in row.service and agrees(own, row.service, "name"):
            return own
        return self.services.find(row.service)

    def _take(self, row: Row) -> None:
        if row.has_plan:
            self._take_with_plan(row)
            return
        customer, place = self._take_customer_and_place(row, self._match(row, plan=None))
        if customer:
            self._link(customer, place, may_be_new=True)

    def _take_with_plan(self, row: Row) -> None:
        stored = self._plan_of_row.get(row.number)
        match = self._match(row, stored)
        if match.service and match.service.stored.get("is_skip"):
            raise Held("service", "isSkip", match.service.stored["name"])
        plan = self._draft_of_plan(row, stored, match)
        forget_replaced_fee(plan)
        fields = fields_of(plan, self._drivers, settle_rules(row, plan, self._older))
        self._ticket_prices.check(match.service, fields.price)

        # Nothing can hold the row from here on.
        is_new_work = stored is None or work_ids(stored) != match.ids
        is_first_mention = match.place is None or not match.place.said_before
        customer, place = self._take_customer_and_place(row, match)
        assert customer is not None
        # A link that the office has removed comes back only with new work.
        self._link(customer, place, may_be_new=is_new_work or is_first_mention)
        service = self.services.take(match.service, row.service)
        self.plans.append(
            PlanDraft(
                row=row.number,
                plan=plan,
                customer=customer,
                place=place,
                service=service,
                fields=fields,
                driver_id=self._drivers.find(row.plan.get("driver", "")),
            )
        )
        if "external_id" in row.plan:
            self._row_of_plan_id[row.plan["external_id"]] = row.number

    def _take_customer_and_place(self, row: Row, match: _Match) -> tuple[Draft | None, Draft]:
        customer = match.customer
        if row.customer:
            customer = self.customers.take(customer, row.customer)
        return customer, self.places.take(match.place, row.place)

    def _link(self, customer: Draft, place: Draft, *, may_be_new: bool) -> None:
        if (customer, place) in self.places.links:
            return
        if may_be_new:
            self.new_links[customer, place] = None
        self.places.note_customer(customer, place)

    def _draft_of_plan(self, row: Row, stored: Draft | None, match: _Match) -> Draft:
        earlier_row = self._row_of_plan_id.get(row.plan.get("external_id", ""))
        if earlier_row:
            raise Held("planId", "repeatedId", earlier_row)
        said = dict(row.plan)
        if row.occurrence:
            said["occurrence"] = row.occurrence
        if stored is None:
            self._check_new_plan(row, match)
            return Draft(said=said)
        if match.ids.customer_id != work_ids(stored).customer_id:
            raise Held("planId", "otherCustomer")
        return Draft(id=stored.id, stored=stored.stored, said_before=stored.said_before, said=said)

    def _check_new_plan(self, row: Row, match: _Match) -> None:
        if not row.customer:
            raise Held("customer", "required")
        if "name" not in row.service:
            raise Held("service", "required")
        parties = {"customer": match.customer, "place": match.place, "service": match.service}
        for field, draft in parties.items():
            if draft and not draft.is_active:
                raise Held(field, "deactivated", draft.stored["name"])
        # A corrected row no longer matches its plan, and the bin would be planned twice.
        is_marked = "external_id" in row.plan or row.number in self._numbered_by_file
        if self._left_out and not is_marked:
            likeness = _likeness(match.ids.customer_id, row.place, row.service, row.plan)
            town = _town_likeness(match.ids.customer_id, row.place, row.service)
            misread = {(town, ""), (town, _street_name(row.place))}
            if likeness in self._left_out or misread & self._maybe_misread:
                raise Held(None, "resembles", place_name(row.place))

    def _of_older_imports(self, plans: Sequence[Draft]) -> Iterator[tuple[Hashable, str]]:
        """An older version may have missed their street, or taken another column for its number."""
        for plan in plans:
            work = work_ids(plan)
            place = self.places.stored_by_id[work.place_id].said_before
            has_address = _street_name(place) or place.keys() <= {"city", "postal_code"}
            if "rules" not in plan.said_before and has_address:
                service = self.services.stored_by_id[work.service_id].said_before
                yield _town_likeness(work.customer_id, place, service), _street_name(place)

    def _likeness_of(self, plan: Draft) -> Hashable:
        work = work_ids(plan)
        return _likeness(
            customer_id=work.customer_id,
            place=self.places.stored_by_id[work.place_id].said_before,
            service=self.services.stored_by_id[work.service_id].said_before,
            plan=plan.said_before,
        )


def _key_of_new_work(row: Row) -> Hashable:
    """Tells rows apart whose customer, place or service has no id yet."""
    customer = row.customer.get("ico") or fold(row.customer.get("name", ""))
    location = row.position or name_key(row.place.get("street", ""))
    place = row.place.get("external_id") or (name_key(place_name(row.place)), location)
    service = fold(service_name(row.service)) if "name" in row.service else None
    return customer, place, service


def _street_name(place: Said) -> str:
    """Without the house's numbers."""
    return " ".join(word for word in fold(place.get("street") or "").split() if word.isalpha())


def _town_likeness(customer_id: int | None, place: Said, service: Said) -> Hashable:
    return customer_id, fold(place.get("city", "")), fold(service.get("name", ""))


def _likeness(customer_id: int | None, place: Said, service: Said, plan: Said) -> Hashable:
    """What stays the same when a row's street, position or container size is corrected."""
    return (
        customer_id,
        name_key(place_name(place)),
        fold(service.get("name", "")),
        repr(plan.get("weekdays")),
    )
