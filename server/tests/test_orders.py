import pytest

from tests.support.installation import MONDAY, set_clock


@pytest.fixture
def work(company):
    return company.work()


@pytest.fixture
def customer(company, work):
    return company.login_of(work)


def order_of(work, **fields):
    return {
        "pickupPlaceId": work["pickupPlaceId"],
        "serviceId": work["serviceId"],
        "date": "2027-03-02",
    } | fields


def test_a_customer_orders_and_sees_the_pickup(customer, work):
    using = customer.post("serviceUsings", order_of(work, quantity=2))
    [pickup] = customer.get("pickups")
    assert (pickup["id"], pickup["kind"], pickup["quantity"]) == (
        using["pickupId"],
        "extraordinary",
        2,
    )


def test_an_order_under_an_on_call_plan_is_on_demand(company, customer, work):
    driver = company.driver()
    company.plan(work, rules=[], driverId=driver.id)
    customer.post("serviceUsings", order_of(work))
    assert [pickup["kind"] for pickup in driver.get("pickups")] == ["onDemand"]


def test_a_customer_orders_for_a_later_day_or_for_today_as_express(customer, work):
    assert customer.refused("serviceUsings", order_of(work, date="2027-02-28", isExpress=True)) == {
        "date": "inThePast"
    }
    assert customer.refused("serviceUsings", order_of(work, date=MONDAY)) == {
        "date": "todayNeedsExpress"
    }
    customer.post("serviceUsings", order_of(work, date=MONDAY, isExpress=True))


def test_a_customer_sets_no_price_and_uses_nothing_of_anothers(company, customer, work):
    other, private = company.work(), company.service(isOrderable=False)
    assert customer.post("serviceUsings", order_of(work, price=1), 403)["errors"] == {
        "price": "forbidden"
    }
    for field, id in (
        ("customerId", other["customerId"]),
        ("pickupPlaceId", other["pickupPlaceId"]),
        ("serviceId", private["id"]),
    ):
        assert customer.refused("serviceUsings", order_of(work, **{field: id})) == {
            field: "notFound"
        }
    assert company.admin.get("serviceUsings") == []


def test_an_offer_opens_a_private_service_while_it_lasts(company, admin, customer, work):
    private = company.service(isOrderable=False)["id"]
    admin.post(
        "offers",
        {
            "customerId": work["customerId"],
            "serviceId": private,
            "price": 5,
            "validTo": "2027-03-02",
        },
    )
    customer.post("serviceUsings", order_of(work, serviceId=private))
    late = order_of(work, serviceId=private, date="2027-03-03")
    assert customer.refused("serviceUsings", late) == {"serviceId": "notOrderable"}


def test_a_customer_cancels_their_own_order_before_its_day(company, customer, work):
    early, late = (customer.post("serviceUsings", order_of(work)) for _ in range(2))
    customer.report(company.pickups(company.plan(work))[1], "cancelled", 403)
    customer.report({"id": late["pickupId"]}, "done", 403)
    cancelled = customer.delete(f"serviceUsings/{early['id']}")
    assert (cancelled["isCancelled"], cancelled["state"]) == (True, "cancelled")
    set_clock("2027-03-02")
    assert customer.delete(f"serviceUsings/{late['id']}", 409)["code"] == "TOO_LATE"


def test_an_order_and_its_pickup_share_date_and_quantity(company, admin):
    pickup = company.order()
    path = f"serviceUsings/{pickup['serviceUsingId']}"
    admin.put(f"pickups/{pickup['id']}", {"date": "2027-03-04"})
    using = admin.put(path, {"quantity": 3})
    assert [(record["date"], record["quantity"]) for record in (using, company.fresh(pickup))] == [
        ("2027-03-04", 3)
    ] * 2
    admin.report(pickup, "cancelled")
    assert admin.get(path)["isCancelled"]
    admin.report(pickup, "planned")
    assert not admin.get(path)["isCancelled"]


def test_an_express_order_notifies_each_admin_and_nobody_else(company, admin, customer, work):
    colleague, driver = company.user("Admin"), company.driver()
    customer.post("serviceUsings", order_of(work))
    customer.post("serviceUsings", order_of(work, isExpress=True))
    assert [company.codes_for(user) for user in (admin, colleague, driver, customer)] == [
        [1],
        [1],
        [],
        [],
    ]


def test_an_order_belongs_to_the_on_call_plan_of_its_day(company, admin, work):
    plan, pickup = (
        company.plan(work, rules=[], price=10, validFrom="2027-03-05"),
        company.order(work),
    )
    assert admin.put(f"pickups/{pickup['id']}", {"date": "2027-03-10"})["kind"] == "onDemand"
    admin.put(f"servicePlans/{plan['id']}", {"validTo": "2027-03-06"})
    set_clock("2027-03-10")
    admin.report(pickup, "done")
    assert (company.fresh(pickup)["kind"], company.cost()) == ("extraordinary", "100.00")


@pytest.mark.both_databases
def test_an_order_that_lapsed_while_withdrawn_returns_as_overdue(company, admin, work):
    pickup = company.order(work, date="2027-03-02")
    admin.delete(f"pickupPlaces/{work['pickupPlaceId']}")
    set_clock("2027-03-03")
    admin.put(f"pickupPlaces/{work['pickupPlaceId']}", {"isActive": True})
    assert admin.ids("pickups", isOverdue=True) == [pickup["id"]]


def test_a_deactivated_customer_gets_no_future_work_or_charge(company, admin, work):
    overdue, rental = company.order(work, date="2027-02-26"), company.service(needsPickup=False)
    admin.post("serviceUsings", work | {"serviceId": rental["id"], "date": "2027-06-01"})
    admin.delete(f"customers/{work['customerId']}")
    admin.put(f"pickups/{overdue['id']}", {"date": "2027-03-05"})
    assert (admin.get("pickups"), company.cost()) == ([], "0.00")


def test_a_service_is_offered_only_while_an_agreement_holds_today_or_later(company, admin):
    work = company.work(service=company.service(name="Open"))
    offers = {
        "Ended": {"validTo": "2027-02-28"},
        "Ending": {"validTo": "2027-03-05"},
        "Soon": {"validFrom": "2027-04-01"},
    }
    for name, period in offers.items():
        service = company.service(name=name, isOrderable=False)
        admin.post(
            "offers",
            {"customerId": work["customerId"], "serviceId": service["id"], "price": 1} | period,
        )
    customer = company.login_of(work)
    assert {
        service["name"]: service["periods"] for service in customer.get("serviceUsings/orderable")
    } == {
        "Ending": [{"validFrom": None, "validTo": "2027-03-05"}],
        "Open": [{"validFrom": None, "validTo": None}],
        "Soon": [{"validFrom": "2027-04-01", "validTo": None}],
    }
    assert [service["name"] for service in customer.get("services")] == ["Ending", "Open", "Soon"]
