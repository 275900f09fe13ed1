"""Whatever decides money has a date, and an edit reaches earlier work only when dated back."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.installation import MONDAY

MARCH = {"fromDate": "2027-03-01", "toDate": "2027-03-31"}


def quote(admin, work, day):
    return admin.get("prices/quote", **work, date=day)["unitPrice"]


def offer(admin, work, price, first, last=None):
    parties = {name: work[name] for name in ("customerId", "serviceId")}
    return admin.post("offers", parties | {"price": price, "validFrom": first, "validTo": last})


def rise(admin, resource, percent=10, since=MONDAY, **selection):
    return admin.call(
        "prices/raise", {"resource": resource, "percent": percent, "fromDate": since} | selection
    )


def terms_of(service, name):
    return [(terms["effectiveFrom"], terms[name]) for terms in service["terms"]]


@pytest.fixture
def march_order(company, books):
    service = company.service(100, expressSurcharge=50, vatRate=12, wasteCode="200101")
    pickup = books.done(books.work(service=service), order={"isExpress": True}, weightKg=30)
    company.go_to("2027-04-05")
    return pickup


def test_new_terms_of_a_service_leave_last_month_alone(company, admin, books, march_order):
    new_terms = {"expressSurcharge": 500, "vatRate": 21, "wasteCode": "200139", "billBy": "weight"}
    service = admin.put(f"services/{march_order['serviceId']}", new_terms)
    assert (service["vatRate"], terms_of(service, "vatRate")) == (
        21,
        [(None, 12), ("2027-04-05", 21)],
    )
    # Deriving its charges again must not pick up the new terms either.
    admin.report(march_order, "done", note="Doplněno")
    invoice = books.invoice(to_date="2027-03-31")
    assert (invoice["net"], invoice["vat"], invoice["lines"][0]["quantity"]) == (
        "150.00",
        "18.00",
        1,
    )
    assert [row["wasteCode"] for row in admin.get("wasteRecords", **MARCH)] == ["200101"]


@pytest.mark.both_databases
def test_terms_that_are_dated_back_say_what_they_reach_and_reprice_it(
    company, admin, books, march_order
):
    reach = admin.get(
        "prices/reach", of="serviceTerms", serviceId=march_order["serviceId"], fromDate=MONDAY
    )
    assert (reach["count"], reach["amount"], reach["firstDate"], reach["invoicedCount"]) == (
        2,
        "150.00",
        MONDAY,
        0,
    )
    backdated = {"expressSurcharge": 500, "vatRate": 21, "effectiveFrom": MONDAY}
    admin.put(f"services/{march_order['serviceId']}", backdated)
    assert books.invoice(to_date="2027-03-31")["total"] == "726.00"
    reach = admin.get(
        "prices/reach", of="listPrice", serviceId=march_order["serviceId"], fromDate=MONDAY
    )
    assert (reach["count"], reach["invoicedCount"]) == (0, 1)


def test_a_scheduled_change_of_a_service_is_edited_or_dropped_only_as_itself(company, admin):
    path = f"services/{company.service(vatRate=12)['id']}"
    shown = admin.put(path, {"vatRate": 21, "effectiveFrom": "2027-07-01"})
    assert shown["vatRate"] == 12
    admin.put(path, shown | {"name": "Whole record"})
    service = admin.put(path, {"expressSurcharge": 80, "effectiveFrom": "2027-05-01"})
    assert terms_of(service, "vatRate") == [(None, 12), ("2027-05-01", 12), ("2027-07-01", 21)]
    assert terms_of(admin.put(path, {"vatRate": 15}), "vatRate")[-1] == ("2027-07-01", 21)

    moved = admin.put(
        f"{path}/terms/2027-07-01", {"effectiveFrom": "2027-04-01", "expressSurcharge": 80}
    )
    assert [
        (each["effectiveFrom"], each["vatRate"], each["expressSurcharge"])
        for each in moved["terms"][2:]
    ] == [
        ("2027-04-01", 21, None),
        ("2027-05-01", 21, "80.00"),
    ]
    assert terms_of(admin.delete(f"{path}/terms/2027-04-01"), "vatRate")[-1] == ("2027-05-01", 15)
    for day in ("2027-04-01", "0001-01-01", "soon"):
        admin.delete(f"{path}/terms/{day}", 404)
    company.go_to("2027-05-01")
    assert admin.get(path)["expressSurcharge"] == "80.00"


@pytest.mark.both_databases
def test_a_rise_does_not_change_which_offer_applies(company, admin):
    work = company.work()
    short, _ = (
        offer(admin, work, 60, "2027-01-15", "2027-06-30"),
        offer(admin, work, 80, "2027-01-01"),
    )
    assert rise(admin, "offers", 8, filter={})["offers"] == 2
    days = ("2027-01-10", "2027-02-01", "2027-04-01", "2027-07-01")
    assert [quote(admin, work, day) for day in days] == ["80.00", "60.00", "64.80", "86.40"]
    [long] = [
        each
        for each in admin.get("offers", validFrom=MONDAY)
        if each["validTo"] != short["validTo"]
    ]
    rise(admin, "offers", 50, "2027-05-01", ids=[long["id"]])
    assert [quote(admin, work, day) for day in ("2027-05-02", "2027-07-01")] == ["64.80", "129.60"]


def test_moving_or_dropping_the_rise_of_an_offer_leaves_no_days_without_it(company, admin):
    work = company.work()
    rise(admin, "offers", since="2027-05-01", ids=[offer(admin, work, 60, "2027-01-01")["id"]])
    [raised] = admin.get("offers", validFrom="2027-05-01")
    admin.put(f"offers/{raised['id']}", {"validFrom": "2027-06-01"})
    assert [quote(admin, work, day) for day in ("2027-05-15", "2027-06-01")] == ["60.00", "66.00"]
    admin.delete(f"offers/{raised['id']}")
    assert quote(admin, work, "2028-01-01") == "60.00"


@pytest.mark.both_databases
def test_one_rise_sent_twice_at_once_acts_once(company, admin):
    work = company.work()
    offer(admin, work, 50, "2027-01-01")
    plan = company.plan(work, price=10)
    selection = {"ids": [work["serviceId"]], "withAgreed": True}
    with ThreadPoolExecutor(2) as pool:
        answers = pool.map(
            lambda who: rise(who, "services", **selection), [admin, company.user("Admin")]
        )
    assert sorted((each["services"], each["repeated"]) for each in answers) == [(0, 3), (1, 0)]
    prices = (
        admin.get(f"services/{work['serviceId']}")["price"],
        admin.get(f"servicePlans/{plan['id']}")["price"],
    )
    assert (*prices, quote(admin, work, MONDAY)) == ("110.00", "11.00", "55.00")

    admin.put(
        f"services/{work['serviceId']}", {"prices": [{"validFrom": "2020-01-01", "price": 200}]}
    )
    rise(admin, "services", **selection)
    assert (admin.get(f"services/{work['serviceId']}")["price"], quote(admin, work, MONDAY)) == (
        "220.00",
        "55.00",
    )


@pytest.mark.both_databases
def test_a_rise_that_is_dated_back_says_what_it_reaches(company, admin, books):
    work = books.work()
    books.done(work)
    books.done(work, order={"price": 7})
    body = {"resource": "services", "ids": [work["serviceId"]], "fromDate": MONDAY}
    assert admin.call("prices/raise/reach", body)["amount"] == "100.00"
    assert admin.call("prices/raise/reach", body | {"fromDate": "2027-03-02"})["count"] == 0


@pytest.mark.both_databases
def test_a_change_in_bulk_says_what_it_reaches(company, admin):
    plans = [
        company.plan(validFrom="2027-02-22", fillPast=True, price=price) for price in (None, 70, 5)
    ]
    offer = admin.post(
        "offers", {name: plans[0][name] for name in ("customerId", "serviceId")} | {"price": 90}
    )
    admin.post("pickups/states", {"state": "done", "filter": {"toDate": MONDAY}})

    def reached(of, since, **selection):
        reach = admin.get(
            "prices/reach", filter={"of": of, "fromDate": since, "selection": selection}
        )
        return reach["count"], reach["amount"]

    assert reached("plan", "2027-02-01", ids=[plans[0]["id"], plans[1]["id"]]) == (4, "320.00")
    assert reached("plan", MONDAY, filter={"isEnded": False}) == (3, "165.00")
    assert reached("serviceTerms", MONDAY, ids=[plans[2]["serviceId"]]) == (1, "5.00")
    assert reached("offer", MONDAY, ids=[offer["id"]]) == (1, "90.00")


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("restored_on", "cost"), [(None, "0.00"), ("2027-03-10", "100.00"), ("2027-03-11", "0.00")]
)
def test_an_order_without_a_trip_lapses_with_its_customer(company, admin, restored_on, cost):
    work = company.work(service=company.service(needsPickup=False))
    order = admin.post("serviceUsings", work | {"date": "2027-03-10"})
    admin.delete(f"customers/{work['customerId']}")
    if restored_on:
        company.go_to(restored_on)
        admin.call("customers/bulk", {"action": "restore", "ids": [work["customerId"]]})
    company.go_to("2027-03-12")
    admin.put(f"serviceUsings/{order['id']}", {"note": "Jen poznámka"})
    assert company.cost() == cost


def test_becoming_a_payer_of_vat_leaves_earlier_work_untaxed(company, admin, books):
    admin.put("company", {"isVatPayer": False})
    work = books.work()
    books.done(work)
    books.invoice()
    books.done(work)
    company.go_to("2027-03-15")
    assert admin.put("company", {"isVatPayer": True})["vatSwitches"] == [
        {"effectiveFrom": "2027-03-15", "isVatPayer": True}
    ]
    books.done(work, order={"date": "2027-03-15"})
    drafts = books.draft(to_date="2027-03-15")
    assert [(each["supplyDate"], each["total"]) for each in drafts] == [
        ("2027-03-14", "100.00"),
        ("2027-03-15", "121.00"),
    ]
    assert admin.put("company", {"isVatPayer": False})["vatSwitches"] == []
    assert [each["total"] for each in books.draft(to_date="2027-03-15")] == ["200.00"]
