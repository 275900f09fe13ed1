"""Looking a business up by its IČO."""

import json
from dataclasses import replace

import pytest

from aso.foundation.core.settings import load_settings
from aso.records.customers import ares as client
from tests.support.ares import BAKERY, NOT_FOUND, PATH, stand_in_for_ares
from tests.support.installation import outside_data

ICO = BAKERY["ico"]
SEATS = [
    ({"nazevObce": "Lhota", "nazevCastiObce": "Dolní Lhota", "cisloDomovni": 5}, "Dolní Lhota 5"),
    ({"nazevObce": "Lhota", "cisloDomovni": 5, "typCisloDomovni": 2}, "Lhota č. ev. 5"),
    ({"nazevUlice": "Hlavná", "cisloDoAdresy": "3/B", "pscTxt": "811 01"}, "Hlavná 3/B"),
    ({"textovaAdresa": "Náves 1, Lhota"}, "Náves 1, Lhota"),
]


@pytest.fixture
def ares(app, monkeypatch, tmp_path):
    client._answer_of_the_day.cache_clear()
    with stand_in_for_ares() as ares:
        url = load_settings({"ASO_DATA_DIR": str(tmp_path), "ASO_ARES_URL": ares.url}).ares_url
        monkeypatch.setitem(app.config, "ASO", replace(app.config["ASO"], ares_url=url))
        yield ares


def test_the_stand_in_follows_the_registers_own_description():
    described = json.loads(outside_data("ares/AresRestApi-verejne.json").read_bytes())
    schemas = described["components"]["schemas"]
    assert described["servers"][0]["url"] + "/ekonomicke-subjekty/" == PATH
    examples = [("EkonomickySubjektZaklad", BAKERY), ("Chyba", NOT_FOUND)]
    examples += [("Adresa", seat) for seat in (BAKERY["sidlo"], *(seat for seat, _ in SEATS))]
    for name, example in examples:
        for key, value in example.items():
            kind = schemas[name]["properties"][key].get("type")
            assert kind in (None, {str: "string", int: "integer", dict: None}[type(value)])


def test_a_business_is_asked_for_once_however_its_number_is_spaced(admin, ares):
    assert (
        admin.get("ares", ico="999 00 017")
        == admin.get("ares", ico=ICO)
        == {
            "ico": ICO,
            "name": "Pekárna U Mostu s.r.o.",
            "dic": "CZ99900017",
            "street": "Mostní 412/7a",
            "city": "Kroměříž",
            "postalCode": "767 01",
            "country": "CZ",
            "endedOn": None,
        }
    )
    assert ares.asked == [PATH + ICO]


@pytest.mark.parametrize(("seat", "street"), SEATS)
def test_any_kind_of_seat_gives_a_street(admin, ares, seat, street):
    ares.subjects[ICO] = BAKERY | {"sidlo": seat, "dicSkDph": "CZ699000001"}
    found = admin.get("ares", ico=ICO)
    assert (found["street"], found["dic"]) == (street, "CZ699000001")


def test_a_mistyped_number_is_never_sent_and_an_unknown_one_is_named(admin, ares):
    assert admin.expect(422, "GET", "ares", query={"ico": "99900018"})["errors"] == {"ico": "ico"}
    assert ares.asked == []
    assert admin.get("ares", 404, ico="99900009")["code"] == "ARES_NOT_FOUND"


@pytest.mark.parametrize("fault", [(500, "{}"), (200, "<html>"), (200, "[]"), (302, ""), None])
def test_a_register_that_is_broken_or_slow_is_named_and_asked_again(
    admin, ares, monkeypatch, fault
):
    ares.fault = fault
    with monkeypatch.context() as patched:
        if fault is None:
            patched.setattr(client, "SECONDS", 0.05)
            ares.may_answer.clear()
        assert admin.get("ares", 502, ico=ICO)["code"] == "ARES_UNAVAILABLE"
    ares.fault = None
    ares.may_answer.set()
    assert admin.get("ares", ico=ICO)["ico"] == ICO


def test_an_empty_address_turns_it_off(admin):
    assert not admin.get("installation")["asksAres"]
    assert admin.get("ares", 409, ico=ICO)["code"] == "ARES_OFF"
