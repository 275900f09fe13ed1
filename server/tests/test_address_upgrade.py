import json

import pytest

from aso.records.places.matching import Locator
from aso.records.places.register import load_register
from tests.support.register import register_zip
from tests.test_backups import admin_of
from tests.test_upgrade import upgraded  # noqa: F401

CANDIDATE = {
    "street": "Ploužnice 30",
    "city": "Lipí",
    "part": "Ploužnice",
    "postal_code": "373 84",
    "lat": 50.5,
    "lon": 15.3,
}
RELEASED = [
    "INSERT INTO streets (id, town_code, town, part, name, search_town, search_part, search_name) "
    "VALUES (901, 2, 'Lipí', 'Ploužnice', 'Ploužnice', 'lipi', 'plouznice', 'plouznice'), "
    "(902, 3, 'Ústí nad Labem', 'Klíše', 'nám. Míru', 'usti nad labem', 'klise', 'nam. miru')",
    "INSERT INTO addresses (id, street_id, house_number, street_number, postal_code, lat, lon) "
    "VALUES (901, 901, '30', NULL, '37384', 50.5, 15.3), (902, 902, '7', '4a', '40001', 50.6, 14)",
    "UPDATE places SET lat = NULL, lon = NULL",
    "INSERT INTO address_matches (place_id, candidates, version) "
    f"SELECT min(id), '{json.dumps([CANDIDATE])}', 1 FROM places",
]


def latitude_of(line, city):
    match = Locator().find(line, city, None)
    return match.addresses[0].lat if match.is_sure else None


@pytest.mark.both_databases
@pytest.mark.parametrize("upgraded", [RELEASED], indirect=True)
def test_a_register_loaded_by_the_release_is_searched_and_replaced(upgraded):  # noqa: F811
    admin = admin_of(upgraded)
    assert admin.get("addresses/register")["towns"] == 2
    [match] = admin.get("addressMatches")
    assert match["candidates"][0]["source"] == "register"
    with upgraded.app_context():
        assert latitude_of("Ploužnice 30", "Lipí") == 50.5
        load_register(register_zip(), lambda _: None)
        assert latitude_of("Ploužnice 30", "Lipí") is None
        assert latitude_of("náměstí Míru 4a", "Ústí n. L.") == 50.6
