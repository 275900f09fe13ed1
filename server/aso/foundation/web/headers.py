"""What every answer tells the browser that it may do."""

from urllib.parse import urlsplit

from flask import Response, request

from aso.foundation.core.settings import settings


def add_safety_headers(response: Response) -> Response:
    public = urlsplit(settings().public_url)
    tiles = urlsplit(settings().tile_url.replace("{s}", "*"))
    policy = {
        "default-src": "'none'",
        "script-src": "'self'",
        # MUI writes its styles into the page.
        "style-src": "'self' 'unsafe-inline'",
        "img-src": "'self' data: blob:"
        + (f" {tiles.scheme}://{tiles.netloc}" if tiles.scheme else ""),
        "font-src": "'self' data:",
        "connect-src": "'self'",
        "form-action": "'self'",
        "object-src": "'none'",
        "base-uri": "'none'",
        "frame-ancestors": "'none'",
    }
    response.headers["Content-Security-Policy"] = "; ".join(
        f"{name} {sources}" for name, sources in policy.items()
    )
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "strict-origin"
    response.headers["Cross-Origin-Opener-Policy"] = "same-origin"
    if public.scheme == "https":
        response.headers["Strict-Transport-Security"] = "max-age=31536000; includeSubDomains"
    # A calendar feed says for itself that its app may keep it.
    if request.path.startswith("/api/") and not response.cache_control.private:
        response.cache_control.no_store = True
    return response
