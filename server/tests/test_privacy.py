import io
from zipfile import ZipFile

import pytest

from aso.foundation.core.database import db
from tests.support.books import text_of_pdf
from tests.support.installation import MONDAY
from tests.support.spreadsheets import download
from tests.test_photos import picture


def tables_with(app, word):
    with app.app_context():
        return {
            t.name
            for t in db.metadata.sorted_tables
            if word in str(db.session.execute(t.select()).all()).lower()
        }


@pytest.mark.both_databases
def test_a_customer_is_exported_whole_and_then_remains_only_on_invoices(company, admin, books):
    def post(path, body):
        return admin.post(path, body, headers={"Idempotency-Key": "k"})

    details = {
        "customerName": "Zelenka",
        "street": "Zelenka 1",
        "city": "Brno",
        "email": "zelenka@example.com",
    }
    customer, driver = post("customers", details), company.driver()
    home, shared = (
        post("pickupPlaces", {"name": "U Zelenka", "lat": 49, "lon": 16}),
        company.place(name="Dvůr"),
    )
    work = company.work(customer, home)
    company.work(customer, shared), company.work(place=shared)
    login = company.user(
        "Customer", customerId=customer["id"], fullname="Jan Zelenka", email="j@zelenka.example"
    )
    admin.put(f"customers/{customer['id']}", {"note": "Zelenka pays late"})
    former = company.work(customer, company.place(name="Chata Zelenka"))
    [link] = admin.get("customersPickupPlaces", pickupPlaceId=former["pickupPlaceId"])
    admin.put(f"customersPickupPlaces/{link['id']}", {"contactPhone": "Zelenka 777"})
    admin.delete(f"customersPickupPlaces/{link['id']}")
    admin.send(
        "POST", "bookmarks", {"link": f"/customers/{customer['id']}/show", "title": "Zelenka"}
    )
    order = post("serviceUsings", work | {"date": MONDAY, "note": "Ring Zelenka"})
    pickup = {"id": order["pickupId"]}
    company.assign(driver, pickup)
    driver.call("routes/generate")
    driver.report(pickup, "done", note="Zelenka was in")
    photo = driver.post(f"photos?pickupId={pickup['id']}", data=picture())
    login.post(
        "complaints", {"pickupId": pickup["id"], "kind": "bad", "description": "Zelenka is cross"}
    )

    with ZipFile(
        io.BytesIO(download(admin, f"customers/{customer['id']}/personalData"))
    ) as archive:
        for name in (
            "customers",
            "history",
            "pickupPlaces",
            "users",
            "customersPickupPlaces",
            "serviceUsings",
            "reports",
            "complaints",
        ):
            assert b"Zelenka" in archive.read(f"{name}.jsonl"), name
        assert f"photos/{photo['id']}.jpg" in archive.namelist()

    assert admin.post(f"customers/{customer['id']}/anonymise", None, 409)["code"] == "UNBILLED"
    invoice = books.invoice()
    admin.call(f"customers/{customer['id']}/anonymise")
    assert tables_with(company.app, "zelenka") == {"invoices"}
    assert "Zelenka" in text_of_pdf(download(admin, f"invoices/{invoice['id']}/pdf"))
    assert (company.cost(), admin.get(f"pickupPlaces/{shared['id']}")["name"]) == ("100.00", "Dvůr")
    admin.get(f"photos/{photo['id']}", 404)
    login.get("pickups", 401)
