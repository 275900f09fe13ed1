"""Serving the built UI."""

import mimetypes
from pathlib import Path

from flask import Flask, Response, abort, request, send_from_directory

STATIC = Path(__file__).parents[2] / "static"
_DAY = 24 * 3600
_YEAR = 365 * _DAY
# Long enough for the days off around Easter or Christmas.
_DRIVERS_PAGE_LASTS = 14 * _DAY


def serve_pages(app: Flask) -> None:
    app.add_url_rule("/assets/<path:name>", "asset", _asset)
    app.before_request(_page)


def _asset(name: str) -> Response:
    # The build puts a content hash in each name, and a gzipped copy beside each text file.
    zipped = request.accept_encodings["gzip"] > 0 and name.endswith((".js", ".css"))
    response = send_from_directory(
        STATIC / "assets",
        f"{name}.gz" if zipped else name,
        mimetype=mimetypes.guess_type(name)[0],
        max_age=_YEAR,
    )
    if zipped:
        response.content_encoding = "gzip"
    response.vary.add("Accept-Encoding")
    response.cache_control.immutable = True
    return response


def _page() -> Response | None:
    """Every other path is the UI's to route."""
    if request.path == "/api/docs":
        return send_from_directory(STATIC, "api-docs.html")
    if (
        request.url_rule
        or request.method not in ("GET", "HEAD")
        or request.path.split("/")[1] == "api"
    ):
        return None
    if not (STATIC / "index.html").exists():
        abort(503, "The UI is not built. Run: npm ci && npm run build")
    # The driver's page may be reopened without signal. It refreshes this copy on every visit.
    max_age = _DRIVERS_PAGE_LASTS if request.path == "/dashboard/driver" else None
    return send_from_directory(STATIC, "index.html", max_age=max_age)
