"""Starting, renewing and ending logins."""

import secrets
from collections.abc import Collection, Sequence
from datetime import datetime, time, timedelta
from typing import Any

from flask import g, request
from flask_jwt_extended import create_access_token, create_refresh_token, decode_token
from flask_jwt_extended.exceptions import JWTExtendedException
from jwt import PyJWTError
from sqlalchemy import delete, select

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.core.problems import unauthorized
from aso.foundation.core.scope import unscoped
from aso.foundation.web.access import abilities, permissions_of, write_limits
from aso.foundation.web.logs import log_account
from aso.foundation.web.schemas import Data
from aso.records.accounts.models import Login, User
from aso.records.accounts.second_factor import lacks_required_totp

ACCESS_LASTS = timedelta(minutes=15)
REFRESH_LASTS = timedelta(days=30)
LOGIN_LASTS = timedelta(days=90)
# At night, so that nobody is asked for a password in the middle of a route.
_LOGIN_ENDS_AT = time(3)


def start_login(user: User, recovery_codes: Sequence[str] = ()) -> Data:
    return _issue_tokens(user, _new_login(user)) | (
        {"recovery_codes": recovery_codes} if recovery_codes else {}
    )


def start_only_login(user: User, recovery_codes: Sequence[str] = ()) -> Data:
    """The caller's own login ends too, since it may be the one that was copied."""
    end_logins([user.id])
    return start_login(user, recovery_codes)


def issue_api_token(user: User, name: str, is_read_only: bool) -> Data:
    login = _new_login(user)
    login.name, login.is_read_only = name, is_read_only
    claims = {"login": login.id, "program": "read" if is_read_only else "write"}
    return {"id": login.id, "token": create_access_token(str(user.id), False, False, claims)}


@unscoped()
def refresh_login(refresh_token: str) -> Data:
    """A token works until its successor is used, so a lost answer or a second tab logs nobody out."""
    claims = _claims(refresh_token, "refresh")
    user = user_of_login(claims.get("login"))
    login = user and db.session.get(Login, claims["login"])
    is_live = login and claims["generation"] >= login.generation and clock.now() < _end_of(login)
    if not user or not login or not is_live or lacks_required_totp(user):
        raise unauthorized("INVALID_REFRESH_TOKEN", "Invalid refresh token")
    login.generation = claims["generation"]
    return _issue_tokens(user, login)


def actor_of_token(access_token: str) -> Actor | None:
    claims = _claims(access_token, "access")
    user = user_of_login(claims.get("login"))
    return actor_of(user, claims) if user else None


def actor_of(user: User, claims: Data | None = None) -> Actor:
    login_id, program = ((claims or {}).get(name) for name in ("login", "program"))
    return Actor(
        profile=user.profile,
        permissions=permissions_of(user.profile),
        id=user.id,
        customer_id=user.customer_id,
        login_id=login_id,
        is_program=program is not None,
        is_read_only=program == "read",
    )


def actor_of_user(user_id: int) -> Actor | None:
    """With the rights that they have now. None if they can no longer log in."""
    user = db.session.get_one(User, user_id)
    return actor_of(user) if user.can_log_in else None


def act_as(user: User) -> None:
    """A caller without a login has proved who they are, so the history names them as the author of
    what follows.
    """
    g.actor = actor_of(user)


def user_of_login(login_id: str | None) -> User | None:
    logged_in = select(User).join(Login, Login.user_id == User.id).where(Login.id == login_id)
    user = db.session.scalar(logged_in)
    return user if user and user.can_log_in else None


@unscoped()
def end_login(login_id: str | None) -> None:
    db.session.execute(delete(Login).where(Login.id == login_id))


@unscoped()
def end_logins(user_ids: Collection[int], keep: str | None = None) -> None:
    db.session.execute(delete(Login).where(Login.user_id.in_(user_ids), Login.id != keep))


def forget_expired_logins() -> None:
    db.session.execute(delete(Login).where(Login.expires_at < clock.now()))


def _new_login(user: User) -> Login:
    login = Login(
        id=secrets.token_hex(16),
        user_id=user.id,
        generation=0,
        created_at=clock.now(),
        seen_at=clock.now(),
    )
    db.session.add(login)
    return login


def _end_of(login: Login) -> datetime:
    return clock.instant_of(clock.day_of(login.created_at) + LOGIN_LASTS, _LOGIN_ENDS_AT)


def _issue_tokens(user: User, login: Login) -> Data:
    log_account(user.id)
    login.seen_at, login.expires_at = clock.now(), min(clock.now() + REFRESH_LASTS, _end_of(login))
    login.address, login.device = (
        request.remote_addr,
        "".join(filter(str.isprintable, request.user_agent.string[:200])),
    )
    claims = {"login": login.id}
    shown = {
        name: getattr(user, name)
        for name in ("id", "name", "email", "role", "locale", "customer_id")
    }
    granted = {
        "access": user.access,
        "ability": abilities(user.profile),
        "permissions": sorted(permissions_of(user.profile)),
        "write_limits": write_limits(user.profile),
    }
    return {
        "user_data": shown | granted,
        "access_token": create_access_token(str(user.id), False, ACCESS_LASTS, claims),
        "refresh_token": create_refresh_token(
            str(user.id), REFRESH_LASTS, claims | {"generation": login.generation + 1}
        ),
    }


def _claims(token: str, kind: str) -> dict[str, Any]:
    try:
        claims = decode_token(token)
    except (JWTExtendedException, PyJWTError):
        return {}
    return claims if claims["type"] == kind else {}
