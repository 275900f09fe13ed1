from xml.etree import ElementTree

import pytest

from tests.support.books import Books, text_of_pdf
from tests.support.installation import MONDAY
from tests.test_photos import picture


class Yard(Books):
    """Bills mixed waste at 1,234.56 a tonne, by the ticket."""

    def __init__(self, company):
        super().__init__(company)
        self.service = company.service(
            "1.23456", billBy="weight", weightFrom="ticket", wasteCode="200301"
        )
        self.site, self.driver = company.site(), company.driver()

    def collect(self, **order):
        return self.done(self.work(service=self.service), self.driver, order)

    def weigh(self, kg, **fields):
        ticket = {"date": MONDAY, "depotId": self.site["id"], "wasteCode": "200301", "netKg": kg}
        return self.driver.post("weighings", ticket | fields)

    def reweigh(self, ticket, kg):
        return self.admin.put(f"weighings/{ticket['id']}", {"netKg": kg})

    def charges(self, pickup):
        found = self.admin.get("charges", pickupId=pickup["id"])
        return [(charge["billedKg"], charge["amount"]) for charge in found]


@pytest.fixture
def yard(company):
    return Yard(company)


def figures(invoice):
    return [(line["quantity"], line["unit"], line["unitPrice"]) for line in invoice["lines"]]


@pytest.mark.both_databases
def test_a_charge_waits_for_its_ticket_and_follows_its_share(admin, yard):
    small, large = yard.collect(quantity=1), yard.collect(quantity=3)
    assert yard.charges(small) == [(None, None)]
    assert admin.get("statistics")["unpricedCount"] == 2
    ticket = yard.weigh(None)
    assert yard.charges(small) == [(None, None)]

    yard.reweigh(ticket, 4000)
    assert yard.charges(small) + yard.charges(large) == [(1000, "1234.56"), (3000, "3703.68")]
    yard.driver.report(large, "planned")
    assert yard.charges(small) + yard.charges(large) == [(4000, "4938.24")]
    admin.delete(f"weighings/{ticket['id']}")
    assert yard.charges(small) == [(None, None)]


def test_an_invoice_is_by_the_tonne_and_names_its_tickets(admin, yard):
    yard.collect()
    yard.weigh("2345.678", number="VL-17")
    invoice = yard.invoice()
    assert figures(invoice) == [(2.345678, "t", "1234.56")]
    assert (invoice["lines"][0]["tickets"], invoice["net"]) == (["VL-17"], "2895.88")

    text = text_of_pdf(admin.send("GET", f"invoices/{invoice['id']}/pdf").data)
    assert "Vážní lístky: VL-17 2,345678 t 1 234,56 Kč" in text
    isdoc = ElementTree.fromstring(admin.send("GET", f"invoices/{invoice['id']}/isdoc").data)
    quantity = isdoc.find(".//{*}InvoicedQuantity")
    assert (quantity.text, quantity.get("unitCode")) == ("2.345678", "t")
    assert "VL-17" in isdoc.find(".//{*}InvoiceLine/{*}Note").text


@pytest.mark.both_databases
def test_a_corrected_weight_is_owed_or_credited_at_the_invoiced_price(admin, yard):
    yard.collect()
    ticket = yard.weigh(2000)
    first = yard.invoice()
    prices = [{"validFrom": "2020-01-01", "price": 9}]
    admin.put(f"services/{yard.service['id']}", {"prices": prices})

    yard.reweigh(ticket, 2500)
    second = yard.invoice()
    assert (figures(second), second["net"]) == ([(0.5, "t", "1234.56")], "617.28")

    yard.reweigh(ticket, 1000)
    [group] = admin.get("serviceUsings/aggregated")
    assert (group["pickupCount"], group["weightKg"], group["cost"]) == (1, 1000, "1234.56")
    notes = {note["correctedId"]: figures(yard.issue(note)) for note in yard.draft()}
    assert notes == {first["id"]: [(-1, "t", "1234.56")], second["id"]: [(-0.5, "t", "1234.56")]}
    assert yard.draft() == []


def test_a_ticket_deleted_after_invoicing_is_waited_for_and_not_refunded(admin, company, yard):
    pickup = yard.collect()
    ticket = yard.weigh(2000)
    yard.invoice()
    admin.delete(f"weighings/{ticket['id']}")
    assert yard.charges(pickup) == [(2000, "2469.12"), (None, None)]
    assert yard.draft() == []
    yard.weigh(2000)
    assert yard.charges(pickup) == [(2000, "2469.12")]


def test_a_waived_difference_lapses_with_its_cause(admin, company, yard):
    pickup = yard.collect()
    ticket = yard.weigh(2000)
    yard.invoice()
    yard.reweigh(ticket, 2100)
    difference = admin.get("charges", pickupId=pickup["id"], isInvoiced=False)[0]
    admin.post(f"charges/{difference['id']}/waive", {"reason": "Drobnost"}, 200)
    for kg, cost in ((2000, "2469.12"), (2100, "2469.12"), (3100, "3703.68")):
        yard.reweigh(ticket, kg)
        assert company.cost() == cost
    assert figures(yard.invoice()) == [(1, "t", "1234.56")]


def test_a_credited_weight_is_billed_again_beside_its_invoiced_difference(admin, company, yard):
    yard.collect()
    ticket = yard.weigh(2000)
    first = yard.invoice()
    yard.reweigh(ticket, 3000)
    yard.invoice()
    yard.credit(first, "rebill")
    assert figures(yard.invoice()) == [(2, "t", "1234.56")]
    [group] = admin.get("serviceUsings/aggregated")
    assert (group["pickupCount"], group["weightKg"], group["cost"]) == (1, 3000, "3703.68")


def fix(admin, ticket, pickup, kg, status=200):
    body = {"pickupId": pickup["id"], "kg": kg}
    return admin.post(f"weighings/{ticket['id']}/share", body, status)


def kilograms(ticket):
    return [share["kg"] for share in ticket["shares"]]


def test_the_office_fixes_a_share_and_the_others_take_the_rest(admin, yard):
    first, second, third = yard.collect(), yard.collect(), yard.collect(quantity=2)
    ticket = yard.weigh(4000)
    assert kilograms(fix(admin, ticket, first, 2500)) == [2500, 500, 1000]
    assert yard.charges(second) == [(500, "617.28")]
    assert kilograms(yard.reweigh(ticket, 5500)) == [2500, 1000, 2000]
    [entry, *_] = admin.get("audit", resource="pickups", recordId=first["id"])
    assert [(each["field"], each["after"]) for each in entry["changes"]] == [("fixedKg", "2500")]

    assert fix(admin, ticket, second, 3000, 422)["errors"] == {"kg": "overTicket"}
    correction = {"weightKg": 100, "reason": "Poloprázdné"}
    admin.call(f"charges/{yard.charge(second)['id']}/correct", correction)
    assert yard.charges(third) == [(2900, "3580.22")]
    assert fix(admin, ticket, third, 2000, 422)["errors"] == {"kg": "nobodyTakesRest"}
    assert sum(kilograms(yard.reweigh(ticket, 1000))) == pytest.approx(1000)
    fix(admin, ticket, second, None)
    assert kilograms(fix(admin, ticket, first, None)) == [250, 250, 500]
    fix(yard.driver, ticket, first, 1, 403)


def test_a_closing_says_who_waits_for_a_weighing(admin, yard):
    pickup = yard.collect()
    [standing] = admin.get("invoices/closing", toDate=MONDAY)["customers"]
    assert (standing["unweighedCount"], standing["isReady"]) == (1, False)
    assert admin.ids("charges", isUnweighed=True) == [yard.charge(pickup)["id"]]
    ticket = yard.weigh(10)
    assert admin.ids("charges", isUnweighed=True) == []
    assert admin.ids("weighings", pickupId=pickup["id"]) == [ticket["id"]]


def test_a_pickup_of_two_loads_waits_for_both_tickets(company, yard):
    pickup = company.order(yard.work(service=yard.service), yard.driver, quantity=2)
    yard.driver.call("routes/collect", {"pickupId": pickup["id"], "collectedUnits": 1})
    yard.weigh(1000)
    company.go_to(MONDAY, "10:00")
    yard.driver.report(pickup, "done")
    assert yard.charges(pickup) == [(None, None)]
    yard.weigh(500)
    assert yard.charges(pickup) == [(1500, "1851.84")]


def test_a_rise_rounds_a_tonnes_price_by_the_tonne(admin, company, yard):
    plan = company.plan(yard.work(service=yard.service), price="1.1", monthlyFee="100.4")
    rise = {"percent": "5.5", "fromDate": MONDAY, "roundTo": "1", "withAgreed": True}
    admin.call("prices/raise", {"resource": "services", "ids": [yard.service["id"]]} | rise)
    assert admin.get(f"services/{yard.service['id']}")["price"] == "1.302"
    plan = admin.get(f"servicePlans/{plan['id']}")
    assert (plan["price"], plan["monthlyFee"]) == ("1.161", "106.00")


@pytest.mark.both_databases
def test_a_tickets_photo_is_for_its_driver_and_the_office(admin, company, yard):
    ticket = yard.weigh(900)
    path = f"weighingPhotos?weighingId={ticket['id']}"
    photo = yard.driver.post(path, data=picture())
    assert yard.driver.post(path, data=picture()) == photo
    assert admin.get("weighingPhotos", weighingId=ticket["id"]) == [photo]
    assert admin.send("GET", f"weighingPhotos/{photo['id']}").mimetype == "image/jpeg"

    stranger = company.driver()
    stranger.post(path, status=404, data=picture())
    stranger.get(f"weighingPhotos/{photo['id']}", 404)
    company.login_of(company.work()).get(f"photos/{photo['id']}", 404)
    admin.delete(f"weighingPhotos/{photo['id']}")
    history = admin.get("audit", resource="weighings", recordId=ticket["id"])
    counts = [(each["changes"][0]["field"], each["changes"][0]["after"]) for each in history[:2]]
    assert counts == [("photos", 0), ("photos", 1)]

    photo = admin.post(path, data=picture())
    admin.delete(f"weighings/{ticket['id']}")
    admin.get(f"weighingPhotos/{photo['id']}", 404)


def test_a_weight_corrected_under_a_fee_is_owed_once_the_fee_is_gone(admin, company, yard):
    plan = company.plan(yard.work(service=yard.service))
    [pickup] = company.pickups(plan, date=MONDAY)
    admin.report(pickup, "done")
    ticket = admin.post(
        "weighings",
        {"date": MONDAY, "depotId": yard.site["id"], "wasteCode": "200301", "netKg": 1000},
    )
    yard.invoice()
    path = f"servicePlans/{plan['id']}"
    admin.put(path, {"monthlyFee": 5000, "effectiveFrom": MONDAY})
    yard.reweigh(ticket, 3000)
    admin.put(path, {"monthlyFee": None, "effectiveFrom": MONDAY})
    assert sorted(yard.charges(pickup)) == [(1000, "1234.56"), (2000, "2469.12")]
