from collections.abc import Sequence

from aso.foundation.core.actor import Permission, Role
from aso.foundation.core.models import named_like
from aso.foundation.core.problems import Problem, forbidden, invalid
from aso.foundation.web.api import Own, endpoint
from aso.foundation.web.listing import Condition
from aso.foundation.web.resource import Resource
from aso.foundation.web.schemas import Data
from aso.records.accounts import actions, links, logins, schemas
from aso.records.accounts.events import DriverAvailabilityChanged
from aso.records.accounts.models import User
from aso.records.accounts.phone_login import PhoneCode, offer_phone_code
from aso.records.accounts.second_factor import turn_codes_off


def deactivated_user() -> Problem:
    return Problem(410, "DEACTIVATED_USER", "This record is deactivated.")


def show_invitation(record: object, user: User) -> None:
    """Put a new invitation on this one answer, and mail it. The link is not kept."""
    vars(record)["invite_url"] = links.send_invitation(user)


class UserApi(Resource[User]):
    resource_name = "users"
    model = User
    schema = schemas.UserSchema
    activation_event = DriverAvailabilityChanged
    default_sort = ("fullname", "ASC")

    @endpoint("POST", "/<int:id>/invitation", gives=Own)
    def invite(self, id: int) -> User:
        """A new link that sets the user's password, for a lost invitation or password."""
        user = self.find(id)
        self.check_readable(user)
        self._refuse_programs(user.role)
        if not user.email:
            raise invalid("email", "neededForPassword")
        show_invitation(user, user)
        return user

    @endpoint("POST", "/<int:id>/phoneCode", gives=schemas.PhoneCodeSchema)
    def phone_code(self, id: int) -> PhoneCode:
        """A QR code that logs a driver in on the phone that reads it, once and for 15 minutes."""
        user = self.find(id)
        self.check_readable(user)
        return offer_phone_code(user)

    @endpoint("POST", "/<int:id>/resetTotp", gives=Own)
    def reset_totp(self, id: int) -> User:
        """For a lost phone. It ends the user's logins.

        Admins turn their own codes off with `auth/totp`.
        """
        user = self.find(id)
        self._refuse_programs(user.role)
        if user.id == self.actor.id:
            raise forbidden("Ask another admin, or turn your codes off with one of them.")
        turn_codes_off(user)
        logins.end_logins([user.id])
        return user

    @endpoint("POST", "/<int:id>/logOut", gives=Own)
    def log_out(self, id: int) -> User:
        """Ends all of the user's logins and API tokens."""
        user = self.find(id)
        self._refuse_programs(user.role)
        logins.end_logins([user.id])
        return user

    def add(self, values: Data) -> User:
        self._refuse_programs(values["role"])
        values.pop("is_handed_over", None)
        user = actions.create_user(actions.NewUser(**values))
        if user.email and not user.has_password:
            show_invitation(user, user)
        return user

    def change(self, record: User, values: Data) -> None:
        self._refuse_programs(record.role, values.get("role"))
        is_handed_over = values.pop("is_handed_over", False)
        old_email = record.email
        if is_handed_over:
            actions.take_from_holder(record)
        actions.change_user(self.actor, record, actions.UserChange(**values))
        # A corrected address gets the invitation that the mistyped one never did.
        has_new_holder = is_handed_over or record.email != old_email
        if has_new_holder and record.email and record.can_log_in and not record.has_password:
            show_invitation(record, record)

    def check_readable(self, record: User) -> None:
        if not record.is_active:
            raise deactivated_user()

    def default_conditions(self, asked: Data) -> Sequence[Condition]:
        """The office's list holds drivers and admins, unless its filter may mean a customer."""
        conditions = list(super().default_conditions(asked))
        may_mean_customer = asked.keys() & {"id", "role", "customerId", "email"}
        if self.actor.can(Permission.SEE_OFFICE) and not may_mean_customer:
            conditions.append(User.role != Role.CUSTOMER)
        return conditions

    def matches_words(self, words: str) -> Condition:
        return super().matches_words(words) | named_like(User.customer_id, "customers", words)

    def _refuse_programs(self, *roles: str | None) -> None:
        """Otherwise a leaked token could make itself a login that outlasts its revocation."""
        if self.actor.is_program and Role.ADMIN in roles:
            raise forbidden("An API token cannot create or change an admin.")
