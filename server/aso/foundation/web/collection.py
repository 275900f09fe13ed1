"""The reading half of a resource: its filters, sort orders, list and single record."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, ClassVar, Generic, TypeVar

from flask import Response
from marshmallow import fields
from sqlalchemy import false, func, inspect, or_, select, true
from sqlalchemy.orm import MANYTOONE, RelationshipProperty, joinedload, selectinload

from aso.foundation.core.actor import Permission
from aso.foundation.core.database import db
from aso.foundation.core.documents import is_json
from aso.foundation.core.models import Named, Record, named_like
from aso.foundation.core.problems import not_found
from aso.foundation.core.text import fold
from aso.foundation.web import exporting, listing
from aso.foundation.web.access import grant_on, has_all
from aso.foundation.web.api import Api, Own, Page, endpoint
from aso.foundation.web.fields import Verbatim, Whole
from aso.foundation.web.listing import Condition, Filter
from aso.foundation.web.plain_rows import PlainRows, dump_rows, large_response, plain_rows
from aso.foundation.web.schemas import Schema, instance_of

M = TypeVar("M", bound=Record)
# Read-only fields check nothing, so as filters they give way to ones that do.
_CHECKED: dict[type, fields.Field[Any]] = {fields.Integer: Whole(), fields.String: Verbatim()}


class Collection(Api, Generic[M]):
    """Each stored field that the caller may read is also a filter and a sort order."""

    model: type[M]
    schema: ClassVar[type[Schema]]
    default_sort: ClassVar[tuple[str, str]] = ("id", "ASC")
    # Filters beyond the stored fields.
    filters: ClassVar[dict[str, Filter]] = {}
    # Those that would tell other roles of rows that they cannot see.
    office_filters: ClassVar[dict[str, Filter]] = {}
    # What `q` searches beside the record's own text: the names of these related records.
    searched_relations: ClassVar[Sequence[str]] = ()
    # And these columns of text, which are read whole: for short tables only.
    searched_columns: ClassVar[Sequence[str]] = ()
    # Fields that read better in a spreadsheet in another form, and columns of the screen that are
    # no fields.
    export_columns: ClassVar[dict[str, exporting.Column]] = {}

    @endpoint("GET", gives=Own, many=True)
    def list(self) -> Page | Response:
        conditions = self.conditions(listing.requested_filter())
        order = listing.requested_order(self.sorts(), self.default_sort)
        first, last = listing.requested_range()
        matches = select(func.count()).select_from(self.model).where(*conditions)
        total = db.session.execute(matches).scalar_one()
        count = max(min(last + 1, total) - first, 0)
        if count > listing.MAX_ROWS:
            raise listing.too_many_rows(total)

        headers = listing.content_range(self.resource_name, first, count, total)
        if count == 0:
            return Page([], headers)
        plain = self._plain_rows()
        if plain is None:
            return Page(self.fetch(conditions, order, first, count), headers)
        rows = dump_rows(self.visible_schema(), plain.read(conditions, order, first, count))
        return large_response(rows, headers)

    @endpoint("GET", "/<int:id>", gives=Own)
    def read(self, id: int) -> M:
        record = self.find(id)
        self.check_readable(record)
        return record

    @endpoint("GET", "/export")
    def export(self) -> Response:
        """Every match of the list's filters, as `format` csv or xlsx.

        `labels` chooses and names the columns.

        Schedules and scheduled changes are in words, in `language` or else the caller's own.
        """
        file_format = exporting.requested_format()
        where = self.conditions(listing.requested_filter(exporting.PARAMETERS))
        order = listing.requested_order(self.sorts(), self.default_sort)
        return exporting.export_rows(
            self.resource_name,
            file_format,
            self.visible_schema(),
            self._stream(where, order),
            self.export_columns,
            self._any_model.__table__,
        )

    def check_readable(self, record: M) -> None:
        """Refuse to show a record that exists."""

    def find(self, id: int) -> M:
        record = db.session.scalar(
            select(self.model).where(self.model.id == id).options(*self.loaders())
        )
        if record is None:
            raise not_found()
        return record

    def fetch(
        self, where: Sequence[Condition], order: Sequence[Any], first: int, count: int
    ) -> Sequence[M]:
        page = select(self.model).where(*where).order_by(*order).offset(first).limit(count)
        return db.session.scalars(page.options(*self.loaders())).all()

    def conditions(self, given: dict[str, Any]) -> Sequence[Condition]:
        known = self.known_filters()
        values = listing.parse_filter(given, known)
        asked = [known[name].condition(value) for name, value in values.items()]
        return [*asked, *self.default_conditions(values)]

    def default_conditions(self, asked: dict[str, Any]) -> Sequence[Condition]:
        """Inactive records are hidden, unless the filter names them."""
        is_active = getattr(self.model, "is_active", None)
        if is_active is None or "id" in asked or "isActive" in asked:
            return []
        return [is_active.is_(True)]

    def known_filters(self, everything: bool = False) -> dict[str, Filter]:
        schema = self.schema_for(None) if everything else self.visible_schema()
        search = {"q": Filter(Verbatim(), self.matches_words)}
        known = _stored_filters(self._any_model, schema) | search | self.filters
        if everything or self.actor.can(Permission.SEE_OFFICE):
            known |= self.office_filters
        return known

    def matches_words(self, words: str) -> Condition:
        found = []
        for name in self.searched_relations:
            key, table_name = _foreign_key(self._relation(name))
            found.append(named_like(key, table_name, words))
        if issubclass(self.model, Named):
            found.append(self.model.has_words(words))
        if self.searched_columns:
            folded = fold(words)
            found.append(self.model.id.in_(self._ids_with_text(folded)) if folded else true())
        return or_(false(), *found)

    def sorts(self) -> dict[str, Any]:
        return dict(_sorts(self._any_model, self.visible_schema()))

    def loaders(self) -> Sequence[Any]:
        """Load the related records that the schema shows in a fixed number of queries."""
        relations = inspect(self.model, True).relationships
        return [
            (selectinload if relations[name].uselist else joinedload)(getattr(self.model, name))
            for name in self.visible_schema().dump_fields
            if name in relations
        ]

    def visible_schema(self) -> Schema:
        reads = grant_on(self.resource_name).reads
        if has_all(reads):
            return self.schema_for(None)
        keys = (field.data_key for field in self.schema_for(None).fields.values())
        return self.schema_for(frozenset(key for key in keys if key and key in reads))

    def schema_for(self, keys: frozenset[str] | None) -> Schema:
        return _narrowed(self.schema, keys)

    def serialise(self, schema: type[Schema], result: Any, many: bool) -> Any:
        shown = self.visible_schema() if schema is Own else instance_of(schema)
        return shown.dump(result, many=many)

    def _ids_with_text(self, folded: str) -> Sequence[int]:
        """Of the records that have it in one of the `searched_columns`, which are often empty."""
        columns = [getattr(self.model, name) for name in self.searched_columns]
        filled = select(self.model.id, *columns).where(
            or_(*(each.is_not(None) for each in columns))
        )
        return [
            id
            for id, *texts in db.session.execute(filled).all()
            if any(folded in fold(text) for text in texts if text)
        ]

    def _stream(self, where: Sequence[Condition], order: Sequence[Any]) -> Iterable[Any]:
        """Every match, a part at a time."""
        plain = self._plain_rows()
        if plain:
            return plain.read(where, order)
        matches = select(self.model).where(*where).order_by(*order).options(*self.loaders())
        return db.session.scalars(matches.execution_options(yield_per=1000))

    @property
    def _any_model(self) -> Any:
        """mypy does not take a generic class as a cache's key."""
        return self.model

    def _plain_rows(self) -> PlainRows | None:
        return plain_rows(self._any_model, self.visible_schema())

    def _relation(self, name: str) -> RelationshipProperty[Any]:
        relation: RelationshipProperty[Any] = inspect(self.model, True).relationships[name]
        return relation


def _stored_fields(model: Any, schema: Schema) -> dict[str, tuple[Any, fields.Field[Any]]]:
    mapper = inspect(model, True)
    return {
        field.data_key or name: (getattr(model, name), field)
        for name, field in schema.dump_fields.items()
        if name in mapper.synonyms
        or (name in mapper.columns and not is_json(mapper.columns[name].type))
    }


@cache
def _stored_filters(model: Any, schema: Schema) -> dict[str, Filter]:
    return {
        key: listing.equals(column, _CHECKED.get(type(field), field))
        for key, (column, field) in _stored_fields(model, schema).items()
    }


@cache
def _sorts(model: Any, schema: Schema) -> dict[str, Any]:
    """Kept, since building them takes longer than reading a page."""
    orders = {
        key: getattr(model, f"{column.key}_key", column)
        for key, (column, _) in _stored_fields(model, schema).items()
    }
    # A related record sorts by its name, whether asked for as `driver`, `driverId` or
    # `driver.fullname`.
    for name, field in schema.dump_fields.items():
        relation = inspect(model, True).relationships.get(name)
        if relation and relation.direction is MANYTOONE and "name_key" in relation.target.c:
            named = relation.target.alias()
            key = (
                select(named.c.name_key)
                .where(named.c.id == _foreign_key(relation)[0])
                .scalar_subquery()
            )
            for suffix in ("", "Id", ".name", ".fullname", ".customerName"):
                orders[f"{field.data_key}{suffix}"] = key
    return orders


def _foreign_key(relation: RelationshipProperty[Any]) -> tuple[Any, str]:
    return next(iter(relation.local_columns)), relation.mapper.local_table.description


@cache
def _narrowed(schema: type[Schema], keys: frozenset[str] | None) -> Schema:
    whole = instance_of(schema)
    if keys is None:
        return whole
    shown = {"id", "version", *keys}
    return schema(only=[name for name, field in whole.fields.items() if field.data_key in shown])
