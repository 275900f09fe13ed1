"""A POST that is sent again under its Idempotency-Key succeeds without acting again."""

import hmac
import json
from datetime import datetime, timedelta
from typing import Any

from flask import g, request
from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.forgetting import forget_rows
from aso.foundation.core.models import Base
from aso.foundation.core.problems import Problem, invalid
from aso.foundation.core.scope import unscoped
from aso.foundation.core.settings import settings
from aso.foundation.web.access import current_actor

HEADER = "Idempotency-Key"
KEPT_FOR = timedelta(days=30)
_SECRET_FIELDS = {"inviteUrl", "loginUrl", "qrCode"}


class StoredAnswer(Base):
    __tablename__ = "stored_answers"

    user_id: Mapped[int] = mapped_column(ForeignKey("ab_user.id"), primary_key=True)
    path: Mapped[str] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    request_digest: Mapped[str]
    body: Mapped[Any] = mapped_column(JSON)
    # Of the large change that it started. Without a body, that change's steps give the answer.
    change_key: Mapped[str | None]
    created_at: Mapped[datetime] = mapped_column(index=True)


def request_key() -> str | None:
    key = request.headers.get(HEADER)
    if not key or request.method != "POST" or request.path.startswith("/api/auth/"):
        return None
    if len(key) > 200 or not key.isprintable():
        raise invalid(HEADER, "invalid")
    return key


@unscoped()
def earlier_answer(key: str, body: Any) -> StoredAnswer | None:
    stored = db.session.get(StoredAnswer, (current_actor().id, request.path, key))
    if stored is None or stored.created_at < clock.now() - KEPT_FOR:
        return None
    if stored.request_digest != _digest(body):
        message = "This Idempotency-Key was already used with another body."
        raise Problem(422, "IDEMPOTENCY_KEY_REUSED", message, {HEADER: "taken"})
    return stored


@unscoped()
def store_answer(key: str, body: Any, answer: Any) -> None:
    if isinstance(answer, dict):
        answer = {name: value for name, value in answer.items() if name not in _SECRET_FIELDS}
    stored = StoredAnswer(user_id=current_actor().id, path=request.path, key=key, body=answer)
    stored.request_digest, stored.created_at = _digest(body), clock.now()
    stored.change_key = g.get("change_key")
    db.session.merge(stored)


def forget_old_answers() -> None:
    forget_rows(StoredAnswer, StoredAnswer.created_at < clock.now() - KEPT_FOR)


def _digest(body: Any) -> str:
    # Keyed, because a body may hold a password.
    content = json.dumps([body, request.args.to_dict(flat=False)], sort_keys=True)
    return hmac.new(settings().secret_key.encode(), content.encode(), "sha256").hexdigest()
