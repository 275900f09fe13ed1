"""Which rows a query may see. Every ORM query of a request is narrowed, and an unlisted model shows nothing.

A visible row's own parts, and the records that it points at, are not narrowed: its schema says what of them is shown.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from sqlalchemy import ColumnElement, event, false
from sqlalchemy.orm import ORMExecuteState, Session, with_loader_criteria

from aso.core.actor import Actor
from aso.core.models import record_models

Rows = Callable[[Actor], ColumnElement[bool]]

_criteria: ContextVar[dict[type, Any] | None] = ContextVar("criteria", default=None)


@contextmanager
def _applying(criteria: dict[type, Any] | None) -> Iterator[None]:
    token = _criteria.set(criteria)
    try:
        yield
    finally:
        _criteria.reset(token)


@contextmanager
def scoped_to(actor: Actor, visible: Mapping[type, Rows]) -> Iterator[None]:
    def criterion(model: type) -> Any:
        return _only(model, visible[model](actor) if model in visible else false())

    with _applying(None if actor.is_admin else {model: criterion(model) for model in record_models()}):
        yield


@contextmanager
def unscoped() -> Iterator[None]:
    """For business rules that must see past the caller, such as prices when a driver reports."""
    with _applying(None):
        yield


def _only(model: type, condition: ColumnElement[bool]) -> Any:
    return with_loader_criteria(model, condition, include_aliases=True, propagate_to_loaders=False)


@event.listens_for(Session, "do_orm_execute")
def _narrow(state: ORMExecuteState) -> None:
    criteria = _criteria.get()
    if criteria and not (state.is_column_load or state.is_relationship_load or state.is_insert):
        internal = [mapper.class_ for mapper in state.all_mappers if mapper.class_ not in criteria]
        state.statement = state.statement.options(*criteria.values(), *(_only(model, false()) for model in internal))
