"""Remembering, reminding, forgetting and anonymising, when they take many transactions."""

from datetime import timedelta

import pytest
from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.forgetting import forget_rows
from aso.foundation.steps import carrying, kinds, waiting
from aso.foundation.web.idempotency import StoredAnswer
from aso.insight.privacy import anonymising
from aso.work.customer_mail import sending
from tests.support.company import weekly
from tests.support.installation import MONDAY, set_clock
from tests.support.mailbox import text_of
from tests.test_invoices_in_steps import Crash, elsewhere
from tests.test_privacy import tables_with

pytestmark = pytest.mark.both_databases


def test_sites_that_are_not_remembered_yet_are_no_news(company, admin, mailbox, monkeypatch):
    plan = company.plan(rules=weekly(2))
    monkeypatch.setattr(kinds, "ROOM_IN_A_TRANSACTION", 0)
    with monkeypatch.context() as stalled:
        stalled.setattr(waiting, "_wait_for", lambda *_: None)
        company.login_of(plan)
        admin.put(f"pickups/{company.pickups(plan)[0]['id']}", {"quantity": 2})
        assert mailbox.arrived() == []
    with company.app.app_context():
        carrying.carry_all()
    assert mailbox.arrived() == []

    admin.report(company.pickups(plan)[1], "cancelled")
    [message] = mailbox.arrived()
    assert text_of(message).count("\n- ") == 1


def test_reminders_that_stop_half_way_go_on_and_reach_each_once(company, mailbox, monkeypatch):
    for _ in range(3):
        keen = company.login_of(company.plan(rules=weekly(2)))
        keen.put(f"users/{keen.id}", {"wantsReminders": True})
    mailbox.arrived()
    set_clock(MONDAY, "15:00")
    monkeypatch.setattr(sending, "_CUSTOMERS_AT_ONCE", 2)
    remind = sending._remind

    def remind_and_crash(*args):
        remind(*args)
        raise Crash

    with monkeypatch.context() as broken, company.app.app_context():
        broken.setattr(sending, "_remind", remind_and_crash)
        with pytest.raises(Crash):
            sending.mail_reminders()
    recipients = [message["To"] for message in mailbox.arrived()]
    assert (len(recipients), len(set(recipients)), mailbox.arrived()) == (3, 3, [])


def test_forgetting_goes_on_until_only_the_young_are_left(company, admin):
    for day in range(1, 5):
        set_clock(MONDAY, f"08:0{day}")
        admin.post("customers", {"customerName": "A"}, headers={"Idempotency-Key": str(day)})
    with company.app.app_context():
        is_old = StoredAnswer.created_at < clock.now() - timedelta(seconds=30)
        forget_rows(StoredAnswer, is_old, at_once=2)
        assert db.session.scalars(select(StoredAnswer.key)).all() == ["4"]


def test_anonymising_reaches_what_is_added_while_it_lists_the_rest(company, admin, monkeypatch):
    customer = company.customer(customerName="Zelenka")

    start_writing = anonymising.start_writing_between_changes

    def add_plan():
        work = company.work(customer, company.place(name="U Zelenka"))
        company.plan(work, note="Ring Zelenka")

    def overtaken():
        monkeypatch.setattr(anonymising, "start_writing_between_changes", start_writing)
        elsewhere(add_plan)
        start_writing()

    add_plan()
    add_plan()
    monkeypatch.setitem(vars(anonymising.erase_notes), "size", 1)
    monkeypatch.setattr(anonymising, "start_writing_between_changes", overtaken)
    admin.call(f"customers/{customer['id']}/anonymise")
    assert tables_with(company.app, "zelenka") == set()
