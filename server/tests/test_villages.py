import json
from decimal import Decimal

import pytest

from aso.foundation.core.phrases import Language
from aso.money.charges.villages import quotas
from aso.work.customer_mail.wording import cost_in_words
from aso.work.usings.costs import OrderCost
from tests.support.books import text_of_pdf
from tests.support.installation import MONDAY
from tests.support.spreadsheets import csv_rows, download
from tests.support.villages import LANDFILL, Villages


@pytest.fixture
def villages(company):
    return Villages(company)


def lines(*documents):
    return sorted(
        (line["kind"], line["quantity"], line["unitPrice"], line["net"])
        for document in documents
        for line in document["lines"]
    )


def fee_kg(admin, pickup):
    charges = admin.get("charges", pickupId=pickup["id"], isByTicket=True)
    return {charge["kind"]: charge["billedKg"] for charge in charges}


@pytest.mark.both_databases
def test_bins_left_are_not_billed_and_the_village_sees_their_houses(company, admin, villages):
    driver = company.crew([villages.service])
    plan = villages.contract(villages.village(), price=40, driverId=driver.id)
    [pickup] = company.pickups(plan, date=MONDAY)
    villages.leave(pickup, "12A", by=driver)
    villages.leave(pickup, " 12a", bins=2, by=driver)
    villages.leave(pickup, "Polní 7", by=driver)
    assert [each["bins"] for each in driver.get("routes/day")["exceptions"]] == [2, 1]
    driver.report(pickup, "done")
    assert company.cost() == "11880.00"

    villages.leave(pickup, "Polní 7", bins=0, by=driver)
    driver.report(pickup, "planned")
    driver.report(pickup, "done")
    assert company.cost() == "11920.00"
    [seen] = company.login_of(plan).get("binExceptions")
    assert (seen["house"], seen["reason"], seen["bins"]) == ("12a", "notOut", 2)

    driver.report(pickup, "done", quantity=310)
    villages.leave(pickup, "3")
    assert company.cost() == "12400.00"


def test_an_impossible_exception_is_refused(company, villages):
    plan = villages.contract(villages.village(), price=40)
    today, next_week = company.pickups(plan)[:2]
    assert villages.leave(today, "1", bins=301, status=422)["errors"] == {"bins": "tooLarge"}
    assert villages.leave(today, " ", status=422)["errors"] == {"house": "required"}
    assert villages.leave(next_week, "1", status=409)["code"] == "TOO_EARLY"
    villages.leave(today, "1", by=company.driver(), status=404)
    villages.leave(today, "1", by=company.login_of(plan), status=403)
    villages.collect(plan)
    villages.close()
    assert villages.leave(today, "1", status=409)["code"] == "INVOICED"


def test_a_village_of_two_loads_is_billed_from_both_tickets(company, admin, villages):
    driver = company.crew([villages.service])
    village = villages.village(100)
    villages.charge_fee(village)
    prices = {"price": 10, "pricePerTonne": 900, "pricePerInhabitant": 120}
    plan = villages.contract(village, driverId=driver.id, **prices)
    [pickup] = company.pickups(plan, date=MONDAY)
    ticket = {"date": MONDAY, "depotId": villages.site["id"], "wasteCode": "200301"}
    driver.call("routes/generate")
    villages.leave(pickup, "5", by=driver)
    driver.call("routes/collect", {"pickupId": pickup["id"], "collectedUnits": 200})
    driver.post("weighings", ticket | {"netKg": 8000, "number": "V1"})
    company.go_to(MONDAY, "11:00")
    driver.report(pickup, "done")
    assert admin.get("statistics")["unpricedCount"] == 3
    driver.post("weighings", ticket | {"netKg": 4500, "number": "V2"})

    company.go_to("2027-03-31")
    [draft] = villages.draft(village["id"], to_date="2027-03-31")
    invoice = villages.issue(draft)
    assert lines(invoice) == [
        ("perInhabitant", 100, "10.00", "1000.00"),
        ("service", 299, "10.00", "2990.00"),
        ("tonnage", 12.5, "900.00", "11250.00"),
        ("tonneFee", 2.5, "1700.00", "4250.00"),
        ("tonneFeeInQuota", 10, "500.00", "5000.00"),
    ]
    assert {rate["rate"]: rate["net"] for rate in invoice["rates"]} == {
        0: "9250.00",
        21: "15240.00",
    }
    text = text_of_pdf(admin.send("GET", f"invoices/{invoice['id']}/pdf").data)
    assert "Poplatek za skládku – do ročního limitu" in text
    assert "V1, V2" in text
    [sums] = admin.get("serviceUsings/aggregated", groupBy="customer")
    assert (sums["quantity"], sums["weightKg"], sums["pickupCount"]) == (299, 12500, 1)


def test_twelve_months_add_up_to_the_yearly_sum(company, admin, villages):
    village = villages.village(847)
    villages.contract(village, rules=[], pricePerInhabitant="733.33")
    company.go_to("2028-02-01")
    amounts = [Decimal(charge["amount"]) for charge in admin.get("charges")]
    assert (len(amounts), sum(amounts)) == (12, 847 * Decimal("733.33"))


@pytest.mark.both_databases
def test_a_population_is_never_guessed_and_its_change_is_owed_or_credited(company, admin, villages):
    village = villages.village()
    villages.collect(villages.contract(village, pricePerInhabitant=750))
    assert (company.cost(), admin.get("statistics")["unpricedCount"]) == ("0.00", 1)
    population = villages.populate(village, 800, "2027-01-01")
    company.go_to("2027-03-31")

    def close():
        drafts = villages.draft(village["id"], to_date="2027-03-31")
        return lines(*map(villages.issue, drafts))

    assert close() == [
        ("perInhabitant", 800, "62.50", "50000.00"),
        ("service", 300, "0.00", "0.00"),
    ]
    admin.put(f"populations/{population['id']}", {"inhabitants": 808})
    assert close() == [("perInhabitant", 8, "62.50", "500.00")]
    admin.put(f"populations/{population['id']}", {"inhabitants": 805})
    assert close() == [("perInhabitant", -3, "62.50", "-187.50")]
    again = {"customerId": village["id"], "validFrom": "2027-01-01", "inhabitants": 1}
    assert admin.refused("populations", again) == {"validFrom": "taken"}


@pytest.mark.both_databases
@pytest.mark.parametrize("at_once", [5000, 0], ids=["at once", "in steps"])
def test_a_late_ticket_moves_the_crossing_at_another_place(
    company, admin, villages, monkeypatch, at_once
):
    monkeypatch.setattr(quotas, "_MOST_LOADS_AT_ONCE", at_once)
    village = villages.village(100)
    villages.charge_fee(village, usedTonnes=4)
    upper, lower = (villages.contract(village, price=0) for _ in range(2))
    early = villages.collect(upper)
    company.go_to("2027-03-08")
    late = villages.collect(lower, "2027-03-08")
    villages.weigh(late, 5000)
    assert fee_kg(admin, late) == {"tonneFeeInQuota": 5000}
    villages.issue(*villages.draft(village["id"], to_date="2027-03-08"))

    villages.weigh(early, 3000)
    documents = villages.draft(village["id"], to_date="2027-03-08")
    assert lines(*documents) == [
        ("tonneFee", 2, "1700.00", "3400.00"),
        ("tonneFeeInQuota", -2, "500.00", "-1000.00"),
        ("tonneFeeInQuota", 3, "500.00", "1500.00"),
    ]
    own = company.login_of(upper)
    year = own.get("yearlyTonnes")
    [waste], [quota] = year["wastes"], year["quotas"]
    assert (waste["wasteCode"], waste["q1"], waste["q2"], waste["kgPerInhabitant"]) == (
        "200301",
        8,
        0,
        80,
    )
    assert (quota["usedTonnes"], quota["quotaTonnes"], quota["crossedOn"]) == (12, 10, "2027-03-08")
    rows = csv_rows(download(own, "yearlyTonnes/export", format="csv"))
    assert [(row["q1"], row["usedTonnes"]) for row in rows] == [("8", ""), ("", "12")]
    own.get("yearlyTonnes", 404, customerId=villages.village()["id"])
    company.clerk("dispatcher").get("yearlyTonnes", 403, customerId=village["id"])


def test_a_fee_without_its_quota_or_rate_is_unpriced(admin, villages):
    village = villages.village()
    agreement = villages.charge_fee(village)
    pickup = villages.collect(villages.contract(village))
    villages.weigh(pickup, 3000)
    assert fee_kg(admin, pickup) == {"tonneFeeInQuota": None, "tonneFee": None}
    assert len(admin.get("charges", isUnpriced=True, isUnweighed=False)) == 2
    admin.put(f"customerFees/{agreement['id']}", {"quotaTonnes": 1})
    assert fee_kg(admin, pickup) == {"tonneFeeInQuota": 1000, "tonneFee": 2000}
    fee = f"tonneFees/{villages.fee['id']}"
    admin.put(fee, {"rates": [LANDFILL | {"validFrom": "2027-06-01"}]})
    assert admin.get("statistics")["unpricedCount"] == 1

    assert admin.delete(fee, 409)["code"] == "FEE_IN_USE"
    again = {name: agreement[name] for name in ("customerId", "feeId")} | {"validFrom": MONDAY}
    assert admin.refused("customerFees", again) == {"validFrom": "feeOverlaps"}
    admin.delete(f"customerFees/{agreement['id']}")
    assert fee_kg(admin, pickup) == {}


def test_the_new_prices_rise_are_exported_and_are_not_a_dispatchers(company, admin, villages):
    plan = villages.contract(villages.village(100), pricePerInhabitant=700, pricePerTonne=900)
    path = f"servicePlans/{plan['id']}"
    rise = {"resource": "servicePlans", "ids": [plan["id"]], "fromDate": "2027-04-01"}
    admin.call("prices/raise", rise | {"percent": 10})
    later = company.login_of(plan).get(path)["nextTerms"]
    assert (later["pricePerInhabitant"], later["pricePerTonne"]) == ("770.00", "990.00")
    [row] = csv_rows(download(admin, "servicePlans/export", format="csv"))
    assert (row["pricePerInhabitant"][:3], row["pricePerTonne"][:3]) == ("700", "900")
    dispatcher = company.clerk("dispatcher")
    dispatcher.put(path, {"pricePerTonne": 1}, 403)
    dispatcher.delete(f"{path}/terms/2027-04-01", 403)


@pytest.mark.parametrize("is_invoiced", [False, True])
def test_a_waived_fee_stays_waived_when_its_rate_is_corrected(admin, villages, is_invoiced):
    village = villages.village(100)
    villages.charge_fee(village)
    pickup = villages.collect(villages.contract(village, price=0))
    villages.weigh(pickup, 3000)
    if is_invoiced:
        [invoice] = villages.close()
        admin.post(f"invoices/{invoice['id']}/credit", {"reason": "Dar", "charges": "waive"})
    else:
        [fee] = admin.ids("charges", isByTicket=True)
        admin.call(f"charges/{fee}/waive", {"reason": "Dar"})

    admin.put(f"tonneFees/{villages.fee['id']}", {"rates": [LANDFILL | {"lowerPrice": 550}]})
    assert admin.get("statistics")["cost"] == "0.00"


def test_an_orders_cost_says_that_its_tonnes_come_on_top(company, admin, villages):
    village = villages.village(100)
    work = villages.work(village, villages.service)
    assert not admin.get("prices/quote", **work)["isPlusTonnes"]
    villages.charge_fee(village)
    order = admin.post("serviceUsings", work | {"date": MONDAY})

    def cost(answer=None):
        answer = answer or admin.get("orderCosts", filter=json.dumps({"id": [order["id"]]}))[0]
        return answer["total"], answer["isPlusTonnes"]

    assert cost(company.login_of(work).get("prices/quote", **work)) == cost() == ("100.00", True)
    pickup = {"id": order["pickupId"], "date": MONDAY}
    admin.report(pickup, "done")
    assert cost() == ("100.00", True)
    villages.weigh(pickup, 2000)
    assert cost() == ("1100.00", False)


def test_a_confirmation_does_not_call_an_order_free_whose_tonnes_are_charged():
    def words(total):
        cost = OrderCost(1, total, None, Decimal(0), total, is_charged=False, is_plus_tonnes=True)
        return cost_in_words(Language("cs"), cost)

    assert words(Decimal(0)) == "podle zvážených tun"
    assert words(Decimal(58)).endswith("bez DPH, a platby za zvážené tuny")
