"""How often one caller may call. Each server counts for itself; password guesses are counted in the database."""

from flask import Flask, current_app, request
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from aso.core.actor import Actor
from aso.core.problems import Problem

ADMIN_PER_MINUTE = 6000
OTHERS_PER_MINUTE = 1200


def limit_rates(app: Flask) -> None:
    app.extensions["aso_rates"] = FixedWindowRateLimiter(MemoryStorage())


def check_rate(actor: Actor) -> None:
    limit = RateLimitItemPerMinute(ADMIN_PER_MINUTE if actor.is_admin else OTHERS_PER_MINUTE)
    if not current_app.extensions["aso_rates"].hit(limit, actor.login_id or request.remote_addr or ""):
        raise Problem(429, "TOO_MANY_REQUESTS", "Too many calls. Wait a minute.")
