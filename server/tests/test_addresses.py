import pytest

from tests.support.importing import run_import, table
from tests.support.register import register_zip


def load(company, content=None):
    return company.finish(
        company.admin.post("addresses/register", status=202, data=content or register_zip())
    )


def unlocated(company, street, city="Kroměříž", **fields):
    return company.place(street=street, city=city, lat=None, lon=None, **fields)


@pytest.mark.both_databases
def test_loading_again_replaces_a_town(company, admin):
    assert [load(company)["result"]["addresses"] for _ in range(2)] == [8, 8]
    assert admin.get("addresses/register") == {"towns": 2, "hasMapAddresses": False}
    [found] = admin.get("addresses", q="kovarska 12 krom")[:1]
    assert (found["street"], found["postalCode"]) == ("Kovářská 120/12", "767 01")
    assert (found["lat"], found["lon"]) == pytest.approx((49.53818, 18.19339), abs=2e-5)
    assert len(admin.get("addresses", q="Kovář")) == 4


def test_another_file_is_refused(company):
    assert load(company, b"a;b\n1;2")["error"]["code"] == "NOT_THE_REGISTER"


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("street", "city", "outcome"),
    [
        *(
            (line, "Kroměříž", "located")
            for line in ("Kovářská 12", "KOVARSKA 120/12", "ul. Kovářská 14A", "Kovářská č.p. 5")
        ),
        *((line, "Kroměříž", "located") for line in ("Velké nám. 11", "1. máje 4")),
        ("Kovářská 12, 767 01 Kroměříž", None, "located"),
        *((line, "Lipí", "located") for line in ("Lipí 7", "č.p.7", "č. ev. 7")),
        *(
            (line, "Kroměříž", "doubtful")
            for line in ("Kovářská 5", "Kovářská 13", "Kovářká 12", "Kovářská")
        ),
        ("Kovářská 12", None, "doubtful"),
        ("Kovářská 12", "Brno", "notFound"),
        ("Nádražní 1", "Kroměříž", "notFound"),
    ],
)
def test_only_a_sure_match_locates_a_place(company, admin, street, city, outcome):
    place = unlocated(company, street, city)
    assert load(company)["result"][outcome] == 1
    assert (admin.get(f"pickupPlaces/{place['id']}")["lat"] is not None) == (outcome == "located")
    assert len(admin.get("addressMatches")) == (outcome == "doubtful")


def test_a_doubtful_match_waits_until_the_place_is_located(company, admin):
    place = unlocated(company, "Kovářská 5")
    load(company)
    [match] = admin.get("addressMatches")
    assert [candidate["street"] for candidate in match["candidates"]] == [
        "Kovářská 5/30",
        "Kovářská 300/5",
    ]
    admin.put(
        f"pickupPlaces/{place['id']}",
        {name: match["candidates"][1][name] for name in ("lat", "lon")},
    )
    assert admin.get("addressMatches") == []


def test_an_import_locates_its_places_and_finds_them_again(company, admin):
    load(company)
    for created in (1, 0):
        report = run_import(
            company, table({"street": "Kovářská", "houseNumber": 12, "city": "Kroměříž"})
        )
        assert report["created"]["pickupPlaces"] == created
    assert admin.get("pickupPlaces", isLocated=False) == []


@pytest.mark.parametrize(
    ("name", "street", "is_located"),
    [
        ("Lipí 7", None, True),
        ("Pekárna, č.p. 7", None, True),
        ("Lipí 7", "Lipí", True),
        ("7", None, False),
        ("Kontejner 7", None, False),
        ("Lipí 7", "Nádražní", False),
    ],
)
def test_a_places_name_may_be_its_address(company, name, street, is_located):
    unlocated(company, street, "Lipí", name=name)
    assert load(company)["result"]["located"] == is_located
