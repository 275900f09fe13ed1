from collections.abc import Sequence
from typing import Any

from flask import request

from aso.accounts import actions, links, logins, schemas
from aso.accounts.guesses import try_password
from aso.accounts.models import User
from aso.core.actor import CUSTOMER
from aso.core.database import db
from aso.core.models import named_like
from aso.core.problems import Problem, invalid, unauthorized
from aso.web.api import Api, Own, endpoint
from aso.web.listing import Condition
from aso.web.resource import Resource
from aso.web.schemas import Data


def deactivated_user() -> Problem:
    return Problem(410, "DEACTIVATED_USER", "This record is deactivated.")


def show_invitation(record: object, user: User) -> None:
    """Put a new invitation on this one answer, and mail it. The link is not kept."""
    vars(record)["invite_url"] = links.send_invitation(user)


class UserApi(Resource[User]):
    resource_name = "users"
    model = User
    schema = schemas.UserSchema
    default_sort = ("fullname", "ASC")

    @endpoint("POST", "/<int:id>/invitation", gives=Own)
    def invite(self, id: int) -> User:
        """A new link that sets the user's password, for a lost invitation or a forgotten password."""
        user = self.find(id)
        self.check_readable(user)
        show_invitation(user, user)
        return user

    def add(self, values: Data) -> User:
        user = actions.create_user(values)
        if not user.has_password:
            show_invitation(user, user)
        return user

    def change(self, record: User, values: Data) -> None:
        actions.change_user(self.actor, record, values)

    def check_readable(self, record: User) -> None:
        if not record.is_active:
            raise deactivated_user()

    def default_conditions(self, asked: dict[str, Any]) -> Sequence[Condition]:
        wants_everyone = asked.keys() & {"id", "role", "customerId", "email"} or not self.actor.is_admin
        return [*super().default_conditions(asked), *([] if wants_everyone else [User.role != CUSTOMER])]

    def matches_words(self, words: str) -> Condition:
        return super().matches_words(words) | named_like(User.customer_id, "customers", words)


class AuthApi(Api):
    resource_name = "auth"

    @endpoint("POST", "/login", takes=schemas.CredentialsSchema, gives=schemas.SessionSchema, slow=True)
    def login(self, data: Data) -> Data:
        user = try_password(data["email"], data["password"], request.remote_addr or "")
        if user is None:
            raise unauthorized("INVALID_CREDENTIALS", "The e-mail or the password is wrong.")
        return logins.start_login(user)

    @endpoint("POST", "/refresh", takes=schemas.RefreshSchema, gives=schemas.SessionSchema)
    def refresh(self, data: Data) -> Data:
        """Renews both tokens. The old refresh token works until its successor is used."""
        return logins.refresh_login(data["refresh_token"])

    @endpoint("POST", "/logout")
    def logout(self) -> Data:
        logins.end_login(self.actor.login_id)
        return {}

    @endpoint("POST", "/password", takes=schemas.InvitedPasswordSchema, gives=schemas.SessionSchema)
    def password(self, data: Data) -> Data:
        """Sets a password from an invitation or reset link, and logs in."""
        return logins.start_login(actions.accept_invitation(self.actor, data["token"], data["password"]))

    @endpoint("POST", "/forgotten", takes=schemas.ForgottenSchema)
    def forgotten(self, data: Data) -> Data:
        """Mails a link that sets a new password. The answer does not say whether there is such a user."""
        links.send_reset_link(data["email"])
        return {}

    @endpoint("POST", "/changePassword", takes=schemas.PasswordChangeSchema, slow=True)
    def change_password(self, data: Data) -> Data:
        """Changes the caller's password and ends their other logins."""
        email = db.session.get_one(User, self.actor.id).email
        user = try_password(email, data["current_password"], request.remote_addr or "")
        if user is None:
            raise invalid("currentPassword", "wrongPassword")
        actions.set_password(self.actor, user, data["password"])
        return {}

    @endpoint("POST", "/setup", takes=schemas.FirstAdminSchema, gives=schemas.SessionSchema, status=201)
    def setup(self, data: Data) -> Data:
        """Creates the first admin, with the token of the link that `aso serve` prints."""
        return logins.start_login(actions.create_first_admin(data.pop("token"), data))
