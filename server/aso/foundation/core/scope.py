"""Which rows a query may see. Every ORM query of a request is narrowed.

A model that has no line of rights shows nothing, except to the office.

A visible row's own parts, and the records that it points at, are not narrowed: its schema says what
of them is shown.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, event, false, true
from sqlalchemy.orm import ORMExecuteState, Session, with_loader_criteria

from aso.foundation.core.actor import Actor, Permission
from aso.foundation.core.models import record_models

Rows = Callable[[Actor], ColumnElement[bool]]


@dataclass(frozen=True)
class _Scope:
    criteria: dict[type, Any]
    # Whether a model that has no criterion shows all of its rows, or none.
    shows_the_rest: bool


_scope: ContextVar[_Scope | None] = ContextVar("scope", default=None)


def no_rows(_: Actor) -> ColumnElement[bool]:
    return false()


@contextmanager
def scoped_to(actor: Actor, visible: Mapping[type, Rows | None]) -> Iterator[None]:
    """In `visible`, None stands for all rows."""
    sees_office = actor.can(Permission.SEE_OFFICE)
    criteria = {}
    for model in visible if sees_office else record_models():
        rows = visible.get(model, no_rows)
        if rows is not None or not sees_office:
            criteria[model] = _only(model, rows(actor) if rows else true())
    with _applying(_Scope(criteria, shows_the_rest=sees_office)):
        yield


@contextmanager
def unscoped() -> Iterator[None]:
    """For business rules that must see past the caller, such as prices when a driver reports."""
    with _applying(None):
        yield


@contextmanager
def _applying(scope: _Scope | None) -> Iterator[None]:
    token = _scope.set(scope)
    try:
        yield
    finally:
        _scope.reset(token)


def _only(model: type, condition: ColumnElement[bool]) -> Any:
    return with_loader_criteria(model, condition, include_aliases=True, propagate_to_loaders=False)


@event.listens_for(Session, "do_orm_execute")
def _narrow(state: ORMExecuteState) -> None:
    scope = _scope.get()
    if scope is None or state.is_column_load or state.is_relationship_load or state.is_insert:
        return
    criteria = list(scope.criteria.values())
    if not scope.shows_the_rest:
        unlisted = [
            mapper.class_ for mapper in state.all_mappers if mapper.class_ not in scope.criteria
        ]
        criteria += [_only(model, false()) for model in unlisted]
    if criteria:
        state.statement = state.statement.options(*criteria)
