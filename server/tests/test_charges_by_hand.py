import pytest

from tests.support.installation import MONDAY


def charge_trip(admin, pickup, price=350, status=201):
    return admin.post(
        "charges/failedTrip",
        {"pickupId": pickup["id"], "unitPrice": price, "reason": "Zamčeno"},
        status,
    )


def correct(admin, charge, status=200, **figures):
    return admin.post(f"charges/{charge['id']}/correct", figures | {"reason": "Překlep"}, status)


def try_again(admin, pickup, day):
    admin.call("pickups/followUp", {"ids": [pickup["id"]], "action": "move", "date": day})


def test_each_failed_trip_is_charged_once_on_its_own_day_also_after_a_retry(company, admin):
    driver = company.driver()
    company.go_to("2027-03-31")
    pickup = company.order(driver=driver, date="2027-03-31")
    driver.report(pickup, "failed", reason="locked")
    try_again(admin, pickup, "2027-04-01")
    company.go_to("2027-04-01")
    driver.report(pickup, "failed", reason="locked")
    try_again(admin, pickup, "2027-04-02")
    charges = [charge_trip(admin, pickup) for _ in range(2)]
    assert [(each["date"], each["driverId"]) for each in charges] == [
        ("2027-04-01", driver.id),
        ("2027-03-31", driver.id),
    ]
    assert charge_trip(admin, pickup, status=409)["code"] == "ALREADY_CHARGED"
    assert [
        trip["isCharged"] for trip in admin.get("charges/failedTrips", pickupId=pickup["id"])
    ] == [True, True]


def test_a_failure_that_the_driver_took_back_is_no_trip(company, admin):
    driver = company.driver()
    pickup = company.order(driver=driver)
    driver.report(pickup, "failed", reason="locked")
    driver.report(pickup, "planned")
    assert charge_trip(admin, pickup, status=409)["code"] == "NOT_FAILED"


def test_what_was_typed_can_be_corrected(company, admin):
    work = company.work()
    pickup = company.order(work)
    admin.report(pickup, "failed", reason="locked")
    trip = charge_trip(admin, pickup, 3500)
    assert correct(admin, trip, unitPrice=350)["amount"] == "350.00"
    assert correct(admin, trip, 422, unitPrice=-350)["errors"] == {"unitPrice": "negative"}
    line = admin.post(
        "charges",
        work | {"date": MONDAY, "unitPrice": 4500, "description": "Vkío", "reason": "Víko"},
    )
    line = correct(
        admin, line, unitPrice="-45.50", quantity=2, date="2027-02-28", description="Víko"
    )
    assert (line["amount"], line["month"], line["description"]) == ("-91.00", "2027-02", "Víko")
    assert company.cost() == "259.00"


def test_a_corrected_quantity_reaches_the_order_and_a_derived_price_is_not_typed_over(admin, books):
    pickup = books.done()
    correct(admin, books.charge(pickup), quantity=3)
    assert admin.get(f"serviceUsings/{pickup['serviceUsingId']}")["quantity"] == 3
    assert correct(admin, books.charge(pickup), 409, unitPrice=1)["code"] == "NOTHING_TO_CORRECT"


@pytest.mark.both_databases
def test_the_list_of_charges_has_a_sum_within_the_callers_rights(company, admin, books):
    work = books.work()
    books.done(work, quantity=2)
    books.done()
    books.done(books.work(service=company.service(None)))
    assert admin.get("charges/total") == {"count": 3, "amount": "300.00", "unpricedCount": 1}
    own = admin.get("charges/total", customerId=work["customerId"])
    assert (
        own
        == company.login_of(work).get("charges/total")
        == {"count": 1, "amount": "200.00", "unpricedCount": 0}
    )
