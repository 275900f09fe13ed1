"""Flask-AppBuilder's security manager, fed from ASO's logins and rights table."""

from collections.abc import Mapping
from typing import Any

from flask import current_app, g
from flask_appbuilder.security.sqla.manager import SecurityManager
from flask_appbuilder.security.sqla.models import Role
from sqlalchemy import select

from aso.foundation.core.actor import Profile
from aso.foundation.core.database import db
from aso.foundation.core.scope import unscoped
from aso.foundation.web.access import Rights, rights
from aso.foundation.web.logs import log_account
from aso.records.accounts.logins import actor_of, user_of_login
from aso.records.accounts.models import User


def role_patterns(table: Mapping[str, Rights]) -> dict[str, list[tuple[str, str]]]:
    # Patterns match by prefix, so without the $ `customers` would also grant
    # `customersPickupPlaces`.
    patterns: dict[str, list[tuple[str, str]]] = {}
    for profile in Profile:
        if profile == Profile.ANYONE:
            continue
        patterns[profile] = []
        for name, line in table.items():
            patterns[profile] += [
                (f"{name}$", f"can_{action}$") for action in line.of(profile).actions
            ]
    return patterns


@unscoped()
def check_password(email: str, password: str) -> User | None:
    user: User | None = current_app.extensions["appbuilder"].sm.auth_user_db(email, password)
    return user


class Security(SecurityManager):
    user_model = User

    def is_item_public(self, permission_name: str, view_name: str) -> bool:
        action = permission_name.removeprefix("can_")
        return view_name in rights() and action in rights()[view_name].anyone

    def load_user_jwt(self, _jwt_header: Any, jwt_data: dict[str, Any]) -> User | None:
        user = user_of_login(jwt_data.get("login"))
        if user:
            g.actor = actor_of(user, jwt_data)
        return user

    def get_user_roles(self, user: User) -> list[object]:
        return [Role(name=user.profile)]

    def find_user(self, username: str | None = None, email: str | None = None) -> User | None:
        address = (username or email or "").lower()
        user = db.session.scalar(select(User).where(User.email == address))
        if user:
            log_account(user.id)
        return user if user and user.has_password and user.can_log_in else None

    # The stock versions of these two commit in the middle of a request.
    def update_user_auth_stat(self, user: User, success: bool = True) -> None:
        pass

    def noop_user_update(self, user: Any) -> None:
        pass
