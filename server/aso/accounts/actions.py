"""Creating and changing users."""

import hashlib
import hmac
import secrets
from datetime import timedelta

from sqlalchemy import delete, select, update

from aso.accounts import alerts
from aso.accounts.events import DriverAvailabilityChanged, UserJoinedCustomer
from aso.accounts.guesses import forget_guesses
from aso.accounts.logins import end_logins
from aso.accounts.models import User
from aso.accounts.passwords import hash_password, refuse_guessable
from aso.company.models import the_company
from aso.core import clock
from aso.core.actor import ADMIN, CUSTOMER, Actor
from aso.core.database import db
from aso.core.events import publish
from aso.core.models import set_fields, table
from aso.core.problems import conflict, invalid
from aso.core.scope import unscoped
from aso.core.settings import settings
from aso.web.schemas import Data

INVITATION_LASTS = timedelta(days=7)


@unscoped()
def create_user(values: Data) -> User:
    values = dict(values)
    password = values.pop("password", None)
    user = User(first_name="", last_name="", username=values["email"], **values)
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
    before = Actor(user.role, customer_id=user.customer_id)
    was_active_admin, old_email = user.role == ADMIN and user.is_active, user.email
    with db.session.no_autoflush:
        set_fields(user, values | {"username": values.get("email", user.email)})
        if before.role == CUSTOMER and user.role != CUSTOMER:
            user.customer_id = None
        _check(user)
        if was_active_admin and not (user.role == ADMIN and user.is_active):
            _require_another_admin(user)
    if user.customer_id != before.customer_id:
        user.is_suspended = False
        publish(UserJoinedCustomer(user))
    if not user.is_active:
        user.invitation_digest = None
    if user.email != old_email:
        _leave_address(actor, user, old_email)
    if not user.is_active or Actor(user.role, customer_id=user.customer_id) != before:
        end_logins([user.id])
    if password:
        set_password(actor, user, password)
    if user.role != before.role:
        publish(DriverAvailabilityChanged(actor, user))


@unscoped()
def take_from_holder(user: User) -> None:
    """Before a login passes to a successor, end every way in that its holder knows."""
    if user.role == ADMIN and user.is_active:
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
    """Where the first admin is made. The link dies with that, since the last admin cannot be removed."""
    if db.session.scalar(select(User.id).where(User.role == ADMIN)):
        return None
    token = hmac.new(settings().secret_key.encode(), b"first admin", "sha256").hexdigest()
    return f"{settings().public_url}/setup?token={token}"


def create_first_admin(token: str, values: Data) -> User:
    link = setup_link()
    if link is None or not hmac.compare_digest(link.rpartition("=")[2].encode(), token.encode()):
        raise invalid("token", "expired")
    admin = create_user(values | {"role": ADMIN})
    # They had no id yet when their own creation was noted.
    trail = table("audit_entries")
    db.session.execute(update(trail).filter_by(table_name="ab_user", record_id=admin.id).values(author_id=admin.id))
    return admin


def _leave_address(actor: Actor, user: User, old_email: str) -> None:
    """The address may have changed because the login has another holder, so the old one keeps nothing."""
    user.invitation_digest = None
    user.mail_error = None
    end_logins([user.id], keep=actor.login_id)
    _end_calendar_link(user)
    if user.has_password:
        alerts.alert(user, alerts.EMAIL_CHANGED, to=old_email)


def _end_calendar_link(user: User) -> None:
    feeds = table("calendar_feeds")
    db.session.execute(delete(feeds).where(feeds.c.user_id == user.id))


def _check(user: User) -> None:
    if (user.role == CUSTOMER) != (user.customer_id is not None):
        raise invalid("customerId", "required" if user.role == CUSTOMER else "customersOnly")
    if db.session.scalar(select(User.id).where(User.email == user.email, User.id != user.id)):
        raise invalid("email", "taken")


def _require_another_admin(leaving: User) -> None:
    others = select(User.id).where(User.role == ADMIN, User.is_active, User.password.is_not(None))
    if not db.session.scalar(others.where(User.id != leaving.id)):
        raise conflict("LAST_ADMIN", "The last admin who can log in cannot be removed.")


@unscoped()
def _hash(user: User, password: str) -> str:
    refuse_guessable(password, [user.name, user.email, the_company().name or ""])
    return hash_password(password)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
