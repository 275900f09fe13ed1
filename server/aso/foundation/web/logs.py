"""Each request has an id, in its answer and in its log lines.

No line has a query, a header or a body.
"""

import logging
import secrets
import time

from flask import Flask, Response, g, has_request_context, request

from aso.foundation.web.access import current_actor

_SLOW_SECONDS = 1
_requests = logging.getLogger("aso.requests")


class _Entry(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        # An error may quote what someone sent, which must not pass for an entry of its own.
        return "\n    ".join(super().format(record).splitlines())


def log_account(user_id: int) -> None:
    """Whose account a request without a login is about."""
    g.account_id = user_id


def log_requests(app: Flask) -> None:
    app.before_request(_begin)
    app.after_request(_end)


def log_to_stderr() -> None:
    handler = logging.StreamHandler()
    handler.addFilter(_name_the_request)
    handler.setFormatter(
        _Entry("%(asctime)s %(levelname)s %(request_id)s %(message)s", "%Y-%m-%dT%H:%M:%S%z")
    )
    logging.basicConfig(handlers=[handler], force=True)
    # Flask gives its logger a handler of its own, which would print each line again.
    logging.getLogger("aso").handlers.clear()
    _requests.setLevel(logging.INFO)


def _name_the_request(record: logging.LogRecord) -> bool:
    record.request_id = g.get("request_id", "-") if has_request_context() else "-"
    return True


def _begin() -> None:
    g.request_id, g.started = secrets.token_hex(6), time.perf_counter()


def _end(response: Response) -> Response:
    response.headers["X-Request-Id"] = g.request_id
    seconds = time.perf_counter() - g.started
    if (
        request.method not in ("GET", "HEAD")
        or response.status_code >= 400
        or seconds > _SLOW_SECONDS
    ):
        facts = request.method, request.path[:200], response.status_code, 1000 * seconds
        who = current_actor().id or g.get("account_id"), request.remote_addr
        problem = response.json if response.mimetype == "application/problem+json" else None
        _requests.info(
            "%s %r %d %.0f ms user=%s from=%s code=%s", *facts, *who, problem and problem["code"]
        )
    return response
