from decimal import Decimal

import pytest

from tests.support.company import weekly

MARCH = {"fromDate": "2027-03-01", "toDate": "2027-03-31"}


def done(company, work=None, report=None, **order):
    pickup = company.order(work, **order)
    company.admin.report(pickup, "done", **report or {})
    return pickup


def test_each_pickup_takes_the_price_of_its_date(company, admin):
    prices = [
        {"validFrom": "2027-01-01", "price": 100},
        {"validFrom": "2027-03-16", "price": "120.00"},
    ]
    plan = company.plan(
        company.work(service=company.service(prices=prices)), validFrom="2027-03-08"
    )
    company.go_to("2027-03-31")
    for pickup in company.pickups(plan, **MARCH):
        admin.report(pickup, "done")
    assert admin.get("statistics", **MARCH) == {
        "cost": "440.00",
        "pickupCount": 4,
        "serviceUsingCount": 0,
        "unpricedCount": 0,
    }


def test_the_price_is_the_first_of_using_plan_offer_and_list(company, admin):
    work = company.work()
    plan = company.plan(work, rules=[], price=70)
    offer = admin.post(
        "offers", {"customerId": work["customerId"], "serviceId": work["serviceId"], "price": 80}
    )
    pickup = done(company, work, price=0)
    costs = [company.cost()]
    for take_away in (
        lambda: admin.put(f"serviceUsings/{pickup['serviceUsingId']}", {"price": None}),
        lambda: admin.put(f"servicePlans/{plan['id']}", {"price": None}),
        lambda: admin.delete(f"offers/{offer['id']}"),
    ):
        take_away()
        costs.append(company.cost())
    assert costs == ["0.00", "70.00", "80.00", "100.00"]


def test_a_plans_new_price_leaves_the_past_alone(company, admin):
    plan = company.plan(price=50)
    admin.report(company.pickups(plan)[0], "done")
    company.go_to("2027-03-08")
    admin.put(f"servicePlans/{plan['id']}", {"price": 60})
    admin.report(company.pickups(plan)[1], "done")
    assert company.cost() == "110.00"


def test_the_reported_quantity_is_charged_and_the_surcharge_once(company, admin):
    work = company.work(service=company.service("33.33", expressSurcharge=500))
    pickup = done(company, work, {"quantity": 2.5}, quantity=4, isExpress=True)
    assert company.cost() == "583.33"
    admin.report(pickup, "done")
    assert company.cost() == "583.33"
    admin.report(pickup, "done", quantity=0)
    assert company.cost() == "500.00"
    admin.report(pickup, "failed", reason="other")
    assert admin.get("charges") == []


def test_a_missing_price_or_weight_is_unpriced_until_it_comes(company, admin):
    unpriced = company.service(None)
    done(company, company.work(service=unpriced))
    weighed = done(
        company, company.work(service=company.service("1.255", billBy="weight", typicalKg=500))
    )
    assert admin.get("statistics") == {
        "cost": "0.00",
        "pickupCount": 2,
        "serviceUsingCount": 2,
        "unpricedCount": 2,
    }
    admin.put(f"services/{unpriced['id']}", {"prices": [{"validFrom": "2027-03-01", "price": 10}]})
    admin.report(weighed, "done", weightKg=101)
    assert (company.cost(), admin.get("charges", isUnpriced=True)) == ("136.76", [])


def test_a_monthly_fee_covers_periodic_pickups_but_not_orders(company, admin):
    work = company.work()
    plan = company.plan(work, monthlyFee=310)
    admin.report(company.pickups(plan)[0], "done")
    done(company, work)
    assert company.cost(**MARCH) == "410.00"
    assert company.cost(toDate="2027-03-30") == "100.00"


@pytest.mark.parametrize(
    ("fields", "day", "amount"),
    [
        ({"validFrom": "2027-03-22"}, "2027-03-31", "100.00"),
        ({"validTo": "2027-03-10"}, "2027-03-10", "100.00"),
        ({"billFrom": "2027-03-31"}, "2027-03-31", "10.00"),
        ({"pauses": [{"from": "2027-03-21", "to": "2027-04-30"}]}, "2027-03-20", "200.00"),
    ],
)
def test_a_fee_is_prorated_and_dated_its_last_covered_day(company, admin, fields, day, amount):
    company.plan(monthlyFee=310, **fields)
    assert [(charge["date"], charge["amount"]) for charge in admin.get("charges")] == [
        (day, amount)
    ]


@pytest.mark.both_databases
def test_each_new_month_brings_its_fee_except_for_inactive_days(company, admin):
    plan = company.plan(
        company.work(service=company.service(needsPickup=False)), rules=[], monthlyFee=300
    )
    company.go_to("2027-04-11")
    admin.delete(f"customers/{plan['customerId']}")
    company.go_to("2027-06-21")
    admin.put(f"customers/{plan['customerId']}", {"isActive": True})
    charges = [(charge["month"], charge["amount"]) for charge in admin.get("charges")]
    assert charges == [("2027-03", "300.00"), ("2027-04", "100.00"), ("2027-06", "100.00")]


def test_a_using_without_a_trip_is_charged_until_cancelled(company, admin):
    work = company.work(service=company.service(45, needsPickup=False))
    using = admin.post("serviceUsings", work | {"date": "2027-02-10", "quantity": 2})
    assert (using["pickupId"], company.cost()) == (None, "90.00")
    admin.delete(f"serviceUsings/{using['id']}")
    assert admin.get("statistics") == {
        "cost": "0.00",
        "pickupCount": 0,
        "serviceUsingCount": 0,
        "unpricedCount": 0,
    }


@pytest.mark.both_databases
@pytest.mark.parametrize(
    "group_by", ["customer", "place,service", "month", "customer,place,service,month"]
)
def test_aggregated_rows_add_up_to_the_statistics(company, admin, group_by):
    work = company.work(service=company.service("0.10", expressSurcharge="0.20"))
    done(company, work, date="2027-02-27", isExpress=True)
    done(company, work, quantity=3)
    done(company, company.work(service=company.service(None)))
    company.plan(rules=weekly(2), monthlyFee="99.99")
    rows = admin.get("serviceUsings/aggregated", groupBy=group_by)
    assert str(sum(Decimal(row["cost"]) for row in rows)) == company.cost() == "100.59"
    assert [
        sum(row[name] for row in rows) for name in ("quantity", "pickupCount", "unpricedCount")
    ] == [5, 3, 1]


def test_a_quote_is_what_the_order_then_costs(company, admin):
    work = company.work(service=company.service(expressSurcharge=450))
    admin.post(
        "offers",
        {"customerId": work["customerId"], "serviceId": work["serviceId"], "price": "80.50"},
    )
    quote = company.login_of(work).get(
        "prices/quote", serviceId=work["serviceId"], quantity=2, isExpress=True
    )
    done(company, work, quantity=2, isExpress=True)
    assert quote["total"] == company.cost() == "611.00"


def test_only_an_own_price_is_charged_before_a_plan_bills(company):
    work = company.work()
    company.plan(work, rules=[], billFrom="2027-04-01")
    done(company, work)
    done(company, work, price=500)
    assert company.cost() == "500.00"


def test_a_pickup_that_no_fee_covers_is_charged(company, admin):
    plan = company.plan(monthlyFee=310)
    moved = admin.put(f"pickups/{company.pickups(plan)[1]['id']}", {"date": "2027-03-09"})
    company.go_to("2027-03-09")
    admin.report(moved, "done")
    admin.put(f"servicePlans/{plan['id']}", {"validTo": "2027-03-01"})
    assert company.cost() == "110.00"


def test_statistics_speak_the_list_dialect(company, admin):
    done(company)
    assert admin.get("statistics", filter={"toDate": "2027-02-28"})["cost"] == "0.00"
    assert admin.get("statistics", 400, colour="red")["code"] == "BAD_PARAMETER"
    assert len(admin.get("serviceUsings/aggregated", range=[0, 9])) == 1
