from itertools import count

from sqlalchemy import select

from aso.foundation.core.database import db, transaction
from aso.foundation.jobs.running import run_job
from aso.foundation.socket.models import Notification
from aso.money.charges.skips.chores import charge_rent
from aso.records.accounts.actions import NewUser, create_user
from aso.work.plans.reconcile import top_up
from tests.support.caller import Caller
from tests.support.installation import MONDAY, set_clock

PASSWORD = "correct horse"


def weekly(*weekdays):
    return [{"every": "week", "weekdays": list(weekdays)}]


class Company:
    """Builds what a test needs through the API, and fills in what the test does not care about."""

    def __init__(self, app):
        self.app = app
        self._numbers = count(1)
        self.anyone = Caller(app)
        with app.app_context(), transaction():
            create_user(
                NewUser(
                    name="Adéla Správcová",
                    email="admin@example.com",
                    role="Admin",
                    password=PASSWORD,
                )
            )
        self.admin = self.log_in("admin@example.com")

    def log_in(self, email, password=PASSWORD):
        return Caller(
            self.app, self.anyone.call("auth/login", {"email": email, "password": password})
        )

    def unique(self, word):
        return f"{word} {next(self._numbers)}"

    def email(self):
        return f"person{next(self._numbers)}@example.com"

    def user(self, role, **fields):
        defaults = {
            "fullname": self.unique(role),
            "email": self.email(),
            "role": role,
            "password": PASSWORD,
        }
        return self.log_in(self.admin.post("users", defaults | fields)["email"])

    def driver(self, **fields):
        return self.user("Driver", **fields)

    def clerk(self, access):
        return self.user("Admin", access=access)

    def caller_of(self, profile):
        """For a column of the rights table."""
        if profile == "Anyone":
            return self.anyone
        if profile == "Customer":
            return self.login_of({"customerId": self.customer()["id"]})
        return self.driver() if profile == "Driver" else self.clerk(profile)

    def login_of(self, work):
        return self.user("Customer", customerId=work["customerId"])

    def customer(self, **fields):
        return self.admin.post("customers", {"customerName": self.unique("Customer")} | fields)

    def place(self, **fields):
        return self.admin.post(
            "pickupPlaces", {"name": self.unique("Place"), "lat": 49.2, "lon": 16.6} | fields
        )

    def service(self, price=100, **fields):
        prices = [] if price is None else [{"validFrom": "2020-01-01", "price": price}]
        return self.admin.post(
            "services", {"name": self.unique("Service"), "prices": prices} | fields
        )

    def yard(self, **fields):
        return self.admin.post(
            "depots",
            {"name": self.unique("Yard"), "kind": "yard", "lat": 49.2, "lon": 16.5} | fields,
        )

    def site(self, **fields):
        return self.yard(**{"name": self.unique("Site"), "kind": "disposal"} | fields)

    def crew(self, services, yard=None, **vehicle):
        """A driver with a vehicle of their own."""
        driver = self.driver()
        ids = {
            "serviceIds": [s["id"] for s in services],
            "yardId": (yard or self.yard())["id"],
            "driverId": driver.id,
        }
        driver.vehicle = self.admin.post("vehicles", {"name": self.unique("Truck")} | ids | vehicle)
        return driver

    def work(self, customer=None, place=None, service=None):
        """A customer, one of their places and a service, as the ids that a plan or order takes."""
        link = {
            "customerId": (customer or self.customer())["id"],
            "pickupPlaceId": (place or self.place())["id"],
        }
        self.admin.post("customersPickupPlaces", link)
        return link | {"serviceId": (service or self.service())["id"]}

    def plan(self, work=None, **fields):
        return self.admin.post(
            "servicePlans", (work or self.work()) | {"rules": weekly(1)} | fields
        )

    def round(self, plans, driver=None, **fields):
        """On Mondays, unless `weekday` says otherwise."""
        body = {
            "name": self.unique("Round"),
            "weekday": 1,
            "driverId": driver and driver.id,
            "servicePlanIds": [plan["id"] for plan in plans],
        }
        return self.admin.post("rounds", body | fields)

    def order(self, work=None, driver=None, **fields):
        """The pickup of a new order."""
        using = self.admin.post("serviceUsings", (work or self.work()) | {"date": MONDAY} | fields)
        if driver:
            self.assign(driver, {"id": using["pickupId"]})
        return self.admin.get(f"pickups/{using['pickupId']}")

    def skip_service(self, price=1000, **fields):
        skip = {"isSkip": True, "containerLitres": 7000, "wasteCode": "170904"}
        return self.service(price, **skip | fields)

    def hire(self, work=None, **fields):
        """A skip that is ordered. `{"id": hire["pickupId"]}` is its delivery."""
        work = work or self.work(service=self.skip_service())
        return self.admin.post("skipHires", work | {"date": MONDAY} | fields)

    def standing_hire(self, work=None, **fields):
        hire = self.hire(work, **fields)
        self.admin.report({"id": hire["pickupId"]}, "done")
        return self.admin.get(f"skipHires/{hire['id']}")

    def skip_job(self, hire, action, date=MONDAY, driver=None):
        """The pickup of a new job."""
        job = self.admin.post(f"skipHires/{hire['id']}/jobs", {"action": action, "date": date})
        if driver:
            self.assign(driver, {"id": job["pickupId"]})
        return self.admin.get(f"pickups/{job['pickupId']}")

    def assign(self, driver, *pickups):
        return self.admin.call(
            "pickups/assign",
            {"driverId": driver and driver.id, "pickupIds": [p["id"] for p in pickups]},
        )

    def pickups(self, plan, **filters):
        return self.admin.get("pickups", servicePlanId=plan["id"], **filters)

    def dates(self, plan, **filters):
        return [pickup["date"] for pickup in self.pickups(plan, **filters)]

    def fresh(self, pickup):
        return self.admin.get(f"pickups/{pickup['id']}")

    def cost(self, **filters):
        return self.admin.get("statistics", **filters)["cost"]

    def go_to(self, day, time_of_day="08:00"):
        """Let time pass, and run the daily top-up."""
        set_clock(day, time_of_day)
        with self.app.app_context():
            top_up()
            charge_rent()

    def codes_for(self, user):
        with self.app.app_context():
            return db.session.scalars(
                select(Notification.code).filter_by(user_id=user.id).order_by(Notification.id)
            ).all()

    def finish(self, job):
        """Run a job as the worker would, and return it as it then is."""
        with self.app.app_context():
            run_job(job["id"])
        return self.admin.get(f"jobs/{job['id']}")

    def result_of(self, job):
        finished = self.finish(job)
        assert finished["status"] == "done", finished
        return finished["result"]
