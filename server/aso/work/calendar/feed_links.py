"""The secret addresses of feeds."""

import hashlib
import hmac
import secrets

from sqlalchemy import delete, select

from aso.foundation.core.database import db
from aso.foundation.core.scope import unscoped
from aso.foundation.core.settings import settings
from aso.work.calendar.models import Feed, PlaceFeed, Subscription


@unscoped()
def link_of(user_id: int, place_id: int | None = None) -> str | None:
    feed: Subscription | None
    if place_id is None:
        feed = db.session.get(Feed, user_id)
    else:
        feed = db.session.get(PlaceFeed, {"user_id": user_id, "place_id": place_id})
    if feed is None:
        return None
    token = _token(feed.seed)
    if _digest(token) != feed.digest:
        # The secret key has changed. The old address still works, but cannot be shown again.
        return None
    return f"{settings().public_url}/api/calendarFeed/pickups.ics?token={token}"


@unscoped()
def renew_link(user_id: int) -> None:
    """The links of single places end with the earlier one."""
    db.session.execute(delete(PlaceFeed).filter_by(user_id=user_id))
    _give_new_token(db.session.get(Feed, user_id) or Feed(user_id=user_id))


@unscoped()
def renew_place_link(user_id: int, place_id: int) -> None:
    if db.session.get(Feed, user_id) is None:
        renew_link(user_id)
    key = {"user_id": user_id, "place_id": place_id}
    _give_new_token(db.session.get(PlaceFeed, key) or PlaceFeed(**key))


@unscoped()
def revoke_links(user_id: int) -> None:
    db.session.execute(delete(Feed).filter_by(user_id=user_id))


@unscoped()
def revoke_place_link(user_id: int, place_id: int) -> None:
    db.session.execute(delete(PlaceFeed).filter_by(user_id=user_id, place_id=place_id))


def feed_with(token: str) -> Feed | PlaceFeed | None:
    digest = _digest(token)
    whole = db.session.scalar(select(Feed).filter_by(digest=digest))
    return whole or db.session.scalar(select(PlaceFeed).filter_by(digest=digest))


def _give_new_token(feed: Subscription) -> None:
    feed.seed = secrets.token_urlsafe()
    feed.digest = _digest(_token(feed.seed))
    db.session.add(feed)
    db.session.flush()


def _token(seed: str) -> str:
    key = settings().secret_key.encode()
    return hmac.new(key, f"calendar feed {seed}".encode(), "sha256").hexdigest()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
