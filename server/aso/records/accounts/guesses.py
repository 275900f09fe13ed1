"""Throttling of password guesses. The counts are in the database, so they hold across servers."""

import hmac
from collections.abc import Callable
from datetime import timedelta

from sqlalchemy import ColumnElement, delete, func, select

from aso.foundation.core import clock
from aso.foundation.core.bookkeeping import bookkeeping, locked, take_turn, unlocked_rows
from aso.foundation.core.database import db, start_writing
from aso.foundation.core.problems import Problem
from aso.foundation.core.scope import unscoped
from aso.foundation.core.settings import settings
from aso.records.accounts.models import Guess, User
from aso.records.accounts.passwords import turn_to_check
from aso.records.accounts.security import check_password

WINDOW = timedelta(minutes=15)
# One address meets the first limit long before it can lock the account's owner out.
MOST_FOR_ACCOUNT_FROM_ADDRESS = 10
MOST_FOR_ACCOUNT = 50
MOST_FROM_ADDRESS = 200


@unscoped()
def count_guess(email: str, address: str) -> None:
    """A guess is stored before it is checked, so parallel guesses and refused ones all count."""
    account = _account(email)
    same_account = Guess.account == account
    same_address = Guess.address == address
    with bookkeeping():
        take_turn("guesses")
        _forget(Guess.made_at < clock.now() - WINDOW)
        for condition, limit in (
            (same_account & same_address, MOST_FOR_ACCOUNT_FROM_ADDRESS),
            (same_account, MOST_FOR_ACCOUNT),
            (same_address, MOST_FROM_ADDRESS),
        ):
            count = db.session.scalar(select(func.count(Guess.id)).where(condition)) or 0
            if count >= limit:
                raise Problem(
                    429, "TOO_MANY_ATTEMPTS", "Too many wrong passwords. Try again in 15 minutes."
                )
        db.session.add(Guess(account=account, address=address, made_at=clock.now()))


@unscoped()
def try_password(
    email: str, password: str, address: str, begin: Callable[[], None] = start_writing
) -> User | None:
    """The user comes locked, in the transaction that `begin` starts once the password is right."""
    count_guess(email, address)
    with turn_to_check():
        user = check_password(email, password)
    if user is None:
        return None
    checked = user.password
    user_id = user.id
    begin()
    # The user is read afresh, and may have changed during the check or the wait.
    locked(User, user_id)
    _forget(Guess.account == _account(email), Guess.address == address)
    return user if user.password == checked and user.can_log_in else None


@unscoped()
def forget_guesses(email: str) -> None:
    _forget(Guess.account == _account(email))


def _forget(*conditions: ColumnElement[bool]) -> None:
    db.session.execute(delete(Guess).where(unlocked_rows(Guess, *conditions)))


def _account(email: str) -> str:
    # People type passwords into the e-mail box.
    return hmac.new(settings().secret_key.encode(), email.lower().encode(), "sha256").hexdigest()
