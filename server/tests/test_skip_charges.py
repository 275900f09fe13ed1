import pytest

from tests.support.books import text_of_pdf
from tests.support.installation import set_clock
from tests.support.skip_books import SkipBooks, day


@pytest.fixture
def skips(company):
    return SkipBooks(company)


def figures(document):
    return sorted(
        (line["kind"], line["quantity"], line["unit"], line["unitPrice"], line["net"])
        for line in document["lines"]
    )


@pytest.mark.both_databases
def test_a_hire_costs_its_delivery_hauls_tonnes_and_rent(admin, skips):
    hire = skips.deliver()
    exchange = skips.haul(hire, "exchange", 10, 2000)
    skips.haul(hire, "remove", 20, 3000)
    skips.go_to(30)

    assert skips.earned(hire) == ("7350.00", 0)
    [row] = admin.get("serviceUsings/aggregated", groupBy="service")
    assert (row["cost"], row["pickupCount"], row["weightKg"]) == ("7350.00", 3, 5000)
    [invoice] = skips.close(30)
    assert figures(invoice) == [
        ("skipDelivery", 1, None, "500.00", "500.00"),
        ("skipHaul", 2, None, "1000.00", "2000.00"),
        ("skipRent", 17, "d", "50.00", "850.00"),
        ("skipWaste", 5, "t", "800.00", "4000.00"),
    ]
    text = text_of_pdf(admin.send("GET", f"invoices/{invoice['id']}/pdf").data)
    for words in ("přistavení", "17 dnů", "5. 3. 2027 – 21. 3. 2027", f"V{exchange['id']}"):
        assert words in text


def test_rent_is_billed_month_by_month_and_never_ahead(admin, skips):
    hire = skips.deliver(20)
    admin.put(f"services/{skips.service['id']}", {"rentPerDay": 60, "effectiveFrom": str(day(28))})
    skips.go_to(25)
    assert skips.open_charges(kind="skipRent") == [("skipRent", 2, "100.00")]

    # The closing does not rely on the worker.
    set_clock(day(32), "08:00")
    [march] = skips.close(30)
    assert figures(march)[1:] == [
        ("skipRent", 3, "d", "60.00", "180.00"),
        ("skipRent", 4, "d", "50.00", "200.00"),
    ]
    skips.haul(hire, "remove", 35, 1000)
    skips.go_to(70)
    assert skips.open_charges(kind="skipRent") == [("skipRent", 5, "300.00")]


def test_each_rate_is_the_hires_or_else_an_offers_or_else_the_lists(admin, skips):
    agreed = {"customerId": skips.hired["customerId"], "serviceId": skips.service["id"]}
    assert admin.post("offers", agreed, 422)["errors"] == {"price": "required"}
    for_a_bin = agreed | {"serviceId": skips.company.service()["id"], "rentPerDay": 40}
    assert admin.post("offers", for_a_bin, 422)["errors"] == {"price": "required"}
    admin.post("offers", agreed | {"pricePerTonne": 700, "rentPerDay": 40})
    admin.post("offers", agreed | {"includedKg": 500})
    hire = skips.deliver(rentPerDay=30, freeDays=0)
    skips.haul(hire, "remove", 2, 2000)

    found = {each["kind"]: (each["amount"], each["priceSource"]) for each in admin.get("charges")}
    assert found == {
        "skipDelivery": ("500.00", "list"),
        "skipHaul": ("1000.00", "list"),
        "skipWaste": ("1050.00", "offer"),
        "skipRent": ("60.00", "hire"),
    }


def test_a_missing_weight_distance_or_haul_price_is_unpriced(admin, skips):
    admin.put(f"services/{skips.service['id']}", {"prices": [], "pricePerKm": 30})
    hire = skips.deliver()
    removal = skips.haul(hire, "remove", 1)
    assert skips.earned(hire) == ("500.00", 4)
    assert skips.draft(to_date=str(day(1))) == []

    skips.weigh(removal, 1000)
    admin.put(f"skipHires/{hire['id']}", {"distanceKm": 12, "price": 900})
    assert skips.earned(hire) == ("2920.00", 0)


def test_other_waste_has_its_own_price_and_record(admin, company, skips):
    hire = skips.deliver(pricePerTonne=100)
    removal = skips.haul(hire, "remove", 1, 2000, code="200307")
    assert skips.open_charges(kind="skipReclassed") == [("skipReclassed", 2000, None)]

    company.skip_service(wasteCode="200307", containerLitres=3000, pricePerTonne=1500)
    assert skips.earned(hire) == ("4500.00", 0)
    company.skip_service(wasteCode="200307", pricePerTonne=2000)
    assert skips.earned(hire) == ("5500.00", 0)
    [record] = admin.get("wasteRecords", fromDate=str(day(1)), toDate=str(day(1)))
    assert (record["wasteCode"], record["tonnes"]) == ("200307", 2)

    skips.close(1)
    skips.edit_ticket(removal, wasteCode="170904")
    assert sorted(each["net"] for each in skips.close(1)) == ["-4000.00", "200.00"]


@pytest.mark.both_databases
def test_a_corrected_ticket_is_owed_or_credited_after_invoicing(admin, skips):
    hire = skips.deliver()
    removal = skips.haul(hire, "remove", 1, 2000)
    skips.close(1)
    skips.edit_ticket(removal, netKg=2500)
    [more] = skips.close(1)
    assert figures(more) == [("skipWaste", 0.5, "t", "800.00", "400.00")]

    skips.edit_ticket(removal, netKg=1800)
    assert sorted(figures(note) for note in skips.close(1)) == [
        [("skipWaste", -0.5, "t", "800.00", "-400.00")],
        [("skipWaste", -0.2, "t", "800.00", "-160.00")],
    ]
    [row] = admin.get("serviceUsings/aggregated", groupBy="service")
    assert (row["cost"], row["pickupCount"], row["weightKg"]) == ("2940.00", 2, 1800)


def test_an_undone_removal_is_credited_and_its_rent_runs_on(admin, skips):
    hire = skips.deliver()
    removal = skips.haul(hire, "remove", 5, 1000)
    skips.go_to(9)
    skips.close(9)
    admin.report(removal, "cancelled")
    assert skips.open_charges() == [
        ("skipHaul", 1, "-1000.00"),
        ("skipRent", 4, "200.00"),
        ("skipWaste", 1000, "-800.00"),
    ]
    assert admin.get("serviceUsings/aggregated", groupBy="service")[0]["pickupCount"] == 1


def test_a_removal_entered_late_takes_back_rent_at_its_invoiced_price(admin, skips):
    hire = skips.deliver()
    skips.go_to(31)
    skips.close(30)
    admin.put(f"skipHires/{hire['id']}", {"rentPerDay": 70})
    assert skips.open_charges() == [("skipRent", 1, "70.00")]

    removal = skips.company.skip_job(hire, "remove", str(day(27)))
    admin.report(removal, "done")
    skips.weigh(removal, 1000)
    [note] = [each for each in skips.close(30) if each["kind"] == "creditNote"]
    assert figures(note) == [("skipRent", -3, "d", "50.00", "-150.00")]


def test_waived_rent_stays_waived_and_later_days_are_charged(admin, skips):
    skips.deliver()
    skips.go_to(5)
    [invoice] = skips.close(5)
    skips.credit(invoice, "waive")
    skips.go_to(6)
    [rent] = admin.get("charges", isWaived=False)
    admin.call(f"charges/{rent['id']}/waive", {"reason": "Porucha vozu"})
    skips.go_to(8)
    assert skips.open_charges(isWaived=False) == [("skipRent", 2, "100.00")]
    admin.call(f"charges/{rent['id']}/waive", {"reason": "Omyl", "isWaived": False})
    assert skips.open_charges(isWaived=False) == [("skipRent", 3, "150.00")]


def test_a_rise_reaches_each_price_but_no_allowance(admin, skips):
    agreed = {"customerId": skips.hired["customerId"], "serviceId": skips.service["id"]}
    admin.post("offers", agreed | {"rentPerDay": 40, "includedKg": 500})
    rise = {"resource": "services", "ids": [skips.service["id"]], "withAgreed": True}
    for _ in range(2):
        admin.call("prices/raise", rise | {"percent": 10, "fromDate": str(day(10))})

    assert admin.get("prices/quote", **agreed, date=str(day(9)))["total"] == "1500.00"
    later = admin.get("prices/quote", **agreed, date=str(day(10)))
    assert later["total"] == "1650.00"
    assert later["skip"] == {
        "deliveryPrice": "550.00",
        "pricePerKm": None,
        "distanceKm": None,
        "pricePerTonne": "880.00",
        "includedKg": 500,
        "rentPerDay": "44.00",
        "freeDays": 3,
    }


def test_hires_are_sorted_by_what_they_have_earned(admin, skips):
    ids = [skips.deliver(deliveryPrice=price)["id"] for price in (900, 10_000, 20)]
    found = admin.get("skipHires", sort='["earned","DESC"]')
    assert [hire["id"] for hire in found] == [ids[1], ids[0], ids[2]]


def test_only_those_who_keep_money_set_rates_and_see_earnings(company, skips):
    hire = skips.deliver(rentPerDay=40)
    path = f"skipHires/{hire['id']}"
    dispatcher, customer = company.clerk("dispatcher"), company.login_of(skips.hired)
    for caller in (dispatcher, customer):
        assert "earned" not in caller.get(path)
        assert caller.send("GET", 'skipHires?sort=["earned","DESC"]').status_code == 400
        assert caller.send("PUT", path, {"rentPerDay": 1}).status_code == 403
    assert "500" not in dispatcher.send("GET", "skipHires/export?format=csv").text
    cheap = skips.hired | {"date": str(day(5)), "price": 1}
    assert customer.send("POST", "skipHires", cheap).status_code == 403
    assert dispatcher.put(path, {"distanceKm": 8})["distanceKm"] == 8
    assert company.clerk("accountant").put(path, {"rentPerDay": 45})["rentPerDay"] == "45.00"

    driver = company.driver()
    job = company.skip_job(hire, "remove", driver=driver)
    assert "rentPerDay" not in driver.send("GET", f"pickups/{job['id']}").text
    for money in (path, f"prices/quote?serviceId={skips.service['id']}", "services"):
        assert driver.send("GET", money).status_code == 403
