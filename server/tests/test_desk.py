"""What the office needs on the telephone: a customer's overview, and an order in one call."""

import pytest

from tests.support.company import weekly
from tests.support.installation import MONDAY
from tests.test_photos import picture
from tests.test_round_routes import Town

TUESDAY, WEDNESDAY, THURSDAY = "2027-03-02", "2027-03-03", "2027-03-04"
NEW = {
    "customer": {"customerName": "Jana Malá", "phone": "777 123 456"},
    "place": {"name": "Lipová 12", "street": "Lipová 12", "city": "Brno", "lat": 49.2, "lon": 16.6},
    "date": TUESDAY,
}


@pytest.fixture
def town(company):
    return Town(company, company.customer(), company.service(150), company.yard())


@pytest.mark.both_databases
def test_the_overview_tells_what_became_of_the_last_pickups(company, admin):
    work, driver = company.work(), company.driver()
    plan = company.plan(work, rules=weekly(1, 2, 3), driverId=driver.id)
    monday, *_ = company.pickups(plan)
    driver.report(monday, "failed", reason="locked", note="Zamčená brána")
    photo = driver.post(f"photos?pickupId={monday['id']}", data=picture())
    company.go_to(WEDNESDAY)

    overview = company.clerk("viewer").get(f"desk/customers/{work['customerId']}")
    unreported, failed = overview["lastVisits"]
    assert (unreported["pickup"]["date"], unreported["pickup"]["state"]) == (TUESDAY, "planned")
    assert (failed["pickup"]["reason"], failed["note"]) == ("locked", "Zamčená brána")
    assert failed["photoId"] == photo["id"]
    assert overview["nextVisits"][0]["pickup"]["date"] == WEDNESDAY
    assert (overview["placeCount"], overview["places"][0]["lat"]) == (1, 49.2)


@pytest.mark.both_databases
def test_the_only_place_and_its_most_frequent_service_are_usual(company, admin):
    work = company.work()
    path = f"desk/customers/{work['customerId']}/usual"
    assert admin.get(path)["serviceId"] is None
    company.plan(work, quantity=3)
    company.order(work | {"serviceId": company.service()["id"]})
    usual = admin.get(path)
    assert usual["pickupPlaceId"] == work["pickupPlaceId"]
    assert (usual["serviceId"], float(usual["quantity"])) == (work["serviceId"], 3)

    company.work({"id": work["customerId"]})
    assert admin.get(path)["pickupPlaceId"] is None
    assert admin.get(path, pickupPlaceId=work["pickupPlaceId"]) == usual


@pytest.mark.both_databases
def test_only_days_are_offered_on_which_a_suitable_round_passes(company, admin, town):
    near, *_ = town.round([16.60, 16.62], weekday=2)
    town.round([16.51, 16.52], weekday=2)
    town.round([16.40, 16.41], weekday=3)
    away, *_ = town.round([16.60, 16.62], weekday=4)
    admin.post("absences", {"driverId": away.id, "fromDate": THURSDAY, "toDate": THURSDAY})
    town.round([16.60, 16.62], weekday=5, serviceIds=[company.service()["id"]])
    work = town.work(16.61)

    [day] = admin.get("desk/days", **work, quantity=2)
    assert (day["date"], day["driver"]["id"]) == (TUESDAY, near.id)
    assert (day["cost"]["total"], day["isDueAnyway"]) == ("300.00", False)
    [for_newcomer] = admin.get("desk/days", serviceId=work["serviceId"], lat=49.2, lon=16.61)
    assert for_newcomer["driver"] == day["driver"]

    taken = admin.post("desk/orders", work | {"date": TUESDAY, "driverId": near.id})
    assert company.fresh({"id": taken["pickupId"]})["driverId"] == near.id
    assert town.order_of(near, TUESDAY) == [16.60, 16.61, 16.62]
    assert admin.get("desk/days", **work)[0]["isDueAnyway"]


def test_an_order_needs_no_round(company, admin):
    work = company.work()
    assert admin.get("desk/days", **work) == []
    taken = company.clerk("dispatcher").post("desk/orders", work | {"date": TUESDAY})
    assert company.fresh({"id": taken["pickupId"]})["driverId"] is None


@pytest.mark.both_databases
def test_a_new_caller_gets_a_customer_a_place_and_a_skip_once(company, admin):
    body = NEW | {"serviceId": company.skip_service()["id"]}
    taken = admin.post("desk/orders", body, headers={"Idempotency-Key": "call"})
    assert admin.post("desk/orders", body, headers={"Idempotency-Key": "call"}) == taken
    [customer], [hire] = admin.get("customers"), admin.get("skipHires")
    assert customer["pickupPlaces"] == [{"id": taken["pickupPlaceId"], "name": "Lipová 12"}]
    assert (hire["id"], hire["customerId"]) == (taken["skipHireId"], customer["id"])


def test_a_refused_order_leaves_no_customer_and_no_place(company, admin):
    driver = company.driver()
    admin.post("absences", {"driverId": driver.id, "fromDate": MONDAY, "toDate": TUESDAY})
    body = NEW | {"serviceId": company.service()["id"]}
    assert admin.refused("desk/orders", body | {"driverId": driver.id}) == {"driverId": "absent"}
    assert admin.refused("desk/orders", body | {"customer": {}})["customer.customerName"]
    assert admin.get("customers") == admin.get("pickupPlaces") == []
    assert admin.refused("desk/orders", body | {"customerId": company.customer()["id"]})


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("typed", "same"),
    [
        ({"phone": "+420777123456"}, ["phone"]),
        ({"ico": "79065", "email": "Info@Example.com"}, ["ico", "email"]),
        ({"name": "mala stavby, spol. s r.o."}, ["name"]),
        ({"street": "lipova 12", "city": "BRNO"}, ["address"]),
        ({"name": "Malá", "phone": "777 12", "street": "Lipová 1"}, None),
        ({"street": "Lipová 12", "city": "Praha"}, None),
        ({"name": "%", "street": "_"}, None),
    ],
)
def test_a_likely_duplicate_is_named_with_what_is_the_same(company, admin, typed, same):
    customer = company.customer(
        customerName="Stavby Malá s.r.o.",
        ico="00079065",
        phone="777 123 456",
        email="info@example.com",
    )
    work = company.work(customer, company.place(street="Lipová 845/12", city="Brno"))
    found = admin.get("desk/duplicates", **typed)
    assert [each["same"] for each in found] == ([same] if same else [])
    if same == ["address"]:
        assert found[0]["pickupPlaceId"] == work["pickupPlaceId"]
