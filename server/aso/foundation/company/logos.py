"""The hauler's logo, which the API takes and gives as a data URL."""

import base64
import io

from aso.foundation.company.models import Company, Logo
from aso.foundation.core.database import db
from aso.foundation.core.images import pixels_of
from aso.foundation.core.problems import invalid

# It prints 50 mm wide.
_MOST_PIXELS = (600, 240)


def logo_url(company: Company) -> str | None:
    if company.logo_id is None:
        return None
    return "data:image/png;base64," + base64.b64encode(logo_png(company.logo_id)).decode()


def logo_png(logo_id: int) -> bytes:
    return db.session.get_one(Logo, logo_id).content


def stored_logo_id(company: Company, url: str | None) -> int | None:
    """The former logo stays, for the invoices that were issued with it."""
    if url == logo_url(company):
        return company.logo_id
    if url is None:
        return None
    try:
        upload = base64.b64decode(url.partition(",")[2], validate=True)
    except ValueError as error:
        raise invalid("logo", "notAPhoto") from error
    png = io.BytesIO()
    pixels_of(upload, _MOST_PIXELS, "RGBA", "logo").save(png, "PNG")
    logo = Logo(content=png.getvalue())
    db.session.add(logo)
    db.session.flush()
    return logo.id
