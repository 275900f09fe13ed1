"""Whatever comes between the steps of a large invoice or credit note, each crown is billed once."""

import os
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from types import SimpleNamespace

import pytest
from sqlalchemy import update

from aso.foundation.core.actor import SYSTEM
from aso.foundation.core.database import db, start_writing, transaction
from aso.foundation.steps import carrying, kinds, waiting
from aso.money.invoices import crediting, issuing
from aso.work.pickups.models import Pickup
from tests import test_money_model
from tests.support.installation import MONDAY

pytestmark = pytest.mark.both_databases

MARCH = "2027-03-31"
KEY = {"Idempotency-Key": "double click"}
REBILL = {"reason": "Chybná cena", "charges": "rebill"}


class Crash(Exception):
    pass


def crash():
    raise Crash


def elsewhere(act):
    """As a colleague does, who shares no request with the caller."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(act).result()


@pytest.fixture(autouse=True)
def tiny_steps(monkeypatch):
    for name in ("lock_for_draft", "release_from_draft", "take_back"):
        monkeypatch.setitem(vars(kinds.KINDS[name]), "size", 1)


@pytest.fixture
def after_steps(monkeypatch):
    """`after_steps(2, act)` acts once, when two more steps are done. Its list gets the result."""

    def arrange(count, act):
        results = []
        turns = iter([False] * count + [True])

        def carry_one(*args, **kwargs):
            if next(turns, False):
                results.append(elsewhere(act))
            return carrying.carry_one(*args, **kwargs)

        monkeypatch.setattr(waiting, "carry_one", carry_one)
        return results

    return arrange


@pytest.fixture
def month(books, company):
    """Three pickups at 100, and their draft."""
    driver = company.driver()
    work = books.work()
    pickups = [books.done(work, driver) for _ in range(3)]
    [draft] = books.draft()
    return SimpleNamespace(driver=driver, work=work, pickups=pickups, draft=draft)


def restart(company):
    with company.app.app_context():
        carrying.carry_all()


def set_price(admin, work, price):
    prices = [{"validFrom": "2020-01-01", "price": price}]
    admin.put(f"services/{work['serviceId']}", {"prices": prices})


def waive(books, pickup, status=200):
    body = {"isWaived": True, "reason": "Reklamace"}
    return books.admin.post(f"charges/{books.charge(pickup)['id']}/waive", body, status)


def holders(admin):
    return [charge["invoiceId"] for charge in admin.get("charges")]


def close_and_compare(books, net, to_date=MONDAY):
    """After one more closing, the documents come to what the statistics say."""
    for draft in books.draft(to_date=to_date):
        books.issue(draft)
    documents = books.admin.get("invoices")
    assert sum(Decimal(each["net"]) for each in documents) == Decimal(net)
    assert Decimal(books.company.cost(toDate=to_date)) == Decimal(net)
    numbers = sorted(int(each["number"][-4:]) for each in documents)
    assert numbers == list(range(1, len(documents) + 1))


CHANGES = {
    "correction": (lambda _, month: month.driver.report(month.pickups[2], "done", quantity=2), 400),
    "undo": (lambda _, month: month.driver.report(month.pickups[2], "planned"), 200),
    "waiver": (lambda books, month: waive(books, month.pickups[2]), 200),
    "price": (lambda books, month: set_price(books.admin, month.work, 150), 450),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_to_a_charge_before_its_turn_refuses_the_invoice_whole(
    books, admin, month, after_steps, change
):
    act, net = CHANGES[change]
    after_steps(1, lambda: act(books, month))
    assert books.issue(month.draft, 409)["code"] == "CHARGES_CHANGED"
    assert set(holders(admin)) == {None}
    assert not any(pickup["isInvoiced"] for pickup in admin.get("pickups"))
    current = admin.get(f"invoices/{month.draft['id']}")
    assert books.issue(current)["net"] == f"{net}.00"
    close_and_compare(books, net)


def test_a_charge_whose_turn_is_over_is_locked(books, company, admin, month, after_steps):
    def act():
        assert waive(books, month.pickups[0], 409)["code"] == "INVOICED"
        assert admin.delete(f"invoices/{month.draft['id']}", 409)["code"] == "INVOICED"
        month.driver.report(month.pickups[0], "done", quantity=2)
        return admin.get("invoices")

    listed = after_steps(1, act)
    invoice = books.issue(month.draft)
    assert [(each["status"], each["net"]) for each in listed[0]] == [("draft", "300.00")]
    assert (invoice["net"], holders(admin)) == ("300.00", [invoice["id"]] * 3)
    assert company.fresh(month.pickups[0])["needsReview"]


@pytest.mark.parametrize("act", ["delete", "edit"])
def test_a_draft_that_is_changed_before_its_first_step_is_not_issued(
    books, admin, month, after_steps, act
):
    path = f"invoices/{month.draft['id']}"
    after_steps(
        0, lambda: admin.delete(path) if act == "delete" else admin.put(path, {"note": "A"})
    )
    assert books.issue(month.draft, 409)["code"] == "CHARGES_CHANGED"
    close_and_compare(books, 300)


def test_the_job_issues_what_is_owed_after_a_change_between_its_steps(books, month, after_steps):
    after_steps(1, lambda: waive(books, month.pickups[2]))
    result = books.job("issue", {"filter": {}})
    assert result == {"ids": [month.draft["id"]], "refused": [], "total": 1}
    assert books.admin.get(f"invoices/{month.draft['id']}")["net"] == "200.00"


def test_a_colleagues_large_change_that_has_not_reached_a_charge_yet_counts(
    books, month, after_steps
):
    def accept_half_a_change():
        # The facts are changed, and their charges left for later.
        with books.company.app.app_context(), transaction():
            own = update(Pickup).where(Pickup.id == month.pickups[2]["id"])
            db.session.execute(own.values(reported_quantity=2))
            crediting.name_credit_note.later(SYSTEM, [0] * 20)

    after_steps(1, accept_half_a_change)
    assert books.issue(month.draft, 409)["code"] == "CHARGES_CHANGED"
    close_and_compare(books, 400)


@pytest.mark.parametrize("second", ["issue", "run", "check"])
def test_closing_waits_for_an_invoice_that_is_half_issued(books, admin, month, after_steps, second):
    acts = {
        "issue": lambda: books.issue(month.draft)["number"],
        "run": books.draft,
        "check": lambda: admin.get("invoices/closing", toDate=MONDAY)["customers"],
    }
    seen = after_steps(1, acts[second])
    invoice = books.issue(month.draft)
    assert seen == [invoice["number"] if second == "issue" else []]
    close_and_compare(books, 300)


def test_closing_waits_for_a_credit_that_is_half_done(books, month, after_steps):
    invoice = books.issue(month.draft)
    drafted = after_steps(1, books.draft)
    assert books.credit(invoice, "rebill")["net"] == "-300.00"
    assert [draft["net"] for draft in drafted[0]] == ["300.00"]
    close_and_compare(books, 300)


def test_a_price_that_changes_during_a_credit_reaches_every_charge(books, month, after_steps):
    invoice = books.issue(month.draft)
    after_steps(1, lambda: set_price(books.admin, month.work, 150))
    books.credit(invoice, "rebill")
    close_and_compare(books, 450)


@pytest.mark.parametrize(("charges", "net"), [("rebill", 2000), ("waive", 0)])
def test_a_fee_that_shrinks_during_its_credit_is_not_given_back_twice(
    books, company, admin, after_steps, charges, net
):
    work = books.work()
    plans = [company.plan(work, rules=[], monthlyFee=3100) for _ in range(2)]
    company.go_to("2027-04-01")
    invoice = books.invoice(to_date=MARCH)
    body = {"action": "update", "ids": [plan["id"] for plan in plans]}
    after_steps(
        1, lambda: admin.call("servicePlans/bulk", body | {"data": {"validTo": "2027-03-10"}})
    )
    assert books.credit(invoice, charges)["net"] == "-6200.00"
    close_and_compare(books, net, to_date=MARCH)


@pytest.mark.parametrize("headers", [None, KEY])
@pytest.mark.parametrize("moment", ["before it is stored", "between its steps"])
def test_a_double_click_credits_once(
    books, admin, month, after_steps, monkeypatch, headers, moment
):
    invoice = books.issue(month.draft)

    def click():
        answer = admin.send("POST", f"invoices/{invoice['id']}/credit", REBILL, headers=headers)
        return answer.status_code, answer.json.get("code") or answer.json["number"]

    def overtaken():
        monkeypatch.setattr(crediting, "start_writing", start_writing)
        answers.append(elsewhere(click))
        start_writing()

    if moment == "between its steps":
        answers = after_steps(1, click)
    else:
        answers = []
        monkeypatch.setattr(crediting, "start_writing", overtaken)
    answers.append(click())
    [note] = admin.get("invoices", kind="creditNote")
    credited = 201, note["number"]
    assert sorted(answers) == [credited, credited if headers else (409, "NOTHING_TO_CREDIT")]
    close_and_compare(books, 300)


def test_a_charge_that_changes_before_a_small_draft_is_stored_refuses_it(books, monkeypatch):
    pickup = books.done()
    [draft] = books.draft()

    def overtaken():
        elsewhere(lambda: waive(books, pickup))
        start_writing()

    monkeypatch.setattr(issuing, "start_writing", overtaken)
    assert books.issue(draft, 409)["code"] == "CHARGES_CHANGED"
    assert books.admin.get("invoices") == []


@pytest.mark.parametrize("step", range(4))
def test_an_issue_and_a_credit_that_crash_are_finished_after_a_restart(
    books, company, admin, month, after_steps, step
):
    path = f"invoices/{month.draft['id']}"
    after_steps(step, crash)
    admin.post(f"{path}/issue", {}, 500, headers=KEY)
    restart(company)
    assert holders(admin) == [month.draft["id"]] * 3
    assert admin.post(f"{path}/issue", {}, 200, headers=KEY)["status"] == "issued"

    body = REBILL | {"charges": "waive"}
    after_steps(step, crash)
    admin.post(f"{path}/credit", body, 500, headers=KEY)
    restart(company)
    assert [(each["isWaived"], each["invoiceId"]) for each in admin.get("charges")] == [
        (True, None)
    ] * 3
    assert admin.post(f"{path}/credit", body, headers=KEY)["net"] == "-300.00"
    close_and_compare(books, 0)


def test_a_charge_whose_release_failed_is_not_credited_again(books, month, monkeypatch):
    invoice = books.issue(month.draft)
    monkeypatch.setattr(crediting, "release_charges", lambda _: crash())
    assert books.credit(invoice, "rebill", 500)["code"] == "CHANGE_INCOMPLETE"
    assert books.credit(invoice, "rebill", 409)["code"] == "NOTHING_TO_CREDIT"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(100, 100 + int(os.environ.get("ASO_TEST_SEEDS", 1))))
def test_the_model_holds_when_everything_goes_through_stored_steps(books, monkeypatch, seed):
    monkeypatch.setattr(kinds, "ROOM_IN_A_TRANSACTION", 0)
    test_money_model.test_statistics_and_invoices_equal_the_model(books, seed)
