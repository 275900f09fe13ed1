"""A little of everything that ASO stores."""

from contextlib import contextmanager

from aso.app import create_app
from aso.foundation.core.database import db
from aso.foundation.core.settings import load_settings
from tests.support.books import Books
from tests.support.company import weekly
from tests.support.importing import SAMPLE, run_import
from tests.support.installation import MONDAY
from tests.support.statements import Move, gpc, load
from tests.test_photos import picture


def fill(company):
    admin, books = company.admin, Books(company)
    run_import(company, SAMPLE)
    service = company.service("12.345", wasteCode="200101")
    driver, work = company.crew([service]), books.work(service=service)
    plan = company.plan(work, rules=weekly(1), driverId=driver.id, validTo="2027-03-31")
    company.round([plan], driver)
    pickup = company.pickups(plan)[0]
    admin.post(
        "offers", {"customerId": work["customerId"], "serviceId": service["id"], "price": "11.50"}
    )
    admin.post("closures", {"date": "2027-03-08", "movedTo": "2027-03-09"})
    admin.post(
        "absences", {"driverId": driver.id, "fromDate": "2027-03-15", "toDate": "2027-03-16"}
    )
    admin.post("wasteCodes", {"code": "200101", "name": "Papír"})
    driver.call("routes/generate")
    skips = company.order(driver=driver, quantity=2)
    driver.call("routes/collect", {"pickupId": skips["id"], "collectedUnits": 1})
    driver.call("binExceptions/note", {"pickupId": pickup["id"], "house": "7", "reason": "notOut"})
    since = {"customerId": work["customerId"], "validFrom": MONDAY}
    admin.post("populations", since | {"inhabitants": 842})
    rates = [{"validFrom": MONDAY, "price": 1700, "lowerPrice": 500, "quotaKgPerInhabitant": 140}]
    fee = admin.post(
        "tonneFees", {"name": "Skládka", "serviceIds": [service["id"]], "rates": rates}
    )
    admin.post("customerFees", since | {"feeId": fee["id"]})
    driver.report(pickup, "done", quantity=2, note="Žďár; Příční")
    driver.post(f"photos?pickupId={pickup['id']}", data=picture())
    site = company.site()
    ticket = driver.post(
        "weighings",
        {"date": MONDAY, "depotId": site["id"], "wasteCode": "200101", "netKg": 80.5},
    )
    driver.post(f"weighingPhotos?weighingId={ticket['id']}", data=picture())
    admin.post("disposalPrices", {"depotId": site["id"], "validFrom": MONDAY, "pricePerTonne": 9})
    costs = {"validFrom": MONDAY, "costPerKm": 20, "costPerHour": 600}
    admin.post("vehicleCosts", {"vehicleId": driver.vehicle["id"]} | costs)
    admin.post("customerNotes", {"customerId": work["customerId"], "text": "Volali kvůli bráně"})
    admin.post(f"customerNotes/upload?customerId={work['customerId']}&name=a", data=b"%PDF-\xff")
    company.hire(books.work(service=company.skip_service()), skipNumber="K-7")
    admin.post("skipStocks", {"containerLitres": 7000, "owned": 4})
    customer = company.login_of(work)
    customer.post("complaints", {"pickupId": pickup["id"], "kind": "bad"})
    customer.post("serviceUsings", work | {"date": "2027-03-03", "isExpress": True})
    books.credit(books.invoice(), "rebill")
    books.pay(books.invoice(), "50.40", method="cash")
    load(company, gpc([Move(70, "5")]))
    step = {"daysPastDue": 3, "tone": "firm", "leastAmount": 0, "texts": {"cs": "Zaplaťte."}}
    company.admin.put("reminderPolicy", {"steps": [step], "pauseDays": 5})
    books.reminded()


def contents(app):
    with app.app_context():
        return {
            t.name: db.session.execute(t.select().order_by(*t.primary_key)).all()
            for t in db.metadata.sorted_tables
        }


@contextmanager
def opened(environment):
    app = create_app(load_settings(environment))
    try:
        yield app
    finally:
        with app.app_context():
            db.engine.dispose()
