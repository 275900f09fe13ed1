import json
from collections import Counter

import pytest

from tests.support.company import weekly
from tests.support.importing import NOTHING, SAMPLE, held, run_import, table
from tests.support.installation import CASES, outside_data


def test_a_dry_run_reports_and_changes_nothing(company, admin):
    foreseen = run_import(company, SAMPLE, dry_run=True)
    assert admin.get("customers") == []
    assert run_import(company, SAMPLE) == foreseen


def test_a_held_row_creates_nothing_and_has_the_spreadsheets_number(company, admin):
    content = "Title\n\n" + table({}, {"customer": "Jiná", "place": "Jinde", "frequency": "1x14"})
    [problem] = run_import(company, content)["problems"]
    assert (problem["row"], problem["column"], problem["code"]) == (5, "frequency", "needsParity")
    assert (len(admin.get("customers")), len(admin.get("pickupPlaces"))) == (1, 1)


@pytest.mark.parametrize(
    ("cells", "code"),
    [
        ({"lat": 16.6, "lon": 49.2}, "swapped"),
        ({"lat": 59.2, "lon": 16.6}, "farAway"),
        ({"lat": 49.2}, "halfCoordinates"),
        ({"x": 1839939, "y": 6314750}, "needsCrs"),
        ({"price": "-5"}, "range"),
        ({"email": "a@x.cz, b@x.cz"}, "email"),
        ({"driver": "Nobody"}, "unknownDriver"),
        ({"frequency": ""}, "noFrequency"),
        ({"customer": ""}, "required"),
        ({"service": ""}, "required"),
        ({"customer": "Celkem:"}, "totalRow"),
        ({"place": "x" * 201}, "tooLong"),
        ({"planId": "0"}, "repeatedId"),
        ({"billingStreet": "Jiná 2"}, "namesake"),
    ],
)
def test_what_is_unclear_is_held(company, cells, code):
    sound = [
        {"place": n, "lat": 49.2 + n / 100, "lon": 16.6, "planId": n, "billingStreet": "Hlavní 1"}
        for n in range(4)
    ]
    report = run_import(company, table(*sound, cells))
    assert (held(report), report["created"]["servicePlans"]) == ([(6, code)], 4)


def test_two_rows_alike_are_two_bins_in_any_order(company, admin):
    rows = [{}, {}, {"weekdays": "Út"}]
    assert run_import(company, table(*rows))["created"]["servicePlans"] == 3
    again = run_import(company, table(*reversed(rows)))
    assert again["created"] == again["updated"] == NOTHING
    assert run_import(company, table(*rows, {}))["created"] == NOTHING | {"servicePlans": 1}


def test_a_later_file_applies_only_what_it_changed(company, admin):
    row = {"planId": "A", "price": 10, "quantity": 1, "accessNote": "Vrata"}
    run_import(company, table(row))
    [plan] = admin.get("servicePlans")
    admin.put(f"servicePlans/{plan['id']}", {"quantity": 5})
    admin.put(f"pickupPlaces/{plan['pickupPlaceId']}", {"name": "Renamed here"})
    report = run_import(company, table(row | {"price": "", "accessNote": "", "weekdays": "Pá"}))
    assert (report["created"], report["updated"]) == (NOTHING, NOTHING | {"servicePlans": 1})
    [plan], [place] = admin.get("servicePlans"), admin.get("pickupPlaces")
    assert (plan["rules"], plan["quantity"], plan["price"]) == (weekly(5), 5, "10.00")
    assert (place["name"], place["accessNote"]) == ("Renamed here", "Vrata")


def test_coordinates_added_or_left_out_later_mean_the_same_place(company, admin):
    run_import(company, table({}))
    located = run_import(company, table({"lat": 49.2, "lon": 16.6}))
    assert (located["created"], located["updated"]) == (NOTHING, NOTHING | {"pickupPlaces": 1})
    assert run_import(company, table({}))["created"] == NOTHING
    assert admin.get("pickupPlaces")[0]["lat"] == 49.2


def test_customers_share_a_place_only_where_it_is_surely_the_same(company):
    rows = [
        {"customer": name, **place}
        for name in "AB"
        for place in ({"place": "Sklad"}, {"street": "Hlavní 1"})
    ]
    assert run_import(company, table(*rows))["created"]["pickupPlaces"] == 3


def test_a_plan_made_by_hand_is_not_doubled(company):
    company.plan(
        company.work(
            company.customer(customerName="OBEC"),
            company.place(name="Náves"),
            company.service(name="Papír"),
        )
    )
    assert run_import(company, table({}))["created"] == NOTHING


def test_an_id_that_means_something_else_is_held(company, admin):
    row = {"placeId": "7", "planId": "A", "lat": 49.2, "lon": 16.6}
    run_import(company, table(row))
    admin.delete(f"pickupPlaces/{admin.ids('pickupPlaces')[0]}")
    assert held(run_import(company, table(row | {"place": "Jinde", "lat": 49.3}))) == [
        (2, "otherPlace")
    ]
    assert held(run_import(company, table(row | {"customer": "Jiná"}))) == [(2, "otherCustomer")]
    assert run_import(company, table(row | {"place": "Nový název"}))["updated"]["pickupPlaces"] == 1
    assert admin.get("pickupPlaces") == []


def test_a_bin_that_changes_its_size_is_collected_once(company, admin):
    run_import(company, table({"planId": "A", "containerLitres": 240, "price": 10}))
    admin.report(admin.get("pickups")[0], "done")
    for updated in (1, 0):
        report = run_import(company, table({"planId": "A", "containerLitres": 1100, "price": 30}))
        assert (report["created"]["servicePlans"], report["updated"]["servicePlans"]) == (
            0,
            updated,
        )
    services = [pickup["service"]["name"] for pickup in admin.get("pickups", toDate="2027-03-08")]
    assert (services, company.cost()) == (["Papír 240 l", "Papír 1100 l"], "10.00")


@pytest.mark.parametrize(
    ("cells", "problems"),
    [
        ({"containerLitres": 240}, []),
        ({"wasteCode": "20 01 01"}, []),
        ({"containerLitres": 1100}, [(2, "required")]),
    ],
)
def test_a_known_plans_service_needs_a_name_only_for_another_size(company, admin, cells, problems):
    run_import(company, table({"planId": "A", "containerLitres": 240}))
    report = run_import(company, table({"planId": "A", "service": ""} | cells))
    assert held(report) == problems
    [service] = admin.get("services")
    assert (service["name"], service["containerLitres"]) == ("Papír 240 l", 240)


def test_months_before_the_import_are_not_billed_again(company, admin):
    driver = company.driver(fullname="Jiří Řezníček")
    run_import(
        company, table({"validFrom": "1.1.2019", "monthlyFee": 310, "driver": "ŘEZNÍČEK Jiří"})
    )
    assert company.cost() == "310.00"
    assert len(driver.get("pickups")) == 9


def test_prague_gives_its_places(company):
    content = outside_data("sites/praha_sites_wgs84.geojson").read_bytes()
    report = run_import(
        company, content, {"columns": {"place": "STATIONNAME", "placeId": "STATIONNUMBER"}}
    )
    assert (report["created"], report["problems"]) == (NOTHING | {"pickupPlaces": 5634}, [])


@pytest.mark.slow
@pytest.mark.postgres_only
def test_brno_gives_the_expected_plans_and_pickups(company, admin):
    content = outside_data("sites/brno_containers.csv").read_bytes()
    mapping, expected = (
        json.loads((CASES / f"brno.{name}.json").read_bytes()) for name in ("mapping", "expected")
    )
    report = run_import(company, content, mapping)
    assert (report["rows"], report["created"]) == (expected["rows"], expected["created"])
    assert [problem["row"] for problem in report["problems"]] == expected["heldRows"]
    days = admin.get("calendar", fromDate="2027-03-01", toDate="2027-03-14")
    assert {day["date"]: day["count"] for day in days} == expected["pickupsByDate"]
    assert (
        Counter(bool(plan["rules"]) for plan in admin.get("servicePlans"))[False]
        == expected["onCallPlans"]
    )
    [place] = admin.get("pickupPlaces", externalId="2769")
    assert {name: place[name] for name in expected["firstRowPlace"]} == pytest.approx(
        expected["firstRowPlace"], abs=1e-5
    )


def test_an_ico_joins_only_rows_of_one_customer(company):
    rows = [
        {"customer": name, "ico": ico}
        for name, ico in (("Alfa", "-"), ("Beta", "0"), ("Gama", "00000000"))
    ]
    rows += [
        {"customer": name, "ico": "79065"}
        for name in ("Žitný s.r.o.", "Pekárna ZITNY", "Někdo jiný")
    ]
    report = run_import(company, table(*rows))
    assert (report["created"]["customers"], held(report)) == (4, [(7, "sharedIco")])


def test_a_changed_row_without_an_id_finds_the_bin_with_its_days(company, admin):
    run_import(company, table({"price": 100}, {"weekdays": "Čt", "price": 200}))
    run_import(company, table({"weekdays": "Čt", "price": 210}))
    assert [(plan["rules"], plan["price"]) for plan in admin.get("servicePlans")] == [
        (weekly(1), "100.00"),
        (weekly(4), "210.00"),
    ]


def test_an_earlier_start_bills_from_today(company, admin):
    for start in ("2027-04-01", "2027-02-01"):
        run_import(company, table({"planId": "A", "price": 100, "validFrom": start}))
    admin.report(admin.get("pickups")[0], "done")
    assert company.cost() == "100.00"


def test_a_deactivated_record_gives_way_to_an_active_one_or_holds_the_row(company, admin):
    admin.delete(f"services/{company.service(name='Papír')['id']}")
    assert held(run_import(company, table({}))) == [(2, "deactivated")]
    active = company.service(name="Papír")
    run_import(company, table({}))
    assert admin.get("pickups")[0]["serviceId"] == active["id"]


@pytest.mark.both_databases
def test_a_replaced_plan_keeps_what_people_decided(company, admin):
    run_import(company, table({"planId": "A", "monthlyFee": 310}))
    admin.put(f"servicePlans/{admin.ids('servicePlans')[0]}", {"billFrom": "2027-06-01"})
    _, moved, cancelled, *_ = admin.get("pickups")
    admin.put(f"pickups/{moved['id']}", {"date": "2027-03-09"})
    admin.report(cancelled, "cancelled")
    run_import(company, table({"planId": "A", "service": "Plast"}))
    found = [
        (p["date"][5:], p["state"], p["service"]["name"])
        for p in admin.get("pickups", toDate="2027-03-15")
    ]
    assert found == [
        ("03-01", "planned", "Plast"),
        ("03-09", "planned", "Plast"),
        ("03-15", "cancelled", "Plast"),
    ]
    assert company.cost() == "0.00"


def test_a_frequency_is_recognised_under_any_header(company):
    assert run_import(company, SAMPLE.replace("Četnost", "Jak často"))["problems"] == []
    assert len(company.admin.get("pickups", toDate="2027-03-07")) == 4


@pytest.mark.parametrize(
    "correction", [{"street": "náměstí Míru 1"}, {"lat": 49.20005}, {"containerLitres": 240}]
)
def test_a_corrected_row_without_ids_never_doubles_its_bin(company, admin, correction):
    row = {
        "customer": "Alfa s.r.o.",
        "street": "nám. Míru 1",
        "lat": 49.2,
        "lon": 16.6,
        "containerLitres": 120,
    }
    run_import(company, table(row))
    assert (
        run_import(company, table(row | correction | {"customer": "Alfa s. r. o."}))["created"]
        == NOTHING
    )
    assert len(admin.get("pickups", tab=2)) == 1


@pytest.mark.parametrize(
    "days", ["Mo;Di;Mi;Do;Fr;Sa;So", "Lu;Ma;Me;Je;Ve;Sa;Di", "Po;Út;St;Čt;Pá;So;Ne"]
)
def test_seven_day_columns_are_read_in_their_language(company, admin, days):
    run_import(company, f"customer;place;service;{days}\nA;B;C;;x;;;;x;x")
    assert admin.get("servicePlans")[0]["rules"] == weekly(2, 6, 7)


def test_columns_that_are_easily_misread(company, admin):
    header = "Zákazník;Ulice;Číslo;Služba;Den;Týden;Cena (měsíčně);Platnost do;Poznámka"
    bins = (12, "", "klíč"), (12, "", "pes"), (30, "31.12.2022", "")
    rows = [
        f'"U Lípy" s.r.o.;Kovářská;{number};Papír;Po;S;400;{end};{note}'
        for number, end, note in bins
    ]
    run_import(company, "\n".join([header, *rows]))
    assert [place["accessNote"] for place in admin.get("pickupPlaces")] == ["klíč\npes", None]
    plans = [
        (p["rules"][0]["every"], p["price"], p["monthlyFee"], p["isEnded"])
        for p in admin.get("servicePlans")
    ]
    assert plans == [("evenWeek", None, "400.00", ended) for ended in (False, False, True)]


def test_a_new_address_takes_away_the_old_position(company, admin):
    row = {"placeId": "1", "street": "nám. Míru 1"}
    run_import(company, table(row))
    admin.put(f"pickupPlaces/{admin.ids('pickupPlaces')[0]}", {"lat": 49.2, "lon": 16.6})
    for street, lat in (("náměstí Míru 1", 49.2), ("Kovářská 12", None)):
        run_import(company, table(row | {"street": street}))
        assert admin.get("pickupPlaces")[0]["lat"] == lat
