"""Creating and changing users."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass, field
from datetime import timedelta

from sqlalchemy import delete, select, update

from aso.foundation.company.models import the_company
from aso.foundation.core import clock
from aso.foundation.core.actor import Access, Actor, Role
from aso.foundation.core.database import db, is_writing
from aso.foundation.core.events import publish
from aso.foundation.core.models import set_fields, table
from aso.foundation.core.partial import UNSET, Maybe, given
from aso.foundation.core.problems import conflict, invalid
from aso.foundation.core.scope import unscoped
from aso.foundation.core.settings import settings
from aso.records.accounts import alerts
from aso.records.accounts.events import DriverAvailabilityChanged, UserJoinedCustomer
from aso.records.accounts.guesses import forget_guesses
from aso.records.accounts.logins import end_logins
from aso.records.accounts.models import USUAL_LOCALE, User
from aso.records.accounts.passwords import hash_password, refuse_guessable

INVITATION_LASTS = timedelta(days=7)
_PASSWORD_PAGE = "password"


@dataclass(frozen=True, kw_only=True)
class NewUser:
    name: str
    email: str | None
    role: Role
    access: Access | None = None
    # Without one, they need an invitation.
    password: str | None = field(default=None, repr=False)
    phone: str | None = None
    locale: str = USUAL_LOCALE
    customer_id: int | None = None
    wants_reminders: bool = False
    is_active: bool = True


@dataclass(frozen=True, kw_only=True)
class UserChange:
    name: Maybe[str] = UNSET
    email: Maybe[str | None] = UNSET
    role: Maybe[Role] = UNSET
    access: Maybe[Access | None] = UNSET
    # None leaves it as it is.
    password: str | None = field(default=None, repr=False)
    phone: Maybe[str | None] = UNSET
    locale: Maybe[str] = UNSET
    customer_id: Maybe[int | None] = UNSET
    wants_reminders: Maybe[bool] = UNSET
    is_active: Maybe[bool] = UNSET


@unscoped()
def create_user(new: NewUser) -> User:
    user = User(
        name=new.name,
        email=new.email,
        role=new.role,
        access=new.access,
        phone=new.phone,
        locale=new.locale,
        customer_id=new.customer_id,
        wants_reminders=new.wants_reminders,
        is_active=new.is_active,
        # Flask-AppBuilder requires these.
        username=new.email or _made_up_username(),
        first_name="",
        last_name="",
    )
    _settle_access(user, is_asked_for=new.access is not None)
    _check(user)
    if new.password:
        user.password = _hash(user, new.password)
    db.session.add(user)
    db.session.flush()
    if user.customer_id:
        publish(UserJoinedCustomer(user))
    return user


@unscoped()
def change_user(actor: Actor, user: User, change: UserChange) -> None:
    # In a bulk change, the checks below must see the users before this one.
    db.session.flush()
    old_role = user.role
    old_customer_id = user.customer_id
    old_email = user.email
    with db.session.no_autoflush:
        _set_and_check(user, change)
    if user.customer_id != old_customer_id:
        user.is_suspended = False
        publish(UserJoinedCustomer(user))
    if not user.is_active:
        user.invitation_digest = None
    # A first address takes nobody's place, so their phone stays logged in.
    if old_email and user.email != old_email:
        _leave_address(actor, user, old_email)
    if not user.is_active or (user.role, user.customer_id) != (old_role, old_customer_id):
        end_logins([user.id])
    if change.password:
        set_password(actor, user, change.password)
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


def invite(user: User, lasts: timedelta = INVITATION_LASTS, page: str = _PASSWORD_PAGE) -> str:
    """A link that works once, and only on that page. It replaces any earlier one."""
    token = secrets.token_urlsafe(32)
    user.invitation_digest = _digest(token, page)
    user.invitation_expires_at = clock.now() + lasts
    return f"{settings().public_url}/{page}?token={token}"


@unscoped()
def invited_user(token: str, page: str = _PASSWORD_PAGE) -> User:
    invited = select(User).where(
        User.invitation_digest == _digest(token, page), User.invitation_expires_at > clock.now()
    )
    if is_writing():
        # A login at the same moment must not spend the same code.
        invited = invited.with_for_update(key_share=True)
    user: User | None = db.session.scalar(invited)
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


def create_first_admin(token: str, *, name: str, email: str, password: str) -> User:
    link = setup_link()
    if link is None or not hmac.compare_digest(link.rpartition("=")[2].encode(), token.encode()):
        raise invalid("token", "expired")
    admin = create_user(NewUser(name=name, email=email, password=password, role=Role.ADMIN))
    # They had no id yet when their own creation was noted.
    trail = table("audit_entries")
    db.session.execute(
        update(trail).filter_by(table_name="ab_user", record_id=admin.id).values(author_id=admin.id)
    )
    return admin


def _set_and_check(user: User, change: UserChange) -> None:
    old_role = user.role
    old_access = user.access
    old_email = user.email
    had_full_access = user.has_full_access
    values = given(change)
    del values["password"]
    set_fields(user, values)
    if user.email != old_email:
        user.username = user.email or _made_up_username()
    if old_role == Role.CUSTOMER and user.role != Role.CUSTOMER:
        user.customer_id = None
    # A whole record that gives an admin another role repeats their old access, which is no fault.
    is_left_over = user.role != old_role and user.access == old_access
    # An admin always has one, and emptying it must not hand them the default, which is full.
    user.access = user.access or old_access
    _settle_access(user, is_asked_for=change.access not in (UNSET, None) and not is_left_over)
    _check(user)
    if had_full_access and not user.has_full_access:
        _require_another_admin(user)


def _leave_address(actor: Actor, user: User, old_email: str) -> None:
    """The login may have another holder now, so the old address keeps no way in."""
    user.invitation_digest = None
    user.mail_error = None
    end_logins([user.id], keep=actor.login_id)
    _end_calendar_link(user)
    if user.has_password:
        alerts.alert(user, alerts.EMAIL_CHANGED, to=old_email)
    if not user.email:
        user.password = None


def _made_up_username() -> str:
    return f"driver-{secrets.token_hex(8)}"


def _end_calendar_link(user: User) -> None:
    feeds = table("calendar_feeds")
    db.session.execute(delete(feeds).where(feeds.c.user_id == user.id))


def _settle_access(user: User, is_asked_for: bool) -> None:
    if user.role == Role.ADMIN:
        user.access = user.access or Access.FULL
    elif is_asked_for:
        raise invalid("access", "adminsOnly")
    else:
        user.access = None


def _check(user: User) -> None:
    if (user.role == Role.CUSTOMER) != (user.customer_id is not None):
        raise invalid("customerId", "required" if user.role == Role.CUSTOMER else "customersOnly")
    if not user.email:
        if user.role != Role.DRIVER:
            raise invalid("email", "required")
    elif db.session.scalar(select(User.id).where(User.email == user.email, User.id != user.id)):
        raise invalid("email", "taken")


def _require_another_admin(leaving: User) -> None:
    others = select(User.id).where(
        User.access == Access.FULL, User.is_active, User.password.is_not(None)
    )
    if not db.session.scalar(others.where(User.id != leaving.id)):
        raise conflict("LAST_ADMIN", "The last admin with full access who can log in must keep it.")


@unscoped()
def _hash(user: User, password: str) -> str:
    if not user.email:
        raise invalid("email", "neededForPassword")
    refuse_guessable(password, [user.name, user.email, the_company().name or ""])
    return hash_password(password)


def _digest(token: str, page: str) -> str:
    digest = hashlib.sha256(token.encode()).hexdigest()
    return digest if page == _PASSWORD_PAGE else f"{page}:{digest}"
