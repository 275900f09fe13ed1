"""Whatever happens in a month, the panel, the table, the export and the invoices say the same."""

import os
from decimal import Decimal
from random import Random

import pytest

from tests.support.books import ADDRESS
from tests.support.spreadsheets import csv_rows, download

TODAY = "2027-03-31"


def total(rows, name):
    return sum(Decimal(str(row[name] or 0).replace(",", ".")) for row in rows)


@pytest.mark.both_databases
@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("ASO_TEST_SEEDS", 2))))
def test_every_view_agrees_to_the_haler(company, admin, books, seed):
    random = Random(seed)

    def price():
        return str(Decimal(random.randrange(1, 400_000)) / 1000)

    def day():
        return f"2027-03-{random.randint(1, 31):02d}"

    def attempt(path, body):
        assert admin.send("POST", path, body).status_code in (200, 201, 409, 422)

    customers = [
        company.customer(**ADDRESS, invoiceDetail=detail) for detail in ("place", "service")
    ]
    services = [
        company.service(price(), billBy=by, vatRate=rate, expressSurcharge=price())
        for by, rate in (("quantity", 21), ("weight", 12))
    ]
    works = [books.work(customer, service) for customer in customers for service in services]
    company.plan(works[0], rules=[], monthlyFee=price(), validFrom=day())
    company.go_to(TODAY)
    driver = company.driver()
    for _ in range(50):
        work, charge = random.choice(works), random.choice(admin.get("charges"))
        issued = admin.get("invoices", filter={"status": "issued", "kind": "invoice"})
        figures = {"quantity": random.choice([1, 1.5, 0.333]), "weightKg": float(price())}
        match random.choice(
            ["collect"] * 4 + ["reprice", "waive", "correct", "undo", "add", "invoice", "credit"]
        ):
            case "collect":
                books.done(
                    work, driver, {"date": day(), "isExpress": random.random() < 0.3}, **figures
                )
            case "reprice":
                prices = [{"validFrom": start, "price": price()} for start in ("2020-01-01", day())]
                admin.put(f"services/{work['serviceId']}", {"prices": prices})
            case "waive":
                attempt(
                    f"charges/{charge['id']}/waive",
                    {"reason": "x", "isWaived": not charge["isWaived"]},
                )
            case "correct":
                attempt(f"charges/{charge['id']}/correct", {"reason": "x"} | figures)
            case "undo" if charge["pickupId"]:
                attempt(f"pickups/{charge['pickupId']}/states", {"state": "cancelled"})
            case "add":
                admin.post(
                    "charges",
                    work | {"date": day(), "unitPrice": price(), "quantity": 1.5, "reason": "x"},
                )
            case "invoice":
                [books.issue(draft) for draft in books.draft(to_date=day())]
            case "credit" if issued:
                invoice = random.choice(issued)
                some = admin.ids("charges", invoiceId=invoice["id"])[: random.randint(0, 2)]
                books.credit(invoice, random.choice(["rebill", "waive"]), chargeIds=some)
    [books.issue(draft) for draft in books.draft(to_date=TODAY)]

    statistics, invoices = admin.get("statistics"), admin.get("invoices")
    views = [admin.get(f"statistics/{chart}") for chart in ("days", "drivers")]
    views += [
        admin.get("serviceUsings/aggregated", groupBy=by)
        for by in ("service", "customer,place,month")
    ]
    views += [
        csv_rows(download(admin, "serviceUsings/aggregated/export", format="csv", groupBy="place"))
    ]
    assert {total(rows, "pickupCount") for rows in views} == {statistics["pickupCount"]}
    assert {
        *(total(rows, "cost") for rows in views),
        total(csv_rows(download(admin, "charges/export", format="csv")), "amount"),
        total(invoices, "net"),
        total([line for invoice in invoices for line in invoice["lines"]], "net"),
    } == {Decimal(statistics["cost"])}
    assert total(invoices, "net") + total(invoices, "vat") == total(invoices, "total")
