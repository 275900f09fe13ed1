"""An export says what its screen says."""

import pytest

from tests.support.company import weekly
from tests.support.contract import counted_queries
from tests.support.spreadsheets import csv_rows, download

PLAN_LABELS = {
    "rules": "Schedule",
    "price": "Price",
    "nextTerms": "Next",
    "pauses": "Pauses",
    "weekdayDrivers": "By",
}


def exported(caller, resource, labels, **query):
    rows = csv_rows(download(caller, f"{resource}/export", format="csv", labels=labels, **query))
    return [[cell.replace("\xa0", " ").strip() for cell in row.values()] for row in rows]


@pytest.mark.both_databases
def test_a_plan_shows_todays_terms_and_the_next_change_in_the_callers_language(company, admin):
    driver = company.driver(fullname="Alois")
    pauses = [{"from": "2027-07-13", "to": "2027-07-20"}]
    plan = company.plan(rules=weekly(1), price=100, pauses=pauses, weekdayDrivers={"1": driver.id})
    admin.put(
        f"servicePlans/{plan['id']}",
        {"rules": weekly(2, 4), "price": 120, "effectiveFrom": "2027-04-01"},
    )
    admin.put(f"users/{admin.id}", {"locale": "en"})
    assert exported(admin, "servicePlans", PLAN_LABELS) == [
        [
            "Every week: Monday",
            "100,00",
            "From 01/04/2027: Schedule: Every week: Tuesday and Thursday · Price: CZK120.00",
            "13/07/2027 – 20/07/2027",
            "Monday: Alois",
        ]
    ]
    [for_programs] = csv_rows(download(admin, "servicePlans/export", format="csv", language="cs"))
    assert for_programs["nextTerms"].startswith("Od 1. 4. 2027: rules: 2x7 Út, Čt")
    assert (for_programs["price"], "{" in "".join(for_programs.values())) == ("100,00", False)


@pytest.mark.parametrize(
    ("rules", "sentence"),
    [
        ([], "Na výzvu"),
        (weekly(1, 2, 3, 4, 5, 6, 7), "Každý den"),
        ([{"every": "oddWeek", "weekdays": [1, 3, 5]}], "Liché týdny: po, st a pá"),
        (
            [{"every": "nWeeks", "interval": 6, "anchor": "2027-03-01", "weekdays": [2]}],
            "Jednou za 6 týdnů: úterý, počítáno od 1. 3. 2027",
        ),
        (
            [
                {
                    "every": "month",
                    "ordinal": -1,
                    "weekdays": [5],
                    "season": {"from": "09-01", "to": "02-29"},
                },
                {"every": "month", "dayOfMonth": 31},
            ],
            "Každý měsíc: poslední pátek, od 1. 9. do 29. 2.; Každý měsíc: 31. den",
        ),
        ([{"every": "dates", "dates": ["2027-03-06", "2027-04-03"]}], "6. 3. 2027, 3. 4. 2027"),
    ],
)
def test_every_kind_of_rule_is_a_sentence(company, admin, rules, sentence):
    company.plan(rules=rules)
    assert exported(admin, "servicePlans", {"rules": "Četnost"}) == [[sentence]]
    for language in ("en", "de", "fr", "pt"):
        assert exported(admin, "servicePlans", {"rules": "Četnost"}, language=language) != [
            [sentence]
        ]


def test_a_service_shows_its_next_change_but_a_customer_no_price_list(company, admin):
    prices = [{"validFrom": "2020-01-01", "price": 100}, {"validFrom": "2027-04-01", "price": 110}]
    service = company.service(prices=prices)
    admin.put(f"services/{service['id']}", {"billBy": "weight", "effectiveFrom": "2027-04-01"})
    labels = {"price": "Cena", "billBy": "Účtuje se", "nextTerms": "Změna", "prices": "Ceník"}
    labels |= {"billBy.quantity": "Za kus", "billBy.weight": "Za kg"}
    assert exported(admin, "services", labels) == [
        [
            "100,00",
            "Za kus",
            "Od 1. 4. 2027: Cena: 110,00 Kč · Účtuje se: Za kg",
            "100,00 Kč od 1. 1. 2020; 110,00 Kč od 1. 4. 2027",
        ]
    ]
    customer = company.login_of(company.work(service=service))
    assert exported(customer, "services", labels) == [
        ["100,00", "Za kus", "Od 1. 4. 2027: Účtuje se: Za kg"]
    ]


def test_orders_and_pickups_have_their_street_state_and_cost(company, admin):
    company.order(
        company.work(place=company.place(name="Náves", street="Údolní 5")),
        date="2027-02-26",
        quantity=2,
    )
    labels = {
        "pickupPlace": "Místo",
        "pickupPlace.street": "Ulice",
        "state": "Stav",
        "state.planned": "Naplánováno",
    }
    labels |= {"cost": "Cena", "isOverdue": "Po termínu", "true": "Ano", "pickup": "Svoz"}
    assert exported(admin, "serviceUsings", labels) == [
        ["Náves", "Údolní 5", "Naplánováno", "200,00"]
    ]
    assert exported(admin, "pickups", labels) == [["Náves", "Údolní 5", "Naplánováno", "Ano"]]


def test_an_offer_says_whether_it_is_in_force(company, admin):
    offer = {
        "customerId": company.customer()["id"],
        "serviceId": company.service()["id"],
        "price": 80,
    }
    for validity in ({"validTo": "2027-02-28"}, {}, {"validFrom": "2027-03-02"}):
        admin.post("offers", offer | validity)
    labels = {"standing": "Platnost", "standing.expired": "Skončilo", "standing.inForce": "Platí"}
    labels["standing.scheduled"] = "Naplánováno"
    assert exported(admin, "offers", labels) == [["Skončilo"], ["Platí"], ["Naplánováno"]]


@pytest.mark.both_databases
def test_an_id_becomes_a_name_and_no_label_opens_a_hidden_field(company, admin):
    work = company.work(company.customer(customerName="Pekárna"))
    customer = company.login_of(work)
    company.plan(work, driverId=company.driver().id, weekdayDrivers={"1": company.driver().id})
    assert exported(admin, "users", {"customer": "Zákazník"}, role="Customer") == [["Pekárna"]]
    asked = ("quantity", "driver", "driver.fullname", "weekdayDrivers", "pickupPlace.accessNote")
    assert exported(customer, "servicePlans", {name: name for name in asked}) == [["1"]]


def test_more_rows_take_no_more_queries(company, admin):
    work = company.work()

    def queries():
        company.plan(work)
        company.order(work)
        with counted_queries(company.app) as counted:
            for resource in ("servicePlans", "serviceUsings", "pickups"):
                download(
                    admin,
                    f"{resource}/export",
                    labels=PLAN_LABELS | {"cost": "Cost", "isStopped": "Stopped"},
                )
        return len(counted)

    assert queries() == queries() == queries()
