"""Starting, renewing and ending logins."""

import secrets
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from typing import Any

from flask import g, request
from flask_jwt_extended import create_access_token, create_refresh_token, decode_token
from flask_jwt_extended.exceptions import JWTExtendedException
from jwt import PyJWTError
from sqlalchemy import delete, select

from aso.foundation.core import clock
from aso.foundation.core.actor import Access, Actor, Permission
from aso.foundation.core.bookkeeping import locked, start_bookkeeping
from aso.foundation.core.database import db
from aso.foundation.core.forgetting import forget_rows
from aso.foundation.core.problems import unauthorized
from aso.foundation.core.scope import unscoped
from aso.foundation.web.access import Ability, WriteLimit, abilities, permissions_of, write_limits
from aso.foundation.web.logs import log_account
from aso.records.accounts.models import Login, User
from aso.records.accounts.second_factor import lacks_required_totp

ACCESS_LASTS = timedelta(minutes=15)
REFRESH_LASTS = timedelta(days=30)
LOGIN_LASTS = timedelta(days=90)
# At night, so that nobody is asked for a password in the middle of a route.
_LOGIN_ENDS_AT = time(3)


@dataclass(frozen=True, kw_only=True)
class UserData:
    id: int
    name: str
    email: str | None
    role: str
    locale: str
    customer_id: int | None
    access: Access | None
    ability: list[Ability]
    permissions: list[Permission]
    write_limits: list[WriteLimit]


@dataclass(frozen=True, kw_only=True, repr=False)
class Session:
    user_data: UserData
    access_token: str
    refresh_token: str
    # Only when an app has just been set up.
    recovery_codes: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True, repr=False)
class ApiToken:
    # Its login's.
    id: str
    token: str


def start_login(user: User, recovery_codes: Sequence[str] = ()) -> Session:
    return replace(_issue_tokens(user, _new_login(user)), recovery_codes=recovery_codes)


def start_only_login(user: User, recovery_codes: Sequence[str] = ()) -> Session:
    """The caller's own login ends too, since it may be the one that was copied."""
    end_logins([user.id])
    return start_login(user, recovery_codes)


def issue_api_token(user: User, name: str, is_read_only: bool) -> ApiToken:
    login = _new_login(user)
    login.name = name
    login.is_read_only = is_read_only
    claims = {"login": login.id, "program": "read" if is_read_only else "write"}
    token = create_access_token(str(user.id), expires_delta=False, additional_claims=claims)
    return ApiToken(id=login.id, token=token)


@unscoped()
def refresh_login(refresh_token: str) -> Session:
    """A token works until its successor is used, so a lost answer or a second tab is no harm."""
    claims = _claims(refresh_token, "refresh")
    login = None
    if claims:
        start_bookkeeping()
        login = locked(Login, claims["login"])
    user = login and user_of_login(login.id)
    is_live = login and claims["generation"] >= login.generation and clock.now() < _end_of(login)
    if not user or not login or not is_live or lacks_required_totp(user):
        raise unauthorized("INVALID_REFRESH_TOKEN", "Invalid refresh token")
    login.generation = claims["generation"]
    return _issue_tokens(user, login)


def actor_of_token(access_token: str) -> Actor | None:
    claims = _claims(access_token, "access")
    user = user_of_login(claims.get("login"))
    return actor_of(user, claims) if user else None


def actor_of(user: User, claims: Mapping[str, Any] | None = None) -> Actor:
    """`claims` are those of the token that they came with."""
    claims = claims or {}
    program = claims.get("program")
    return Actor(
        profile=user.profile,
        permissions=permissions_of(user.profile),
        id=user.id,
        customer_id=user.customer_id,
        login_id=claims.get("login"),
        is_program=program is not None,
        is_read_only=program == "read",
    )


def actor_of_user(user_id: int) -> Actor | None:
    """With the rights that they have now. None if they can no longer log in."""
    user = db.session.get_one(User, user_id)
    return actor_of(user) if user.can_log_in else None


def act_as(user: User) -> None:
    """A caller without a login has proved who they are, so the history names them from here on."""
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
    # A login that is starting holds its user's row. After this wait it is there to be ended.
    users = select(User.id).where(User.id.in_(user_ids)).with_for_update(key_share=True)
    db.session.execute(users)
    db.session.execute(delete(Login).where(Login.user_id.in_(user_ids), Login.id != keep))


def forget_expired_logins() -> None:
    forget_rows(Login, Login.expires_at < clock.now())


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


def _issue_tokens(user: User, login: Login) -> Session:
    log_account(user.id)
    login.seen_at = clock.now()
    login.expires_at = min(clock.now() + REFRESH_LASTS, _end_of(login))
    login.address = request.remote_addr
    login.device = "".join(filter(str.isprintable, request.user_agent.string[:200]))
    access_token = create_access_token(
        str(user.id), expires_delta=ACCESS_LASTS, additional_claims={"login": login.id}
    )
    refresh_token = create_refresh_token(
        str(user.id),
        expires_delta=REFRESH_LASTS,
        additional_claims={"login": login.id, "generation": login.generation + 1},
    )
    return Session(
        user_data=_user_data(user), access_token=access_token, refresh_token=refresh_token
    )


def _user_data(user: User) -> UserData:
    return UserData(
        id=user.id,
        name=user.name,
        email=user.email,
        role=user.role,
        locale=user.locale,
        customer_id=user.customer_id,
        access=user.access,
        ability=abilities(user.profile),
        permissions=sorted(permissions_of(user.profile)),
        write_limits=write_limits(user.profile),
    )


def _claims(token: str, kind: str) -> Mapping[str, Any]:
    """Empty unless it is a valid token of this kind."""
    try:
        claims = decode_token(token)
    except (JWTExtendedException, PyJWTError):
        return {}
    return claims if claims["type"] == kind else {}
