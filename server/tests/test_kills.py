"""A large change that is killed ends, after a restart, as if it never began or never stopped."""

import pytest

from aso.foundation.jobs.running import recover_jobs
from aso.foundation.steps.carrying import carry_all
from aso.work.plans.reconcile import top_up
from tests.support.company import weekly
from tests.support.importing import table
from tests.support.installation import new_environment, set_clock
from tests.support.server import create_admin, eventually, running
from tests.support.stepping import (
    all_rows,
    commits_of,
    comparable,
    kill_during,
    put_back,
    use_steps_of,
)

pytestmark = [
    pytest.mark.both_databases,
    pytest.mark.slow,
    pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning"),
]

ALL = {"filter": {}}
PAST = {"filter": {"toDate": "2027-03-15"}}


class Hauler:
    """Eight plans of one customer, two weeks in. Each method readies an action and gives it."""

    def __init__(self, books):
        self.books, self.company, self.admin = books, books.company, books.admin
        self.driver = self.company.driver()
        self.service = self.company.service()
        first = books.work(service=self.service)
        self.customer = {"id": first["customerId"]}
        for number in range(8):
            self.company.plan(
                books.work(self.customer, self.service),
                driverId=self.driver.id,
                monthlyFee=300 if number < 2 else None,
                price=120 if number % 2 else None,
            )
        self.company.go_to("2027-03-15")
        self.company.admin = books.admin = self.admin = self.company.log_in("admin@example.com")
        self.job = None

    def posting(self, path, body, status=200):
        return lambda: self.admin.post(path, body, status)

    def bulk(self, resource, **data):
        return self.posting(f"{resource}/bulk", {"action": "update", "data": data} | ALL)

    def resize_all_plans(self):
        return self.bulk("servicePlans", quantity=3, monthlyFee=500)

    def reschedule_all_plans(self):
        return self.bulk("servicePlans", rules=weekly(2, 4))

    def deactivate_all_places(self):
        return self.posting("pickupPlaces/bulk", {"action": "delete"} | ALL)

    def close_a_day(self):
        return self.posting("closures", {"date": "2027-03-22", "movedTo": "2027-03-23"}, 201)

    def send_the_driver_away(self):
        body = {"driverId": self.driver.id, "fromDate": "2027-03-20", "toDate": "2027-05-31"}
        return self.posting("absences", body, 201)

    def assign_the_past(self):
        return self.posting("pickups/assign", {"driverId": None} | PAST)

    def mark_the_past_done(self):
        return self.posting("pickups/states", {"state": "done"} | PAST, 201)

    def raise_prices_back(self):
        self.mark_the_past_done()()
        rise = {"resource": "services", "percent": 10, "fromDate": "2027-03-01", "withAgreed": True}
        return self.posting("prices/raise", rise | ALL)

    def issue_the_invoice(self):
        self.mark_the_past_done()()
        [draft] = self.books.draft(to_date="2027-03-15")
        return lambda: self.books.issue(draft)

    def credit_the_invoice(self):
        invoice = self.issue_the_invoice()()
        return lambda: self.books.credit(invoice, "rebill")

    def import_a_file(self):
        rows = [{"place": f"Náves {number}", "monthlyFee": 100} for number in range(8)]
        upload = self.admin.send("POST", "imports/files", data=table(*rows).encode()).json
        self.job = self.admin.post("imports", {"uploadId": upload["id"]}, 202)
        return lambda: self.company.result_of(self.job)

    def top_up_after_a_month(self):
        set_clock("2027-04-15")
        return self.restart

    def restart(self):
        """What a worker does when it starts."""
        with self.company.app.app_context():
            carry_all()
            recover_jobs()
            top_up()
        if self.job:
            self.company.result_of(self.job)


@pytest.mark.parametrize(
    "action",
    [
        Hauler.resize_all_plans,
        Hauler.reschedule_all_plans,
        Hauler.deactivate_all_places,
        Hauler.close_a_day,
        Hauler.send_the_driver_away,
        Hauler.assign_the_past,
        Hauler.mark_the_past_done,
        Hauler.raise_prices_back,
        Hauler.issue_the_invoice,
        Hauler.credit_the_invoice,
        Hauler.import_a_file,
        Hauler.top_up_after_a_month,
    ],
    ids=lambda action: action.__name__,
)
def test_a_kill_in_the_middle_ends_in_the_same_data(books, action, monkeypatch):
    app = books.company.app
    hauler = Hauler(books)
    act = action(hauler)
    use_steps_of(2, monkeypatch)
    start = all_rows(app)
    commits = commits_of(app, act)
    undisturbed = comparable(all_rows(app))
    assert commits >= 4
    assert undisturbed != comparable(start)

    put_back(app, start)
    kill_during(app, act, commit=commits // 2 + 1)
    assert comparable(all_rows(app)) != undisturbed
    hauler.restart()
    assert comparable(all_rows(app)) == undisturbed


@pytest.mark.parametrize("action", [Hauler.reschedule_all_plans, Hauler.credit_the_invoice])
def test_a_kill_before_the_change_is_accepted_leaves_nothing(books, action, monkeypatch):
    app = books.company.app
    hauler = Hauler(books)
    act = action(hauler)
    use_steps_of(2, monkeypatch)
    start = comparable(all_rows(app))
    kill_during(app, act, commit=1)
    hauler.restart()
    assert comparable(all_rows(app)) == start


def test_a_restarted_server_finishes_an_import_that_it_was_killed_in(tmp_path):
    environment = new_environment(tmp_path)
    create_admin(environment)
    rows = [{"place": f"Náves {number}"} for number in range(1500)]
    with running(environment) as server:
        token = server.token("admin@example.com")
        upload = server.call("imports/files", table(*rows).encode(), token)
        job = server.call("imports", {"uploadId": upload["id"]}, token)
        eventually(lambda: server.call("servicePlans?range=[0,0]", token=token), pause=0.01)
        assert server.call("largeChanges", token=token)
        server.kill()
    with running(environment) as server:
        eventually(lambda: server.call(f"jobs/{job['id']}", token=token)["status"] == "done")
        result = server.call(f"jobs/{job['id']}", token=token)["result"]
        assert result["created"]["servicePlans"] == 1500
        days = server.call("calendar?fromDate=2027-03-01&toDate=2027-04-26", token=token)
        assert [day["count"] for day in days] == [1500] * 9
        assert len(server.call("pickupPlaces", token=token)) == 1500
