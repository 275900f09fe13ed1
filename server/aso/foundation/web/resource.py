"""The base class of every entity's REST calls.

A subclass names a model and a schema, and adds its rules.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, ClassVar

from marshmallow import ValidationError, fields, validates_schema
from sqlalchemy import inspect, select

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import batches, db
from aso.foundation.core.events import Event, gathering, publish
from aso.foundation.core.models import Record, set_fields
from aso.foundation.core.problems import conflict, forbidden, invalid, not_found
from aso.foundation.steps.kinds import InSteps, stepped
from aso.foundation.steps.waiting import choose_items
from aso.foundation.web.access import all_rows, grant_on, has_all, may
from aso.foundation.web.api import Own, endpoint
from aso.foundation.web.collection import Collection, M
from aso.foundation.web.fields import Choice, Many, Whole
from aso.foundation.web.references import check_references, require_unique_columns
from aso.foundation.web.schemas import Data, Schema, camel_case, load
from aso.foundation.web.writable import writable_part

_RESOURCES: dict[str, type["Resource[Any]"]] = {}


class SelectionSchema(Schema):
    ids = Many(Whole())
    filter = fields.Dict(keys=fields.String())

    @validates_schema
    def has_one_selection(self, data: Data, **_: Any) -> None:
        if ("ids" in data) == ("filter" in data):
            raise ValidationError("idsOrFilter", "ids")


@dataclass(frozen=True, kw_only=True)
class Selection:
    """What `SelectionSchema` loads: either ids or a list's filter."""

    ids: Sequence[int] | None = None
    filter: Data | None = None


class BulkSchema(SelectionSchema):
    action = Choice(["update", "delete", "restore"], required=True)
    data = fields.Dict(keys=fields.String(), load_default=dict)


@dataclass(frozen=True, kw_only=True)
class Bulk(Selection):
    action: str
    # The fields to set, as a body of the resource.
    data: Data


class IdsSchema(Schema):
    ids = fields.List(fields.Integer())
    skipped = fields.List(
        fields.Integer(),
        metadata={
            "description": "Only if a colleague's change came between a large change's check and "
            "these records' turn, and it no longer fitted them."
        },
    )


@dataclass(frozen=True)
class Ids:
    ids: Sequence[int]


@dataclass(frozen=True, kw_only=True)
class BulkOrder:
    """A bulk change as its steps know it."""

    resource: str
    is_delete: bool
    # The fields to set, as a body of the resource.
    body: Data
    filter: Data | None
    today: date = field(default_factory=clock.today)


def require_version(record: Record, seen_version: int | None) -> None:
    """A caller who names no version takes the record as it is."""
    if seen_version not in (None, record.version):
        raise conflict("STALE_VERSION", "Someone else has changed this record since you loaded it.")


def check_version(record: Record, values: Data) -> None:
    require_version(record, values.pop("version", None))


class Resource(Collection[M]):
    """Subclasses change what a write does through `add`, `change`, `remove` and `check`."""

    # Fields that are set once, because history hangs on them.
    fixed_fields: ClassVar[Sequence[str]] = ()
    # What to publish, with the actor and the record, when a record is deactivated or restored.
    activation_event: ClassVar[Callable[..., Event] | None] = None
    # As many as a bulk change gets through in about a tenth of a second.
    records_in_a_step: ClassVar[int] = 50

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        _RESOURCES[cls.resource_name] = cls

    @endpoint("POST", takes=Own, gives=Own, status=201)
    def create(self, data: Data) -> M:
        values = self._load(self.implied_fields() | data)
        values.pop("version", None)
        return self._settled(self.add(values))

    @endpoint("PUT", "/<int:id>", takes=Own, gives=Own)
    def update(self, id: int, data: Data) -> M:
        return self._update(self.find(id), data)

    @endpoint("DELETE", "/<int:id>", gives=Own)
    def delete(self, id: int) -> M:
        record = self.find(id)
        self._require_writable([record.id])
        self.remove(record)
        return record

    @endpoint("POST", "/bulk", takes=BulkSchema, gives=IdsSchema, slow=True)
    def bulk(self, data: Bulk) -> Ids | InSteps:
        if not may("delete" if data.action == "delete" else "update", self.resource_name):
            raise forbidden()
        if data.action == "restore":
            data = self._as_activation(data)
        change = change_in_bulk.tuned(self.records_in_a_step, queue=self.table_name)
        ids = choose_items(change, lambda: self.selected_ids(data))
        values = self._load(data.data, is_partial=True)
        order = BulkOrder(
            resource=self.resource_name,
            is_delete=data.action == "delete",
            body=self._writable(data.data, shown=None),
            filter=data.filter,
        )
        if change.is_large(ids):
            self._require_writable(ids)
            if not self.check_whole(ids, order, values):
                change.rehearse(self.actor, ids, order)
        return change.answer(self.actor, ids, order)

    @property
    def table_name(self) -> str:
        return str(inspect(self.model, raiseerr=True).local_table.description)

    def check_whole(self, ids: Sequence[int], order: BulkOrder, values: Data) -> bool:
        """Refuse what no single step of a large change would show.

        True if that was all that there is to check, so that its steps need no rehearsal.
        """
        return False

    def apply_bulk(self, ids: Sequence[int], order: BulkOrder) -> Ids:
        values = load(self.schema_for(None), order.body, partial=True)
        values.pop("version", None)
        # What follows from the change belongs to the real day, so it is gathered outside.
        with gathering(), clock.as_on(order.today):
            ids = self.still_selected(ids, order.filter, order.today)
            self._require_writable(ids)
            if order.is_delete:
                self.remove_selected(ids)
            else:
                self.change_selected(ids, values)
        return Ids(ids)

    def still_selected(self, ids: Sequence[int], filter: Data | None, today: date) -> Sequence[int]:
        """Between a large change's choice and its step, a record may have left the filter.

        A filter such as "today's" keeps the meaning that it had on the day of the choice.
        """
        if filter is None:
            return ids
        with clock.as_on(today):
            conditions = self.conditions(filter)
        matches = select(self.model.id).where(self.model.id.in_(ids), *conditions)
        return sorted(db.session.scalars(matches))

    def change_selected(self, ids: Sequence[int], values: Data) -> None:
        self.change_many(self.with_ids(ids), values)

    def remove_selected(self, ids: Sequence[int]) -> None:
        for record in self.with_ids(ids):
            self.remove(record)

    def with_ids(self, ids: Sequence[int]) -> Sequence[M]:
        return self.fetch([self.model.id.in_(ids)], [self.model.id], 0, len(ids))

    def in_batches(self, ids: Sequence[int]) -> Iterator[Sequence[M]]:
        return map(self.with_ids, batches(ids))

    def add(self, values: Data) -> M:
        record = self.model(**values)
        self.check(record)
        require_unique_columns(record, values)
        db.session.add(record)
        return record

    def change(self, record: M, values: Data) -> None:
        with db.session.no_autoflush:
            set_fields(record, values)
            self.check(record)
            require_unique_columns(record, values)

    def change_many(self, records: Sequence[M], values: Data) -> None:
        for record in records:
            self._change(record, values)

    def remove(self, record: M) -> None:
        if hasattr(record, "is_active"):
            self._change(record, {"is_active": False})
        else:
            db.session.delete(record)

    def check(self, record: M) -> None:
        """Refuse a record whose fields contradict each other."""

    def implied_fields(self) -> Data:
        """What a new record's body need not say."""
        return {}

    def selected_ids(self, selection: Selection) -> Sequence[int]:
        matches = select(self.model.id).order_by(self.model.id)
        if selection.filter is not None:
            return db.session.scalars(matches.where(*self.conditions(selection.filter))).all()
        asked = sorted(set(selection.ids or ()))
        ids: list[int] = []
        for batch in batches(asked, 10_000):
            ids += db.session.scalars(matches.where(self.model.id.in_(batch)))
        if len(ids) < len(asked):
            raise not_found()
        return ids

    def parse(self, schema: type[Schema], body: Data) -> Data:
        return body if schema is Own else super().parse(schema, body)

    def _update(self, record: M, body: Data) -> M:
        self._require_writable([record.id])
        values = self._load(body, record)
        check_version(record, values)
        self._change(record, values)
        return self._settled(record)

    def without_fixed_fields(self, records: Iterable[object], values: Data) -> Data:
        """A body may repeat them, but not change them."""
        for name in values.keys() & self.fixed_fields:
            if any(getattr(record, name) != values[name] for record in records):
                raise invalid(camel_case(name), "fixed")
        return {name: value for name, value in values.items() if name not in self.fixed_fields}

    def _change(self, record: M, values: Data) -> None:
        values = self.without_fixed_fields([record], values)
        was_active = getattr(record, "is_active", None)
        self.change(record, values)
        if self.activation_event and getattr(record, "is_active", None) != was_active:
            publish(self.activation_event(self.actor, record))

    def _settled(self, record: M) -> M:
        db.session.flush()
        db.session.expire(record)
        return record

    def _load(self, body: Data, record: M | None = None, is_partial: bool = False) -> Data:
        schema = self.schema_for(None)
        if not has_all(grant_on(self.resource_name).writes):
            shown = self.visible_schema().dump(record) if record else {}
            body = self._writable(body, None if is_partial else shown)
        values = load(schema, body, partial=is_partial or record is not None)
        check_references(schema, values, record)
        return values

    def _writable(self, body: Data, shown: Data | None) -> Data:
        if has_all(grant_on(self.resource_name).writes):
            return body
        return writable_part(self.resource_name, self.schema_for(None), body, shown)

    def _as_activation(self, restore: Bulk) -> Bulk:
        """Restoring is setting `isActive`, on records that a filter would otherwise hide."""
        if not hasattr(self.model, "is_active"):
            raise invalid("action", "choice")
        inactive = None if restore.filter is None else {"isActive": False} | restore.filter
        return replace(restore, filter=inactive, data={"isActive": True})

    def _require_writable(self, ids: Sequence[int]) -> None:
        rows = grant_on(self.resource_name).writable_rows
        if rows is all_rows:
            return
        for batch in batches(ids, 10_000):
            writable = select(self.model.id).where(self.model.id.in_(batch), rows(self.actor))
            if len(db.session.scalars(writable).all()) < len(batch):
                raise forbidden()


@stepped(size=Resource.records_in_a_step)
def change_in_bulk(_: Actor, ids: Sequence[int], order: BulkOrder) -> Ids:
    return _RESOURCES[order.resource]().apply_bulk(ids, order)
