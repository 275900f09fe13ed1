"""Looking a Czech business up in ARES, the state's register, by its IČO."""

from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from http import HTTPStatus
from typing import Any
from urllib.error import HTTPError

import orjson
from marshmallow import EXCLUDE, Schema, ValidationError, fields

from aso.foundation.core import clock
from aso.foundation.core.fetching import FETCH_ERRORS, fetch
from aso.foundation.core.problems import Problem, conflict
from aso.foundation.core.settings import settings
from aso.foundation.web.rates import Tally

SECONDS = 5.0
_MOST_BYTES = 1_000_000
# ARES blocks a caller at 500, and several servers may share one address.
_MOST_IN_A_MINUTE = 100
_REGISTRATION_NUMBER = 2
_asked = Tally()


@dataclass(frozen=True, kw_only=True)
class Business:
    ico: str
    name: str
    dic: str | None
    street: str | None
    city: str | None
    postal_code: str | None
    country: str
    ended_on: date | None


def _optional(kind: type[fields.Field[Any]], key: str) -> Any:
    return kind(data_key=key, load_default=None)


class _SeatSchema(Schema):
    country = _optional(fields.String, "kodStatu")
    town = _optional(fields.String, "nazevObce")
    part = _optional(fields.String, "nazevCastiObce")
    prague_district = _optional(fields.String, "nazevMestskehoObvodu")
    street = _optional(fields.String, "nazevUlice")
    house = _optional(fields.Integer, "cisloDomovni")
    kind_of_house = _optional(fields.Integer, "typCisloDomovni")
    number = _optional(fields.Integer, "cisloOrientacni")
    letter = _optional(fields.String, "cisloOrientacniPismeno")
    numbers_as_text = _optional(fields.String, "cisloDoAdresy")
    postal_code = _optional(fields.Integer, "psc")
    postal_code_as_text = _optional(fields.String, "pscTxt")
    whole = _optional(fields.String, "textovaAdresa")


class _SubjectSchema(Schema):
    name = fields.String(data_key="obchodniJmeno", required=True)
    dic = _optional(fields.String, "dic")
    group_dic = _optional(fields.String, "dicSkDph")
    ended_on = _optional(fields.Date, "datumZaniku")
    seat = fields.Nested(_SeatSchema, data_key="sidlo", unknown=EXCLUDE, load_default=None)


def look_up(ico: str) -> Business:
    """For a valid IČO, since ARES also blocks those who ask for invalid ones."""
    url = settings().ares_url
    if url is None:
        raise conflict("ARES_OFF", "ASO_ARES_URL is empty, so ARES is not asked.")
    try:
        business = _answer_of_the_day(url, ico, clock.today())
    except (*FETCH_ERRORS, ValidationError) as error:
        raise _unavailable() from error
    if business is None:
        raise Problem(404, "ARES_NOT_FOUND", "ARES knows no business with this IČO.")
    return business


@lru_cache(1000)
def _answer_of_the_day(url: str, ico: str, _: date) -> Business | None:
    """Kept, since repeated questions can get a caller blocked too."""
    if _asked.count(url) > _MOST_IN_A_MINUTE:
        raise _unavailable()
    try:
        answer = fetch(f"{url}/ekonomicke-subjekty/{ico}", SECONDS, _MOST_BYTES)
    except HTTPError as error:
        if error.code == HTTPStatus.NOT_FOUND:
            return None
        raise
    subject = _SubjectSchema(unknown=EXCLUDE).load(orjson.loads(answer))
    seat = subject["seat"] or _SeatSchema().load({})
    code = f"{seat['postal_code']:05}" if seat["postal_code"] else None
    return Business(
        ico=ico,
        name=subject["name"],
        # A member of a VAT group is invoiced under the group's number.
        dic=subject["group_dic"] or subject["dic"],
        street=_street_of(seat),
        city=seat["prague_district"] or seat["town"],
        postal_code=f"{code[:3]} {code[3:]}" if code else seat["postal_code_as_text"],
        country=seat["country"] or "CZ",
        ended_on=subject["ended_on"],
    )


def _street_of(seat: dict[str, Any]) -> str | None:
    """A village without streets has its own name in their place."""
    house = seat["house"] and str(seat["house"])
    if house and seat["kind_of_house"] == _REGISTRATION_NUMBER:
        house = f"č. ev. {house}"
    number = seat["number"] and f"{seat['number']}{seat['letter'] or ''}"
    numbers = "/".join(filter(None, [house, number])) or seat["numbers_as_text"]
    name = seat["street"] or seat["part"] or seat["town"]
    whole: str | None = seat["whole"]
    return " ".join(filter(None, [name, numbers])) or whole


def _unavailable() -> Problem:
    return Problem(502, "ARES_UNAVAILABLE", "ARES does not answer. Try again, or type the details.")
