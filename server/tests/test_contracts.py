import pytest

from aso.app import APIS
from aso.foundation.core.database import db, transaction
from aso.foundation.mail.models import Mail
from aso.foundation.web.collection import Collection
from aso.records.places.models import AddressMatch
from tests.support.books import Books
from tests.support.company import PASSWORD, weekly
from tests.support.contract import Contract, EditContract, ReadContract


class OfCustomer:
    def make_for(self, company, role):
        record = self.make(company)
        return record, company.login_of(record)


class TestUsers(Contract):
    resource, required, edit = "users", {"fullname", "email", "role"}, {"phone": "+420 000 111 222"}
    edited_by = ()
    hidden_from = {
        "Driver": {"hasPassword", "mailError", "access"},
        "Customer": {"hasPassword", "mailError", "access"},
    }
    owner_may = {"Driver": {"PUT"}, "Customer": {"PUT"}}

    def body(self, company):
        return {
            "fullname": company.unique("Řidič"),
            "email": company.email(),
            "role": "Driver",
            "password": PASSWORD,
        }

    def make_for(self, company, role):
        user = self.stranger(company, role)
        return {"id": user.id}, user


class TestCustomers(OfCustomer, Contract):
    resource, required, edit = "customers", {"customerName"}, {"note": "Pays late"}
    hidden_from = {
        "Customer": {
            "note",
            "externalId",
            "dueDays",
            "invoiceDetail",
            "vatTreatment",
            "isReminderExempt",
            "mergedIntoId",
        }
    }

    def body(self, company):
        return {"customerName": company.unique("Žďár; s.r.o."), "ico": "00079065", "city": "Brno"}


class TestPlaces(Contract):
    resource, required, edit = (
        "pickupPlaces",
        {"name"},
        {"accessNote": "Gate 2", "windowFrom": "06:30"},
    )
    hidden_from = {"Driver": {"externalId"}, "Customer": {"externalId", "accessNote"}}

    def body(self, company):
        return {"name": company.unique("Dvůr"), "lat": 49.23453, "lon": 16.52846}

    def make_for(self, company, role):
        place, driver = self.make(company), company.driver()
        work = company.work(place=place)
        company.order(work, driver)
        return place, driver if role == "Driver" else company.login_of(work)


class TestLinks(OfCustomer, Contract):
    resource, required, edit = (
        "customersPickupPlaces",
        {"customerId", "pickupPlaceId"},
        {"icp": "1000123"},
    )
    hidden_from = {"Customer": set()}

    def body(self, company):
        return {"customerId": company.customer()["id"], "pickupPlaceId": company.place()["id"]}


class TestServices(Contract):
    resource, required, edit = "services", {"name"}, {"unit": "ks", "typicalKg": 12.5}
    edited_by = ("accountant",)
    hidden_from = {
        "Customer": {
            "prices",
            "typicalKg",
            "minutes",
            "isOrderable",
            "vatExemption",
            "standingDays",
            "postingCode",
            "costCentre",
        }
    }

    def body(self, company):
        prices = [{"validFrom": "2027-01-01", "price": "1.255"}]
        return {"name": company.unique("Papír"), "prices": prices, "isOrderable": False}

    def make_for(self, company, role):
        service = self.make(company)
        return service, company.login_of(company.plan(company.work(service=service)))


class TestOffers(OfCustomer, Contract):
    resource, required, edit = "offers", {"customerId", "serviceId"}, {"price": "90.50"}
    closed_to = ("dispatcher",)
    edited_by = ("accountant",)
    hidden_from = {"Customer": set()}

    def body(self, company):
        return {
            "customerId": company.customer()["id"],
            "serviceId": company.service()["id"],
            "price": "80.00",
        }


class TestPopulations(OfCustomer, Contract):
    resource, edit = "populations", {"inhabitants": 845}
    required = {"customerId", "validFrom", "inhabitants"}
    edited_by = ("accountant",)
    hidden_from = {"Customer": set()}

    def body(self, company):
        return {
            "customerId": company.customer()["id"],
            "validFrom": "2027-01-01",
            "inhabitants": 842,
        }


class TestTonneFees(Contract):
    resource, required, edit = "tonneFees", {"name", "serviceIds", "rates"}, {"name": "Skládka"}
    closed_to = ("dispatcher",)
    edited_by = ("accountant",)

    def body(self, company):
        rate = {"validFrom": "2027-01-01", "price": "1700.00", "lowerPrice": "500.00"}
        return {
            "name": company.unique("Fee"),
            "serviceIds": [company.service()["id"]],
            "rates": [rate | {"quotaKgPerInhabitant": 140, "vatRate": 0}],
        }


class TestCustomerFees(Contract):
    resource, edit = "customerFees", {"usedTonnes": 12.5}
    required = {"customerId", "feeId", "validFrom"}
    closed_to = ("dispatcher",)
    edited_by = ("accountant",)

    def body(self, company):
        return {
            "customerId": company.customer()["id"],
            "feeId": TestTonneFees().make(company)["id"],
            "validFrom": "2027-01-01",
        }


class TestBinExceptions(OfCustomer, ReadContract):
    resource = "binExceptions"
    hidden_from = {"Customer": set()}

    def make(self, company):
        noted = {"pickupId": company.order(quantity=300)["id"], "house": "12", "reason": "notOut"}
        company.admin.call("binExceptions/note", noted)
        return company.admin.get("binExceptions", pickupId=noted["pickupId"])[0]


class TestPlans(OfCustomer, Contract):
    resource, required, edit = (
        "servicePlans",
        {"customerId", "pickupPlaceId", "serviceId"},
        {"note": "Trial"},
    )
    hidden_from = {
        "Customer": {
            "note",
            "externalId",
            "billFrom",
            "driverId",
            "driver",
            "weekdayDrivers",
            "isDayFixed",
        }
    }

    def body(self, company):
        pauses = [{"from": "2027-07-01", "to": "2027-07-31"}]
        return company.work() | {"rules": weekly(1, 4), "pauses": pauses, "quantity": 2}


class TestUsings(OfCustomer, Contract):
    resource, required = "serviceUsings", {"customerId", "pickupPlaceId", "serviceId", "date"}
    edit = {"quantity": 2.5}
    hidden_from = {"Customer": set()}
    owner_may = {"Customer": {"POST", "DELETE"}}

    def body(self, company):
        return company.work() | {"date": "2027-03-05"}


class TestSkipHires(OfCustomer, Contract):
    resource, required = "skipHires", {"customerId", "pickupPlaceId", "serviceId", "date"}
    edit = {"note": "Behind the gate"}
    earnings = {"earned", "unpricedCount"}
    hidden_from = {"Customer": {"standingSince", "daysStanding", "isStandingTooLong"} | earnings}
    hidden_from_access = {"dispatcher": earnings}
    owner_may = {"Customer": {"POST", "DELETE"}}

    def body(self, company):
        return company.work(service=company.skip_service()) | {"date": "2027-03-05"}


class TestSkipStocks(Contract):
    resource, required, edit = "skipStocks", {"containerLitres", "owned"}, {"owned": 9}

    def body(self, company):
        return {"containerLitres": 1000 + int(company.unique("")), "owned": 4}


class TestPickups(EditContract):
    resource, edit = "pickups", {"note": "Ring twice"}
    hidden_from = {
        "Driver": {"isPinned", "isClosed", "isInvoiced"},
        "Customer": {"note", "needsReview", "isPinned", "isClosed", "isInvoiced"},
    }

    def make(self, company):
        return company.order(driver=company.driver())

    def make_for(self, company, role):
        driver = company.driver()
        pickup = company.order(driver=driver)
        return pickup, driver if role == "Driver" else company.login_of(pickup)


class TestClosures(Contract):
    resource, required, edit = "closures", {"date"}, {"note": "Easter"}

    def body(self, company):
        return {
            "date": "2027-03-29",
            "movedTo": "2027-03-30",
            "serviceIds": [company.service()["id"]],
        }


class TestDepots(Contract):
    resource, required, edit = "depots", {"name", "kind", "lat", "lon"}, {"unloadMinutes": 20}

    def body(self, company):
        return {"name": company.unique("Spalovna"), "kind": "disposal", "lat": 49.19, "lon": 16.67}


class TestVehicles(Contract):
    resource, required, edit = "vehicles", {"name", "serviceIds", "yardId"}, {"capacityKg": 7000}

    def body(self, company):
        ids = {"serviceIds": [company.service()["id"]], "yardId": company.yard()["id"]}
        return ids | {"name": company.unique("Truck"), "driverId": company.driver().id}


class TestDisposalPrices(Contract):
    resource, edit = "disposalPrices", {"pricePerTonne": "-350.00"}
    required = {"depotId", "validFrom", "pricePerTonne"}
    closed_to, edited_by = ("dispatcher",), ("accountant",)

    def body(self, company):
        return {"depotId": company.site()["id"], "validFrom": "2027-01-01", "pricePerTonne": "9.00"}


class TestVehicleCosts(Contract):
    resource, edit = "vehicleCosts", {"costPerKm": "21.50"}
    required = {"vehicleId", "validFrom", "costPerKm", "costPerHour"}
    closed_to, edited_by = ("dispatcher",), ("accountant",)

    def body(self, company):
        vehicle = company.admin.post("vehicles", TestVehicles().body(company))
        costs = {"validFrom": "2027-01-01", "costPerKm": "20.00", "costPerHour": "600.00"}
        return {"vehicleId": vehicle["id"]} | costs


class TestRounds(Contract):
    resource, required, edit = "rounds", {"name", "weekday"}, {"weeks": "even"}

    def body(self, company):
        driver = company.crew([company.service()])
        crew = {"driverId": driver.id, "vehicleId": driver.vehicle["id"]}
        plan_ids = [company.plan()["id"]]
        return crew | {"name": company.unique("Round"), "weekday": 1, "servicePlanIds": plan_ids}


class TestAbsences(Contract):
    resource, required, edit = "absences", {"driverId", "fromDate", "toDate"}, {"note": "Holiday"}

    def body(self, company):
        return {"driverId": company.driver().id, "fromDate": "2027-03-08", "toDate": "2027-03-12"}


class TestComplaints(OfCustomer, Contract):
    resource, required, edit = "complaints", {"pickupId", "kind"}, {"answer": "We are sorry"}
    hidden_from = {"Customer": set()}
    owner_may = {"Customer": {"POST"}}

    def body(self, company):
        return {"pickupId": company.order()["id"], "kind": "bad", "description": "The lid is gone"}


class TestWeighings(Contract):
    resource, required, edit = (
        "weighings",
        {"date", "depotId", "wasteCode", "netKg"},
        {"netKg": 1250.5},
    )
    hidden_from = {"Driver": {"shares", "isChosen", "duplicateId"}}

    def body(self, company):
        return {
            "date": "2027-03-01",
            "depotId": company.site()["id"],
            "wasteCode": "200301",
            "netKg": 900,
        }

    def make_for(self, company, role):
        driver = company.driver()
        return driver.post(self.resource, self.body(company)), driver

    def test_other_roles_cannot_create_for_someone_else(self, company):
        company.driver().post(
            self.resource, self.body(company) | {"driverId": company.driver().id}, 403
        )
        company.login_of(company.work()).post(self.resource, self.body(company), 403)


class TestMails(ReadContract):
    resource = "mails"
    closed_to = ("dispatcher",)

    def make(self, company):
        with company.app.app_context(), transaction():
            db.session.add(Mail(recipient="a@example.com", subject="Hello"))
        return company.admin.get(self.resource)[0]


class TestBugReports(Contract):
    resource, required, edit = "bugReports", {"description"}, {"isResolved": True}
    closed_to = ("dispatcher",)
    edited_by = ()
    created_by = ("dispatcher", "accountant")

    def body(self, company):
        return {"description": "The map is empty", "page": "/route"}


class TestCharges(OfCustomer, ReadContract):
    resource = "charges"
    closed_to = ("dispatcher",)
    hidden_from = {"Customer": {"driverId", "reason"}}

    def make(self, company):
        pickup = company.order()
        company.admin.report(pickup, "done")
        return company.admin.get("charges", pickupId=pickup["id"])[0]


class TestInvoices(EditContract):
    resource, edit = "invoices", {"note": "Thank you"}
    closed_to = ("dispatcher",)
    edited_by = ("accountant",)
    hidden_from = {"Customer": {"sentAt", "sendError"}}
    # Four of them ask whether the drafts are current, and one reads the lines.
    most_queries = 11

    def make(self, company):
        books = Books(company)
        return books.draft(books.done()["customerId"])[0]

    def make_for(self, company, role):
        invoice = Books(company).issue(self.make(company))
        return invoice, company.login_of(invoice)


class TestPayments(OfCustomer, Contract):
    resource, required, edit = "payments", {"date", "amount"}, {"note": "Rang about it"}
    closed_to = ("dispatcher",)
    edited_by = ("accountant",)
    hidden_from = {"Customer": {"note", "origin"}}

    def body(self, company):
        return {"date": "2027-03-01", "amount": "120.50", "customerId": company.customer()["id"]}


class TestReminders(ReadContract):
    resource = "reminders"
    closed_to = ("dispatcher",)

    def make(self, company):
        return Books(company).reminded()


class TestWasteCodes(Contract):
    resource, required, edit = "wasteCodes", {"code", "name"}, {"isHazardous": True}
    edited_by = ("accountant",)

    def body(self, company):
        return {"code": company.unique("")[1:].zfill(6), "name": "Papír"}

    @pytest.mark.both_databases
    def test_bulk_update_is_all_or_nothing(self, company, admin):
        super().test_bulk_update_is_all_or_nothing(company, admin)
        assert admin.refused(self.resource, admin.get(self.resource)[0]) == {"code": "taken"}


class TestImportMappings(Contract):
    resource, required, edit = "importMappings", {"name", "mapping"}, {"name": "Brno"}

    def body(self, company):
        return {
            "name": company.unique("Mapping"),
            "mapping": {"columns": {"place": "nazev"}, "values": {}},
        }


class TestAddressMatches(ReadContract):
    resource = "addressMatches"

    def make(self, company):
        place = company.place(street="Kovářská 5", city="Kroměříž", lat=None, lon=None)
        # Locating again would replace the matches made so far.
        with company.app.app_context(), transaction():
            db.session.add(AddressMatch(place_id=place["id"], candidates=[]))
        return company.admin.get(self.resource)[-1]


def test_every_resource_inherits_the_contract():
    tested = {suite.resource for name, suite in globals().items() if name.startswith("Test")}
    assert tested == {api.resource_name for api in APIS if issubclass(api, Collection)}
