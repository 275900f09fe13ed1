from decimal import Decimal

import pytest

from tests.support.company import weekly
from tests.support.installation import MONDAY

MARCH = {"fromDate": MONDAY, "toDate": "2027-03-31"}


class Day:
    """One truck's Monday: one bin for a shop on its round, and three that a hotel has ordered."""

    def __init__(self, company):
        self.company, self.admin = company, company.admin
        self.service = company.service(500, wasteCode="200301", typicalKg=100, minutes=1)
        self.site = company.site()
        self.driver = company.crew([self.service])
        self.shop, self.hotel = (company.work(service=self.service) for _ in range(2))
        plan = company.plan(self.shop, rules=weekly(1))
        self.round = company.round([plan], self.driver)
        pickups = [company.pickups(plan)[0], company.order(self.hotel, self.driver, quantity=3)]
        self.route = self.driver.call("routes/generate")
        for pickup in pickups:
            self.driver.report(pickup, "done")

    def price_site(self, price, status=201, **fields):
        body = {"depotId": self.site["id"], "validFrom": "2027-01-01", "pricePerTonne": price}
        return self.admin.post("disposalPrices", body | fields, status)

    def cost_truck(self):
        """Gives what its day costs."""
        costs = {"validFrom": "2027-01-01", "costPerKm": 20, "costPerHour": 720}
        self.admin.post("vehicleCosts", {"vehicleId": self.driver.vehicle["id"]} | costs)
        return self.route["distanceM"] * 0.02 + self.route["durationS"] * 0.2

    def margins(self, by="customer", **filters):
        rows = self.admin.get("margins", groupBy=by, **MARCH | filters)
        return {row["id"]: row for row in rows}

    def of_shop(self):
        return self.margins()[self.shop["customerId"]]


@pytest.fixture
def day(company):
    return Day(company)


@pytest.mark.both_databases
def test_a_margin_is_the_charges_less_a_part_of_the_route_and_the_tickets(day):
    whole_day = day.cost_truck()
    day.price_site(1500, wasteCode="200301")
    ticket = {"date": MONDAY, "depotId": day.site["id"], "wasteCode": "200301", "netKg": 800}
    day.driver.post("weighings", ticket)

    shop = day.of_shop()
    assert (shop["revenue"], shop["disposalCost"], shop["pickupCount"]) == ("500.00", "300.00", 1)
    # A minute to stop and one for each bin: two of the day's six.
    assert float(shop["truckCost"]) == pytest.approx(whole_day / 3, abs=0.01)
    assert Decimal(shop["margin"]) == 200 - Decimal(shop["truckCost"])
    assert list(day.margins(customerId=shop["id"]).values()) == [shop]

    [service] = day.margins("service").values()
    assert float(service["margin"]) == pytest.approx(2000 - 1200 - whole_day, abs=0.01)
    rounds = day.margins("round")
    assert rounds[day.round["id"]]["margin"] == shop["margin"]
    assert rounds[None]["revenue"] == "1500.00"


def test_what_is_missing_leaves_the_margin_unknown(admin, day):
    shop = day.of_shop()
    assert (shop["truckCost"], shop["disposalCost"], shop["margin"]) == (None, None, None)
    assert (shop["unknownTruckCount"], shop["unknownDisposalCount"]) == (1, 1)
    day.cost_truck()
    day.price_site(1000)
    assert day.of_shop()["margin"] is not None
    admin.put(f"services/{day.service['id']}", {"typicalKg": None})
    assert (day.of_shop()["disposalCost"], day.of_shop()["margin"]) == (None, None)


def test_a_sites_price_is_that_of_the_day_and_the_code(day):
    day.price_site(1000)
    day.price_site(9000, validFrom="2027-03-02")
    assert day.of_shop()["disposalCost"] == "100.00"
    day.price_site(-400, wasteCode="200301")
    assert day.of_shop()["disposalCost"] == "-40.00"
    assert day.price_site(5, 422, wasteCode="200301*")["errors"] == {"validFrom": "repeatedDate"}


@pytest.mark.both_databases
def test_a_plan_in_two_rounds_gives_each_its_pickups_and_half_its_fee(company, day):
    plan = company.plan(company.work(service=day.service), rules=weekly(2, 4), monthlyFee=1000)
    tuesday, thursday = (company.round([plan], day.driver, weekday=n)["id"] for n in (2, 4))
    company.go_to("2027-03-04")
    day.admin.report(company.pickups(plan)[1], "done")
    rounds = day.margins("round")
    figures = [(rounds[id]["revenue"], rounds[id]["pickupCount"]) for id in (tuesday, thursday)]
    assert figures == [("500.00", 0), ("500.00", 1)]


def test_only_those_who_see_money_see_costs(company, day):
    price = day.price_site(1000)
    export = company.clerk("accountant").send("GET", "margins/export?format=csv")
    assert "1500" in export.get_data(as_text=True)
    for caller in (company.clerk("dispatcher"), day.driver, company.login_of(day.shop)):
        for path in ("margins", "disposalPrices", "vehicleCosts"):
            caller.get(path, 403)
            caller.get(f"{path}/export", 403)
        caller.get("audit", 403, resource="disposalPrices", recordId=price["id"])
