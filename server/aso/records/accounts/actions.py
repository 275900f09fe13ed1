"""Creating and changing users."""

import hashlib
import hmac
import secrets
from datetime import timedelta

from sqlalchemy import delete, select, update

from aso.foundation.company.models import the_company
from aso.foundation.core import clock
from aso.foundation.core.actor import Access, Actor, Role
from aso.foundation.core.database import db
from aso.foundation.core.events import publish
from aso.foundation.core.models import set_fields, table
from aso.foundation.core.problems import conflict, invalid
from aso.foundation.core.scope import unscoped
from aso.foundation.core.settings import settings
from aso.foundation.web.schemas import Data
from aso.records.accounts import alerts
from aso.records.accounts.events import DriverAvailabilityChanged, UserJoinedCustomer
from aso.records.accounts.guesses import forget_guesses
from aso.records.accounts.logins import end_logins
from aso.records.accounts.models import User
from aso.records.accounts.passwords import hash_password, refuse_guessable

INVITATION_LASTS = timedelta(days=7)


@unscoped()
def create_user(values: Data) -> User:
    values = dict(values)
    password = values.pop("password", None)
    user = User(first_name="", last_name="", username=values["email"], **values)
    _settle_access(user, values)
    _check(user)
    user.password = _hash(user, password) if password else None
    db.session.add(user)
    db.session.flush()
    if user.customer_id:
        publish(UserJoinedCustomer(user))
    return user


@unscoped()
def change_user(actor: Actor, user: User, values: Data) -> None:
    values = dict(values)
    password = values.pop("password", None)
    # In a bulk change, the checks below must see the users before this one.
    db.session.flush()
    old_role, old_access, old_customer_id, old_email = (
        user.role,
        user.access,
        user.customer_id,
        user.email,
    )
    had_full_access = user.has_full_access
    with db.session.no_autoflush:
        set_fields(user, values | {"username": values.get("email", user.email)})
        if old_role == Role.CUSTOMER and user.role != Role.CUSTOMER:
            user.customer_id = None
        _settle_access(user, values if user.role == old_role or user.access != old_access else {})
        _check(user)
        if had_full_access and not user.has_full_access:
            _require_another_admin(user)
    if user.customer_id != old_customer_id:
        user.is_suspended = False
        publish(UserJoinedCustomer(user))
    if not user.is_active:
        user.invitation_digest = None
    if user.email != old_email:
        _leave_address(actor, user, old_email)
    if not user.is_active or (user.role, user.customer_id) != (old_role, old_customer_id):
        end_logins([user.id])
    if password:
        set_password(actor, user, password)
    if user.role != old_role:
        publish(DriverAvailabilityChanged(actor, user))


@unscoped()
def take_from_holder(user: User) -> None:
    """Before a login passes to a successor, end every way in that its holder knows."""
    if user.has_full_access:
        _require_another_admin(user)
    if user.has_password:
        alerts.alert(user, alerts.HANDED_OVER)
    user.password = None
    user.totp_secret = user.recovery_digests = None
    end_logins([user.id])
    _end_calendar_link(user)


def set_password(actor: Actor, user: User, password: str) -> None:
    if user.has_password:
        alerts.alert(user, alerts.PASSWORD_CHANGED)
    user.password = _hash(user, password)
    user.invitation_digest = None
    end_logins([user.id], keep=actor.login_id)
    forget_guesses(user.email)


def invite(user: User, lasts: timedelta = INVITATION_LASTS) -> str:
    """A link that sets the user's password, once. It replaces any earlier one."""
    token = secrets.token_urlsafe(32)
    user.invitation_digest = _digest(token)
    user.invitation_expires_at = clock.now() + lasts
    return f"{settings().public_url}/password?token={token}"


@unscoped()
def invited_user(token: str) -> User:
    invited = User.invitation_digest == _digest(token), User.invitation_expires_at > clock.now()
    user: User | None = db.session.scalar(select(User).where(*invited))
    if user is None or not user.can_log_in:
        raise invalid("token", "expired")
    return user


@unscoped()
def setup_link() -> str | None:
    """Where the first admin is made.

    The link dies with that, since the last admin cannot be removed.
    """
    if db.session.scalar(select(User.id).where(User.role == Role.ADMIN)):
        return None
    token = hmac.new(settings().secret_key.encode(), b"first admin", "sha256").hexdigest()
    return f"{settings().public_url}/setup?token={token}"


def create_first_admin(token: str, values: Data) -> User:
    link = setup_link()
    if link is None or not hmac.compare_digest(link.rpartition("=")[2].encode(), token.encode()):
        raise invalid("token", "expired")
    admin = create_user(values | {"role": Role.ADMIN})
    # They had no id yet when their own creation was noted.
    trail = table("audit_entries")
    db.session.execute(
        update(trail).filter_by(table_name="ab_user", record_id=admin.id).values(author_id=admin.id)
    )
    return admin


def _leave_address(actor: Actor, user: User, old_email: str) -> None:
    """The address may have changed because the login has another holder, so the old one keeps
    nothing.
    """
    user.invitation_digest = None
    user.mail_error = None
    end_logins([user.id], keep=actor.login_id)
    _end_calendar_link(user)
    if user.has_password:
        alerts.alert(user, alerts.EMAIL_CHANGED, to=old_email)


def _end_calendar_link(user: User) -> None:
    feeds = table("calendar_feeds")
    db.session.execute(delete(feeds).where(feeds.c.user_id == user.id))


def _settle_access(user: User, given: Data) -> None:
    if user.role == Role.ADMIN:
        user.access = user.access or Access.FULL
    elif given.get("access"):
        raise invalid("access", "adminsOnly")
    else:
        user.access = None


def _check(user: User) -> None:
    if (user.role == Role.CUSTOMER) != (user.customer_id is not None):
        raise invalid("customerId", "required" if user.role == Role.CUSTOMER else "customersOnly")
    if db.session.scalar(select(User.id).where(User.email == user.email, User.id != user.id)):
        raise invalid("email", "taken")


def _require_another_admin(leaving: User) -> None:
    others = select(User.id).where(
        User.access == Access.FULL, User.is_active, User.password.is_not(None)
    )
    if not db.session.scalar(others.where(User.id != leaving.id)):
        raise conflict("LAST_ADMIN", "The last admin with full access who can log in must keep it.")


@unscoped()
def _hash(user: User, password: str) -> str:
    refuse_guessable(password, [user.name, user.email, the_company().name or ""])
    return hash_password(password)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
