"""How typed addresses are matched to the register's and the map's."""

import random
from collections import Counter
from dataclasses import replace
from importlib import import_module

import osmium
import pytest

from aso.foundation.core.database import db
from aso.foundation.core.problems import Problem
from aso.foundation.core.text import fold
from aso.records.places import editions, register
from aso.records.places.addresses import shown_address, suggestions
from aso.records.places.map_addresses import MapAddress, load_map_addresses
from aso.records.places.matching import Locator
from aso.records.places.models import Address, AddressEdition
from aso.records.places.names import name_of
from tests.support.address_sweep import WORDINGS, Judge, rows_of
from tests.support.installation import outside_data
from tests.support.register import HEADER

# Town, part, street, the house's number, that in the street, and the postal code.
HOUSES = """
Ralsko;Ploužnice;;30;;47124
Ralsko;Ploužnice;;E30;;47124
Ralsko;Ploužnice;;E31;;47124
Ralsko;Kuřívody;;30;;47124
Ralsko;Kuřívody;;701;;47124
Ralsko;Hradčany;;8;;47124
Hradčany;Hradčany;;8;;66603
Kadlec;Kadlec;;5;;38301
Bořislav;Bořislav;;5;;41501
Chleb;Střev;;5;;28802
Lomnice;Lomnice;Nová;9;;67923
Lomnice nad Popelkou;Lomnice nad Popelkou;Stará Lomnice;12;;51251
Lomnice nad Popelkou;Lomnice nad Popelkou;Karla Čapka;13;;51251
Lomnice nad Popelkou;Lomnice nad Popelkou;Nová;14;;51251
Želechovice nad Dřevnicí;Želechovice nad Dřevnicí;Paseky;3;;76311
Praha;Nusle;Táborská;123;4a;14000
Praha;Nusle;Táborská;124;4;14000
Praha;Nusle;Táborská;125;5e;14000
Praha;Nusle;Táborská;E5;;14000
Praha;Nusle;5. května;800;5;14000
Praha;Michle;5. května;801;9;14000
Praha;Vinohrady;náměstí Míru;820;9;12000
Praha;Vinohrady;Anny Letenské;34;7;12000
Brno;Líšeň;28. října;200;15;62800
Brno;Líšeň;1. máje;201;1;62800
Brno;Líšeň;T. G. Masaryka;202;2;62800
Brno;Líšeň;Dr. Edvarda Beneše;203;3;62800
Brno;Líšeň;třída Kpt. Jaroše;204;4;62800
Brno;Líšeň;Smetanovo nábřeží;205;5;62800
Brno;Líšeň;sídl. Svobody;206;6;62800
Brno;Líšeň;Školní;207;7;62800
Brno;Líšeň;Školní náměstí;208;7;62800
Brno;Líšeň;Školní náměstí;209;8;62800
Brno;Líšeň;Náměstí;210;1;62800
Brno;Líšeň;U Potoka;211;2;62800
Brno;Líšeň;Kuřívody;701;;62800
Zlín;Karlov;Karlov;5;9;76001
Zlín;Karlov;Karlov;6;5;76001
Zlín;Lhota;;1;;76001
Zlín;Lhota u Lesa;;1;;76001
Zlín;Ves I;;2;;76001
Zlín;Ves II;;2;;76001
Děčín;Děčín IV-Podmokly;;77;;40502
"""


def register_of(houses):
    lines = [HEADER]
    codes = {}
    for at, house in enumerate(houses.strip().splitlines()):
        town, part, street, number, in_street, post = house.split(";")
        code = codes.setdefault(town, len(codes) + 1)
        kind = "č.ev." if "E" in number else "č.p."
        position = ";" if "?" in number else f"{600_000 + 100 * at};1100000"
        numbers = f"{kind};{number.strip('E?')};{in_street};"
        lines.append(f"1;{code};{town};;;;;1;{part};1;{street};{numbers};{post};{position};")
    return "\n".join(lines).encode("cp1250")


def load(houses):
    return register.load_register(register_of(houses), lambda _: None)


def located(line, city=None, postal_code=None):
    """The sure address, or else a list of those that are offered."""
    match = Locator().find(line, city, postal_code)
    streets = [shown_address(house).street for house in match.addresses]
    return streets[0] if match.is_sure else streets


@pytest.fixture
def stored(empty):
    with empty.app_context():
        yield


SURE = {
    "Ploužnice 30": [
        ("Ploužnice 30", "Ralsko"),
        ("plouznice 30",),
        ("č.p. 30", "Ploužnice"),
        ("čp.30", "Ralsko - Ploužnice"),
        ("Ralsko-Ploužnice 30",),
        ("30 Ploužnice", "Ralsko"),
        ("obec Ralsko, část Ploužnice, č.p. 30",),
        ("Ploužnice číslo popisné 30, 471 24 Ralsko, Česká republika",),
        ("Ploužnice 30", "Mimoň", "471 24"),
        ("Ploužnice 30", "Ralsko, okr. Česká Lípa"),
        ("Pekárna, Ploužnice č. 30", "Ralsko"),
    ],
    "Ploužnice č. ev. 30": [
        (f"Ploužnice {number}", "Ralsko")
        for number in ("č. ev. 30", "E30", "ev.č.30", "če 30", "č.e. 30", "30 ev.", "30E", "ev30")
    ],
    "Kuřívody 701": [("č. p. 701", "Ralsko"), ("Ralsko 701",), ("Kuřívody 701", None, "47124")],
    "Karlov 5/9": [("Karlov 9", "Zlín"), ("Karlov č.p. 5", "Zlín")],
    "Lhota 1": [("Lhota 1", "Zlín")],
    "Ves I 2": [("Ves I 2", "Zlín")],
    "Kadlec 5": [("Kadlec 5",)],
    "Bořislav 5": [("Bořislav 5, Bořislav 1",)],
    "Střev 5": [("Střev 5", "Chleb")],
    "Hradčany 8": [("Hradčany 8", "Ralsko"), ("Hradčany 8", None, "66603")],
    "Nová 14": [
        ("Nová 14", "Lomnice n. Pop."),
        ("Nová 14, Lomnice n/P",),
        ("Nová 14", "Lomnice", "512 51"),
        ("Lomnice nad Popelkou 14",),
    ],
    "Karla Čapka 13": [
        (line, "Lomnice nad Popelkou") for line in ("K. Čapka 13", "Čapka 13", "K.Čapka13")
    ],
    "Paseky 3": [("Paseky 3", "Želechovice")],
    "Táborská 123/4a": [
        ("Táborská 123/4a", "Praha 4"),
        ("Táborská 123 / 4 A", "Praha 4 - Nusle"),
        ("Táborská 4a", "Praha 4-Pankrác"),
        ("Táborská 4a/123", "Praha"),
        ("Táborská č.p. 123 č.o. 4a", "Praha"),
        ("Táborská č.p. 123, č. or. 4a", "Praha"),
        ("Praha 4, Táborská 123",),
        ("Táborská 4a 140 00 Praha 4",),
        ("140 00 Praha 4, Táborská 4a",),
        ("Táborská 4a, Nusle, 14000 Praha 4",),
        ("Táborská ul. 4a (vchod ze dvora), 2. patro", "Praha"),
        ("Táborská 4a - ALBERT", "Praha", "100 00"),
        ("Nusle 123", "Praha"),
    ],
    "Táborská 125/5e": [("Táborská 5E", "Praha")],
    "Táborská č. ev. 5": [("Táborská E5", "Praha")],
    "5. května 800/5": [
        ("5. května 5", "Praha"),
        ("5 5. května", "Praha"),
        ("5 května 5, Praha 4",),
    ],
    "5. května 801/9": [("5.května 9", "Praha"), ("5. května 801/9", "Praha - Nusle")],
    "náměstí Míru 820/9": [(line, "Praha") for line in ("nám. Míru 9", "Míru 9", "Nam Miru 820")],
    "Anny Letenské 34/7": [("A. Letenské 7", "Praha 2")],
    "28. října 200/15": [("28. října 15", "Brno-Líšeň"), ("ul. 28.října 200 Brno",)],
    "1. máje 201/1": [("1. máje 1", "Brno"), ("Prvního máje 1", "Brno-sever")],
    "T. G. Masaryka 202/2": [
        (f"{name} 2", "Brno")
        for name in ("T.G.Masaryka", "T G Masaryka", "Tomáše Garrigua Masaryka", "Masaryka")
    ],
    "Dr. Edvarda Beneše 203/3": [(f"{name} 3", "Brno") for name in ("Dr. E. Beneše", "E. Beneše")],
    "třída Kpt. Jaroše 204/4": [("tř. kapitána Jaroše 4", "Brno"), ("Kpt. Jaroše 4", "Brno")],
    "Smetanovo nábřeží 205/5": [("Smetanovo nábř. 5", "Brno")],
    "sídl. Svobody 206/6": [("Sídliště Svobody 6", "Brno")],
    "Školní 207/7": [("Školní 7", "Brno")],
    "Školní náměstí 208/7": [("Školní nám. 7", "Brno")],
    "Náměstí 210/1": [("nám. 1", "Brno"), ("Náměstí 1, Brno",)],
    "Děčín IV-Podmokly 77": [("Podmokly 77", "Děčín"), ("Děčín IV-Podmokly 77",)],
}

# With the first address that is offered, if any.
NOT_SURE = [
    (("č.p. 30", "Ralsko"), "Kuřívody 30"),
    (("Kuřívody 701",), "Kuřívody 701"),
    (("Karlov 5", "Zlín"), "Karlov 5/9"),
    (("Hradčany 8",), "Hradčany 8"),
    (("Ploužnice 31", "Ralsko"), "Ploužnice č. ev. 31"),
    (("Ploužnice 30", "Semily"), "Ploužnice 30"),
    (("Ploužnice 30, Semily",), "Ploužnice 30"),
    (("Ploužnice 30", "Ralsko", "51251"), "Ploužnice 30"),
    (("Ploužnce 30", "Ralsko"), "Ploužnice 30"),
    (("Nová 14", "Lomnice"), "Nová 14"),
    (("Nová 14", "Lomnice nad Lužnicí"), "Nová 14"),
    (("Táborská, Praha 4",), "Táborská 123/4a"),
    (("Táborská 4a", "Prha"), "Táborská 123/4a"),
    (("Táborská 124/5e", "Praha"), "Táborská 124/4"),
    (("Táborská 4, 123", "Praha"), "Táborská 123/4a"),
    (("naproti Táborská 4", "Praha"), "Táborská 124/4"),
    (("Školní 8", "Brno"), "Školní náměstí 209/8"),
    (("J. Čapka 13", "Lomnice nad Popelkou"), "Karla Čapka 13"),
    (("9. května 5", "Praha"), None),
    (("Potoka 2", "Brno"), None),
    (("Neznámá 701", "Ralsko"), None),
    (("Neznámá, 701", "Ralsko"), None),
    (("Neznámá 5, Kadlec 5",), None),
    (("Ralsko 30", "Ralsko"), "Kuřívody 30"),
    (("Táborská 4", "Brno"), None),
]


@pytest.mark.both_databases
def test_usual_wordings_find_their_house(stored):
    load(HOUSES)
    expected = {typed: street for street, wordings in SURE.items() for typed in wordings}
    assert {typed: located(*typed) for typed in expected} == expected


def test_doubtful_words_locate_nothing_but_offer_the_likeliest(stored):
    load(HOUSES)
    outcomes = {typed: located(*typed) for typed, _ in NOT_SURE}
    assert {typed: found[:1] for typed, found in outcomes.items()} == {
        typed: [first] if first else [] for typed, first in NOT_SURE
    }


def test_any_jumble_of_address_words_gets_an_answer(stored):
    load(HOUSES)
    mapped({"street": "Nová", "house_number": "5"}, {"place": "Lhota", "house_number": "1"})
    words = [*HOUSES.replace(";", " ").split(), *",-/.()%_ ²\x00", "č.p.", "E", "9" * 30, "str."]
    chance = random.Random(1)
    for _ in range(300):
        line, city = (" ".join(chance.choices(words, k=chance.randrange(most))) for most in (7, 3))
        match = Locator().find(line, city, None)
        assert len(match.addresses) == 1 or not match.is_sure
        assert all(address.lat for address in suggestions(line))


def test_a_house_without_coordinates_is_not_taken_for_another_with_its_number(stored):
    assert load("Brno;Líšeň;Nová;5?;30;62800\nBrno;Líšeň;Nová;300;5;62800") == 1
    assert located("Nová 5", "Brno") == ["Nová 300/5"]
    assert located("Nová 5/30", "Brno") == ["Nová 300/5"]


def test_a_sample_of_the_real_register_is_found_in_every_wording(stored):
    rows = []
    for file in sorted(outside_data("ruian").glob("*.csv")):
        register.load_register(file.read_bytes(), lambda _: None)
        rows += rows_of(file.read_text(encoding="utf-8"))
    judge = Judge(rows)
    locator = Locator()
    chance = random.Random(1)
    outcomes = Counter()
    for wording in WORDINGS.values():
        for row in chance.sample([row for row in rows if row.position], 100):
            outcome = judge.outcome(locator, row, wording(row))
            assert outcome in ("found", "ambiguous"), wording(row)
            outcomes[outcome] += 1
    assert outcomes["ambiguous"] < outcomes["found"] / 20


@pytest.mark.both_databases
def test_suggestions_understand_the_same_wordings(stored):
    load(HOUSES)
    for text, first in {
        "Ploužnice E3": "Ploužnice č. ev. 30",
        "plouzn č.p. 30": "Ploužnice 30",
        "ul. Tábor 123/4": "Táborská 123/4a",
        "Táborská 4, Praha 4": "Táborská 124/4",
        "Dr. E. Beneše 3": "Dr. Edvarda Beneše 203/3",
        "sídliště Svob": "sídl. Svobody 206/6",
        "28. říj": "28. října 200/15",
    }.items():
        assert [address.street for address in suggestions(text)][:1] == [first], text


@pytest.mark.both_databases
def test_a_town_is_replaced_at_once_or_not_at_all(stored, monkeypatch):
    monkeypatch.setattr(register, "_ROWS_AT_ONCE", 2)
    monkeypatch.setattr(editions, "ROWS_PER_TRANSACTION", 2)
    old, new = (
        "\n".join(f"Lipí;Lipí;;{number};;37384" for number in numbers)
        for numbers in (range(1, 6), range(11, 16))
    )
    load(old)
    seen = []

    def look(_share):
        seen.append((located("Lipí 1"), located("Lipí 11") == "Lipí 11"))

    with pytest.raises(Problem, match="broken row, number 6"):
        register.load_register(register_of(new)[:-4], look)
    assert db.session.query(Address).count() == 5
    register.load_register(register_of(new), look)
    assert seen == [("Lipí 1", False)] * 5
    assert (located("Lipí 11"), located("Lipí 1")[0]) == ("Lipí 11", "Lipí 11")
    assert [db.session.query(kind).count() for kind in (AddressEdition, Address)] == [1, 5]


@pytest.mark.parametrize("encoding", ["cp1250", "utf_8", "utf_8_sig", "utf_16", "iso8859_2"])
def test_a_register_is_read_in_any_usual_encoding(stored, encoding):
    register.load_register(register_of(HOUSES).decode("cp1250").encode(encoding), lambda _: None)
    assert located("plouznice 30") == "Ploužnice 30"


def test_a_register_with_few_accents_is_not_taken_for_western(stored):
    houses = "\n".join(f"Kazivice;Kazivice;;{number};;37384" for number in range(1, 300))
    assert load(houses) == 299


def test_the_migration_picks_the_keys_that_a_load_does():
    migration = import_module("aso.foundation.migrations.versions.0015_addresses")
    names = {name for house in HOUSES.split("\n") for name in house.split(";")[:3]}
    names |= {"Na Nivách", "K urnovému háji", "J. V. Sládka", "Michaela z Mostu", "Sídliště II"}
    for name in names:
        assert migration.key_of(fold(name)) == name_of(name).key, name


NOWHERE = MapAddress(*[None] * 8, lat=48.4, lon=15.6)


def mapped(*tags):
    """Each 300 m north of the last, unless it says where."""
    addresses = [
        replace(NOWHERE, **{"lat": 48.4 + 0.003 * at, **each}) for at, each in enumerate(tags)
    ]
    return load_map_addresses(addresses, lambda _: None)


@pytest.mark.both_databases
def test_a_maps_german_and_austrian_addresses(stored):
    krems = {"city": "Krems an der Donau", "postal_code": "3500"}
    count = mapped(
        {"street": "Hauptstraße", "house_number": "5a", **krems},
        {"street": "Hauptstrasse", "house_number": "5 A", "lat": 48.4001, "city": "Krems"},
        {"street": "Göttweigergasse", "house_number": "4 - 8", **krems},
        {"street": "St.-Georgen-Straße", "house_number": "1;32 a-b", **krems},
        {"street": "Ringstraße", "house_number": "9/2", **krems},
        {"house_number": "36", **krems},
    )
    assert count == 5
    for typed, street in {
        ("Hauptstr. 5 a", "Krems an der Donau"): "Hauptstraße 5a",
        ("Haupt Straße 5a, A-3500 Krems",): "Hauptstraße 5a",
        ("Goettweiger Gasse 6", "3500 Krems"): "Göttweigergasse 6",
        ("Göttweigergasse 4-8",): "Göttweigergasse 4-8",
        ("Sankt Georgen Str. 32b", "Krems"): "St.-Georgen-Straße 32b",
        ("Ringstraße Nr. 9", "Krems"): "Ringstraße 9",
        ("Ringstraße 2", "Krems"): ["Ringstraße 9"],
        ("Hauptstraße 5", "Krems an der Donau"): ["Hauptstraße 5a"],
        ("Hauptplatz 5a", "Krems"): [],
        ("Ringstraße 9", "Linz"): [],
    }.items():
        assert located(*typed) == street, typed


@pytest.mark.both_databases
def test_a_maps_address_without_a_town_is_found_unless_something_contradicts_it(stored):
    mapped(
        {"street": "Weidgasse", "house_number": "1", "city": "Krems"},
        {"street": "Austraße", "house_number": "2", "nearest_town": "Weinzierl"},
        {"street": "Hofweg", "house_number": "3", "postal_code": "3500"},
        {"street": "Feldweg", "house_number": "4", "nearest_town": "Theta", "lat": 49},
        {"street": "Feldweg", "house_number": "4", "nearest_town": "Euben", "lat": 49.1},
        {"street": "Seeweg", "house_number": "5", "nearest_town": "Euben", "lat": 49.1},
        {"street": "Dlouhá", "house_number": "6", "nearest_town": "Praha", "lat": 50},
        {
            "street": "Krajní",
            "place": "Písnice",
            "house_number": "7",
            "nearest_town": "Vestec",
            "lat": 50.04,
        },
    )
    for typed, street in {
        ("Austraße 2",): "Austraße 2",
        ("Austraße 2", "Krems"): "Austraße 2",
        ("Austraße 2", "Linz"): ["Austraße 2"],
        ("Hofweg 3", "Stein"): "Hofweg 3",
        ("Hofweg 3", "Linz", "4020"): ["Hofweg 3"],
        ("Feldweg 4", "Theta"): "Feldweg 4",
        ("Feldweg 4",): ["Feldweg 4", "Feldweg 4"],
        ("Krajní 7", "Praha 4"): "Krajní 7",
        ("Krajní 7", "Krems"): ["Krajní 7"],
        ("Seeweg 5", "Krems"): ["Seeweg 5"],
    }.items():
        assert located(*typed) == street, typed


@pytest.mark.both_databases
def test_a_town_of_the_register_wins_over_the_map_and_a_new_map_replaces_the_old(stored):
    in_brno = {"street": "Nová", "place": "Líšeň", "nearest_town": "Brno"}
    mapped(
        {"house_number": "12/4a", "conscription_number": "12", "street_number": "4a", **in_brno},
        {"house_number": "13/6", **in_brno},
        {"place": "Zhoř", "house_number": "ev.7", "provisional_number": "7"},
    )
    assert [located(line, "Brno") for line in ("Nová 4a", "Líšeň 12", "Nová 6")] == [
        "Nová 12/4a",
        "Nová 12/4a",
        "Nová 13/6",
    ]
    load("Brno;Líšeň;Nová;12;4a;62800")
    [house] = Locator().find("Nová 4a", "Brno", None).addresses
    assert shown_address(house).source == "register"
    assert [address.source for address in suggestions("Nová 4")] == ["register"]
    assert located("Nová 6", "Brno") == ["Nová 13/6"]
    assert located("Zhoř E7") == "Zhoř č. ev. 7"

    def broken():
        yield NOWHERE
        raise OSError

    with pytest.raises(OSError):  # noqa: PT011
        load_map_addresses(broken(), lambda _: None)
    assert located("Zhoř E7") == "Zhoř č. ev. 7"
    mapped()
    assert (located("Zhoř E7"), located("Nová 12", "Brno")) == ([], "Nová 12/4a")


def addresses_in(name):
    tags = (
        "street place city postcode housenumber conscriptionnumber provisionalnumber streetnumber"
    )
    extract = osmium.FileProcessor(outside_data(f"osm/{name}.osm.pbf")).with_locations()
    for each in extract.with_filter(osmium.filter.KeyFilter("addr:housenumber")):
        at = each.location if each.is_node() else each.nodes[0].location
        yield MapAddress(*(each.tags.get(f"addr:{tag}") for tag in tags.split()), at.lat, at.lon)


@pytest.mark.parametrize("name", ["techobuz", "krems", "north-bayreuth"])
def test_the_addresses_of_real_maps_are_found_or_have_a_twin(stored, name):
    addresses = [each for each in addresses_in(name) if each.street or each.place]
    assert load_map_addresses(addresses, lambda _: None) == len(addresses)
    locator = Locator()
    sure = 0
    for address in addresses:
        street = (address.street or address.place).replace("traße", "tr.")
        match = locator.find(f"{street} {address.house_number}", address.city, None)
        gaps = [abs(at.lat - address.lat) + abs(at.lon - address.lon) for at in match.addresses]
        assert min(gaps) < 0.004, address
        assert match.is_sure or len(gaps) > 1, address
        sure += match.is_sure
    assert sure > 0.95 * len(addresses)
