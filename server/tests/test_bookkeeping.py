"""Logins, jobs and mail while someone else has the turn to write."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta

import pyotp
import pytest
from sqlalchemy import event, func, select, text

from aso.foundation.core import bookkeeping, clock
from aso.foundation.core.actor import SYSTEM
from aso.foundation.core.database import db, transaction
from aso.foundation.jobs import running
from aso.foundation.jobs.models import Job
from aso.foundation.mail.sending import send_mail
from aso.records.accounts import guesses, logins
from aso.records.accounts.actions import UserChange, change_user
from aso.records.accounts.models import Login, User
from tests.support.caller import Caller
from tests.support.company import PASSWORD
from tests.support.installation import MONDAY
from tests.support.server import eventually


@contextmanager
def someone_writing(app, write=lambda: None):
    """Another thread's transaction, which commits at the end of the block."""
    has_turn, may_commit = threading.Event(), threading.Event()

    def hold():
        with app.app_context(), transaction():
            write()
            db.session.flush()
            has_turn.set()
            may_commit.wait()

    with ThreadPoolExecutor(1) as pool:
        holding = pool.submit(hold)
        try:
            assert has_turn.wait(60)
            yield
        finally:
            may_commit.set()
        holding.result()


@pytest.fixture
def impatient(company, monkeypatch):
    """SQLite gives up on the lock at once, and not after 20 s."""
    monkeypatch.setattr(bookkeeping, "_RETRY_SECONDS", 0.01)
    with company.app.app_context():
        engine = db.engine

    def shorten(connection, *_):
        if engine.name == "sqlite":
            connection.execute("PRAGMA busy_timeout = 50")

    event.listen(engine, "checkout", shorten)
    yield
    event.remove(engine, "checkout", shorten)
    engine.dispose()


def in_app(app, work):
    with app.app_context():
        return work()


def is_anyone_blocked(app):
    blocked = text(
        "SELECT count(*) FROM pg_stat_activity "
        "WHERE datname = current_database() AND wait_event_type = 'Lock'"
    )
    return in_app(app, lambda: db.session.scalar(blocked))


def log_in(company, email, password=PASSWORD, **more):
    body = {"email": email, "password": password} | more
    return Caller(company.app).send("POST", "auth/login", json=body)


def plan(company):
    service = company.service()
    company.crew([service])
    company.order(company.work(service=service))
    return company.admin.post("routes/plan", {"date": MONDAY, "seconds": 1}, 202)


def invite(company):
    body = {"fullname": "Nový", "email": company.email(), "role": "Driver"}
    return company.admin.post("users", body)


@pytest.mark.postgres_only
def test_logins_jobs_and_mail_go_on_beside_a_writer(company, admin, mailbox):
    planning, unwanted = plan(company), plan(company)
    mailbox.arrived()
    invite(company)
    mailbox.clear()
    with someone_writing(company.app):
        assert log_in(company, "admin@example.com", "a wrong one").status_code == 401
        again = company.log_in("admin@example.com")
        company.anyone.post("auth/refresh", {"refreshToken": again.session["refreshToken"]}, 200)
        again.post("auth/logout", {}, 200)
        again.get("users", 401)

        assert admin.delete(f"jobs/{unwanted['id']}")["status"] == "cancelled"
        assert company.result_of(planning)["routes"]
        in_app(company.app, send_mail)
        assert (len(mailbox), admin.get("mails")[0]["status"]) == (1, "sent")


@pytest.mark.postgres_only
def test_a_user_who_is_being_deactivated_gets_no_login_and_keeps_none(company):
    driver = company.driver()
    email = driver.session["userData"]["email"]

    def deactivate():
        change_user(SYSTEM, db.session.get_one(User, driver.id), UserChange(is_active=False))

    body = {"refreshToken": driver.session["refreshToken"]}
    with ThreadPoolExecutor(2) as pool:
        with someone_writing(company.app, deactivate):
            calls = [
                pool.submit(log_in, company, email),
                pool.submit(Caller(company.app).send, "POST", "auth/refresh", json=body),
            ]
            eventually(lambda: is_anyone_blocked(company.app) == 2)
        assert [call.result().status_code for call in calls] == [401, 401]


@pytest.mark.postgres_only
def test_a_login_that_is_starting_is_ended_with_the_others(company, monkeypatch):
    driver = company.driver()
    has_user, may_finish = threading.Event(), threading.Event()
    start_login = logins.start_login

    def start_slowly(*arguments):
        has_user.set()
        may_finish.wait(60)
        return start_login(*arguments)

    def end_all():
        with transaction():
            logins.end_logins([driver.id])

    monkeypatch.setattr(logins, "start_login", start_slowly)
    with ThreadPoolExecutor(2) as pool:
        pool.submit(log_in, company, driver.session["userData"]["email"])
        assert has_user.wait(60)
        pool.submit(in_app, company.app, end_all)
        eventually(lambda: is_anyone_blocked(company.app))
        may_finish.set()
    left = select(func.count(Login.id)).filter_by(user_id=driver.id)
    assert in_app(company.app, lambda: db.session.scalar(left)) == 0


@pytest.mark.both_databases
def test_guesses_at_the_same_moment_are_all_counted(company):
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda _: log_in(company, "admin@example.com", "wrong"), range(24))
        statuses = [answer.status_code for answer in answers]
    assert statuses.count(401) == guesses.MOST_FOR_ACCOUNT_FROM_ADDRESS == 24 - statuses.count(429)


@pytest.mark.both_databases
def test_a_code_sent_twice_at_the_same_moment_logs_in_once(company):
    driver = company.driver()
    email = driver.session["userData"]["email"]
    secret = company.anyone.post("auth/totpOffer", {}, 200)["totpSecret"]
    codes = pyotp.TOTP(secret)
    assert log_in(company, email, totpSecret=secret, code=codes.at(clock.now())).status_code == 200
    code = codes.at(clock.now() + timedelta(seconds=30))
    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(lambda _: log_in(company, email, code=code), range(6))
        assert sorted(answer.status_code for answer in answers) == [200] + [422] * 5


@pytest.mark.both_databases
def test_a_job_runs_once_however_long_the_database_is_busy(company, impatient, monkeypatch, caplog):
    job = plan(company)
    has_started, is_busy, has_reported = threading.Event(), threading.Event(), threading.Event()

    def work(run):
        has_started.set()
        is_busy.wait(60)
        run.report(0.5)
        has_reported.set()
        return {"attempt": run.attempt}

    monkeypatch.setitem(running._KINDS, "plan_routes", work)
    with ThreadPoolExecutor(3) as pool:
        workers = [pool.submit(in_app, company.app, lambda: running.run_job(job["id"]))]
        assert has_started.wait(60)
        workers.append(pool.submit(in_app, company.app, lambda: running.run_job(job["id"])))
        # As another worker would, much later.
        clock.set_to(clock.now() + timedelta(minutes=10))
        monkeypatch.setattr(running, "_running_here", {})
        in_app(company.app, running.recover_jobs)
        with someone_writing(company.app):
            is_busy.set()
            assert has_reported.wait(60)
            eventually(lambda: workers[0].done() or "Waiting for the database" in caplog.text)
        [worker.result() for worker in workers]
    assert in_app(company.app, lambda: db.session.get_one(Job, job["id"]).result) == {"attempt": 1}


@pytest.mark.both_databases
def test_a_mail_that_has_left_is_not_sent_again_for_a_busy_database(
    company, mailbox, impatient, caplog
):
    mailbox.arrived()
    invite(company)
    mailbox.clear()
    is_leaving, is_busy = threading.Event(), threading.Event()

    def wait_for_the_writer(_address):
        is_leaving.set()
        is_busy.wait(60)

    mailbox.refusal = wait_for_the_writer
    with ThreadPoolExecutor(1) as pool:
        sending = pool.submit(in_app, company.app, send_mail)
        assert is_leaving.wait(60)
        with someone_writing(company.app):
            is_busy.set()
            eventually(lambda: sending.done() or "Waiting for the database" in caplog.text)
            clock.set_to(clock.now() + timedelta(minutes=10))
            in_app(company.app, send_mail)
        sending.result()
    assert len(mailbox) == 1
    assert (mailbox.arrived(), company.admin.get("mails")[0]["status"]) == ([], "sent")
