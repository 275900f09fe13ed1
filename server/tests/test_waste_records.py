import pytest

from tests.support.installation import MONDAY, outside_data
from tests.support.spreadsheets import csv_rows, download


def load(admin, content, status=200):
    return admin.expect(status, "POST", "wasteCodes/import", data=content)


@pytest.mark.both_databases
def test_records_add_up_to_the_tickets_and_mark_what_is_estimated(company, admin, books):
    admin.post("wasteCodes", {"code": "02 01 04", "name": "Odpadní plasty"})
    service, site = company.service(wasteCode="020104", typicalKg=20), company.site(icz="CZB00001")
    farm, shop = (books.work(service=service, customerName=name) for name in ("Farma", "Obchod"))
    link = admin.get("customersPickupPlaces", customerId=farm["customerId"])[0]
    admin.put(f"customersPickupPlaces/{link['id']}", {"icp": "0012"})
    books.done(farm, weightKg=300)
    books.done(shop)
    ticket = {"date": MONDAY, "depotId": site["id"], "wasteCode": "020104"}
    for kg in (1000.5, 70):
        admin.post("weighings", ticket | {"netKg": kg})
    books.done(shop, order={"date": "2027-02-26"}, quantity=2)

    records = admin.get("wasteRecords")
    assert [
        (r["customerName"], r["icp"], r["icz"], r["tonnes"], r["isEstimated"]) for r in records
    ] == [
        (None, None, "CZB00001", 0.07, False),
        ("Farma", "0012", "CZB00001", 0.3, False),
        ("Obchod", None, None, 0.04, True),
        ("Obchod", None, "CZB00001", 0.7005, True),
    ]
    [paper] = admin.get("wasteRecords", groupBy="code", fromDate=MONDAY)
    assert (paper["wasteName"], paper["tonnes"], paper["estimatedTonnes"]) == (
        "Odpadní plasty",
        1.0705,
        0.7005,
    )
    [own] = csv_rows(download(company.login_of(farm), "wasteRecords/export", format="csv"))
    assert (own["wasteCode"].strip(), own["tonnes"], own["icz"]) == ("020104", "0,3", "CZB00001")


@pytest.mark.both_databases
def test_the_catalogue_loads_again_without_duplicates(admin):
    content = outside_data("waste-codes-subset.csv").read_bytes()
    first = load(admin, content)
    assert load(admin, content) == {"created": 0, "updated": first["created"], "skippedRows": []}
    assert first["created"] == len(content.splitlines()) - 1


@pytest.mark.parametrize("encoding", ["cp1250", "utf-16"])
def test_a_catalogue_as_excel_saves_it(admin, encoding):
    text = (
        "Katalog odpadů\n\nKód;Název;Kategorie\n"
        "20104;Odpadní plasty;O\n20 01 21*;Zářivky a jiný odpad\n2001;Špatně;O\n"
    )
    assert load(admin, text.encode(encoding)) == {"created": 2, "updated": 0, "skippedRows": [6]}
    assert [
        (each["code"], each["name"], each["isHazardous"]) for each in admin.get("wasteCodes")
    ] == [
        ("020104", "Odpadní plasty", False),
        ("200121", "Zářivky a jiný odpad", True),
    ]
    assert load(admin, b"a;b\nc;d", 422)["code"] == "NO_WASTE_CODES"


def test_a_catalogues_header_says_which_column_is_which(admin):
    rows = (
        "Katalog 2027\nKategorie;Název odpadu;Katalogové číslo\n"
        "O;Bez kódu;\nN;Baterie;200133.0\nO;Plasty;20104\n"
    )
    assert load(admin, rows.encode())["skippedRows"] == [3]
    stored = [
        (entry["code"], entry["name"], entry["isHazardous"]) for entry in admin.get("wasteCodes")
    ]
    assert stored == [("020104", "Plasty", False), ("200133", "Baterie", True)]
    assert load(admin, "kód;kategorie\n200101;O\n".encode(), 422)["code"] == "NO_WASTE_CODES"


@pytest.mark.both_databases
def test_the_pickups_behind_a_record_add_up_to_it_site_by_site(company, admin):
    driver, work = (
        company.driver(),
        company.work(service=company.service(wasteCode="200101", typicalKg=7.5)),
    )
    sites = [company.site(), company.site()]
    for site, kg in zip(sites, (100, 50.5), strict=True):
        for _ in range(3):
            driver.report(company.order(work, driver), "done")
        driver.post(
            "weighings", {"date": MONDAY, "depotId": site["id"], "wasteCode": "200101", "netKg": kg}
        )
    driver.report(company.order(work, driver), "done")

    owner = company.login_of(work)
    pickups = owner.get("wasteRecords", groupBy="pickup", pickupPlaceId=work["pickupPlaceId"])
    behind = {
        record["tonnes"]: [row["tonnes"] for row in pickups if row["depotId"] == record["depotId"]]
        for record in owner.get("wasteRecords")
    }
    assert behind == {
        0.0075: [0.0075],
        0.1: [0.033334, 0.033333, 0.033333],
        0.0505: [0.016834, 0.016833, 0.016833],
    }
    stranger = company.login_of(company.work())
    assert stranger.get("wasteRecords", groupBy="pickup", pickupPlaceId=work["pickupPlaceId"]) == []
