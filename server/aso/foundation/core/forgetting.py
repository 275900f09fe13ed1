"""Deleting rows whose time is up, however many have piled up."""

from typing import Any

from sqlalchemy import ColumnElement, delete, select, tuple_

from aso.foundation.core.database import db
from aso.foundation.core.pacing import short_transaction


def forget_rows(model: Any, is_expired: ColumnElement[bool], at_once: int = 1000) -> None:
    """In transactions of its own, and in none if there is nothing to delete."""
    key = model.__table__.primary_key.columns
    expired = select(*key).where(is_expired).correlate(None)
    while db.session.execute(expired.limit(1)).first():
        with short_transaction():
            db.session.execute(
                delete(model.__table__).where(tuple_(*key).in_(expired.limit(at_once)))
            )
    db.session.rollback()
