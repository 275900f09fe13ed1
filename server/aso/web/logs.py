"""Each request has an id, in its answer and in its log lines. No line has a query, a header or a body."""

import logging
import secrets
import time

from flask import Flask, Response, g, has_request_context, request

from aso.web.access import current_actor

_SLOW_SECONDS = 1
_requests = logging.getLogger("aso.requests")


def log_requests(app: Flask) -> None:
    app.before_request(_begin)
    app.after_request(_end)


def log_to_stderr() -> None:
    handler = logging.StreamHandler()
    handler.addFilter(_name_the_request)
    line = "%(asctime)s %(levelname)s %(request_id)s %(message)s"
    logging.basicConfig(format=line, handlers=[handler], force=True)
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
    if request.method not in ("GET", "HEAD") or response.status_code >= 400 or seconds > _SLOW_SECONDS:
        facts = request.method, request.path[:200], response.status_code, 1000 * seconds
        _requests.info("%s %r %d %.0f ms user=%s from=%s", *facts, current_actor().id, request.remote_addr)
    return response
