from flask import request
from sqlalchemy import select

from aso.foundation.core.bookkeeping import start_bookkeeping
from aso.foundation.core.database import db, start_writing
from aso.foundation.core.problems import forbidden, invalid, not_found, unauthorized
from aso.foundation.core.scope import unscoped
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.logs import log_account
from aso.foundation.web.schemas import Data
from aso.records.accounts import actions, alerts, links, logins
from aso.records.accounts import auth_schemas as schemas
from aso.records.accounts.guesses import count_guess, forget_guesses, try_password
from aso.records.accounts.models import Login, User
from aso.records.accounts.phone_login import driver_of_code
from aso.records.accounts.second_factor import (
    TotpOffer,
    change_second_factor,
    offer_secret,
    pass_second_factor,
)


class AuthApi(Api):
    resource_name = "auth"

    @endpoint(
        "POST", "/login", takes=schemas.CredentialsSchema, gives=schemas.SessionSchema, slow=True
    )
    def login(self, data: schemas.Credentials) -> logins.Session:
        """A 401 CODE_REQUIRED asks for `code` too, TOTP_REQUIRED for `totpSecret` and `code`."""
        # Setting up an app changes the account, as an admin may be doing at the same moment.
        begin = start_writing if data.totp_secret else start_bookkeeping
        user = try_password(data.email, data.password, _address(), begin)
        if user is None:
            raise unauthorized("INVALID_CREDENTIALS", "The e-mail or the password is wrong.")
        logins.act_as(user)
        # A refusal rolls back the forgiving of the guess, so wrong codes are throttled as passwords
        # are.
        return logins.start_login(user, pass_second_factor(user, data))

    @endpoint(
        "POST", "/refresh", takes=schemas.RefreshSchema, gives=schemas.SessionSchema, slow=True
    )
    def refresh(self, data: schemas.Refresh) -> logins.Session:
        """Renews both tokens. The old refresh token works until its successor is used."""
        return logins.refresh_login(data.refresh_token)

    @endpoint("POST", "/logout", slow=True)
    def logout(self) -> Data:
        start_bookkeeping()
        logins.end_login(self.actor.login_id)
        return {}

    @endpoint("POST", "/link", takes=schemas.LinkSchema, gives=schemas.InviteeSchema, slow=True)
    def check_link(self, data: schemas.Link) -> User:
        """Whom an invitation or reset link is for. One that is used or too old is a 422."""
        return actions.invited_user(data.token)

    @endpoint(
        "POST",
        "/password",
        takes=schemas.LinkedPasswordSchema,
        gives=schemas.SessionSchema,
        slow=True,
    )
    def password(self, data: schemas.LinkedPassword) -> logins.Session:
        """Sets a password from an invitation or reset link, and logs in.

        It asks for a code as `login` does.
        """
        user = actions.invited_user(data.token)
        log_account(user.id)
        count_guess(user.email, _address())
        start_writing()
        # Again, since someone may have used the link while this call waited for its turn.
        user = actions.invited_user(data.token)
        logins.act_as(user)
        recovery_codes = pass_second_factor(user, data)
        actions.set_password(self.actor, user, data.password)
        return logins.start_login(user, recovery_codes)

    @endpoint(
        "POST", "/phone", takes=schemas.PhoneLoginSchema, gives=schemas.SessionSchema, slow=True
    )
    def phone(self, data: schemas.PhoneLogin) -> logins.Session:
        """Logs a driver in with the token of `users/{id}/phoneCode`.

        It asks for a code as `login` does.
        """
        user = driver_of_code(data.token)
        log_account(user.id)
        count_guess(user.username, _address())
        start_writing()
        user = driver_of_code(data.token)
        logins.act_as(user)
        recovery_codes = pass_second_factor(user, data)
        user.invitation_digest = None
        forget_guesses(user.username)
        return logins.start_login(user, recovery_codes)

    @endpoint("POST", "/forgotten", takes=schemas.EmailSchema)
    def forgotten(self, data: schemas.Forgotten) -> Data:
        """Mails a link that sets a new password.

        The answer does not say whether there is such a user.
        """
        links.send_reset_link(data.email)
        return {}

    @endpoint(
        "POST",
        "/changePassword",
        takes=schemas.PasswordChangeSchema,
        gives=schemas.SessionSchema,
        slow=True,
    )
    def change_password(self, data: schemas.PasswordChange) -> logins.Session:
        """Changes the caller's password, ends all their logins, and gives a new one."""
        user = self._confirmed(data.current_password)
        actions.set_password(self.actor, user, data.password)
        return logins.start_only_login(user)

    @endpoint(
        "POST", "/setup", takes=schemas.FirstAdminSchema, gives=schemas.SessionSchema, status=201
    )
    def setup(self, data: schemas.FirstAdmin) -> logins.Session:
        """Creates the first admin, with the token of the link that `aso serve` prints."""
        admin = actions.create_first_admin(
            data.token, name=data.name, email=data.email, password=data.password
        )
        return logins.start_login(admin)

    @endpoint(
        "POST",
        "/totpOffer",
        takes=schemas.TotpOfferRequestSchema,
        gives=schemas.TotpOfferSchema,
        slow=True,
    )
    def offer_totp(self, data: schemas.TotpOfferRequest) -> TotpOffer:
        return offer_secret(data.email or "ASO")

    @endpoint(
        "POST", "/totp", takes=schemas.TotpChangeSchema, gives=schemas.SessionSchema, slow=True
    )
    def change_totp(self, data: schemas.TotpChange) -> logins.Session:
        """Turns codes on with `totpSecret`, moves them with `oldCode` too, or turns them off.

        It renews the login.
        """
        user = self._confirmed(data.current_password)
        return logins.start_only_login(user, change_second_factor(user, data))

    @endpoint("GET", "/logins", gives=schemas.LoginSchema, many=True)
    def list_logins(self) -> list[schemas.ShownLogin]:
        """The caller's devices and API tokens."""
        own = select(Login).filter_by(user_id=self.actor.id).order_by(Login.seen_at.desc())
        with unscoped():
            return [self._shown(login) for login in db.session.scalars(own)]

    @endpoint("POST", "/revoke", takes=schemas.RevocationSchema)
    def revoke(self, data: schemas.Revocation) -> Data:
        own = select(Login.id).filter_by(id=data.id, user_id=self.actor.id)
        with unscoped():
            if not db.session.scalar(own):
                raise not_found()
        logins.end_login(data.id)
        return {}

    @endpoint(
        "POST",
        "/tokens",
        takes=schemas.TokenRequestSchema,
        gives=schemas.TokenSchema,
        status=201,
        slow=True,
    )
    def create_token(self, data: schemas.TokenRequest) -> logins.ApiToken:
        """A bearer token for a program.

        It acts as the caller, lasts until revoked, and is shown only now.
        """
        user = self._confirmed(data.current_password)
        alerts.alert(user, alerts.TOKEN_MADE)
        return logins.issue_api_token(user, data.name, data.is_read_only)

    def _shown(self, login: Login) -> schemas.ShownLogin:
        return schemas.ShownLogin(
            id=login.id,
            created_at=login.created_at,
            seen_at=login.seen_at,
            address=login.address,
            device=login.device,
            name=login.name,
            is_read_only=login.is_read_only,
            is_current=login.id == self.actor.login_id,
        )

    def _confirmed(self, password: str) -> User:
        """The caller, once they have typed their password again."""
        if self.actor.is_program:
            raise forbidden("An API token cannot change how its owner logs in.")
        account = db.session.get_one(User, self.actor.id).username
        user = try_password(account, password, _address())
        if user is None:
            raise invalid("currentPassword", "wrongPassword")
        return user


def _address() -> str:
    return request.remote_addr or ""
