"""Anonymising, paying and zipping that are too large for one transaction."""

import io
from zipfile import ZipFile

import pytest
from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.jobs import uploads
from aso.foundation.steps import kinds
from aso.foundation.steps.models import Series
from aso.money.invoices import api
from tests.support.spreadsheets import download
from tests.test_privacy import tables_with


def kinds_of_steps(company):
    with company.app.app_context():
        return set(db.session.scalars(select(Series.kind)))


@pytest.mark.both_databases
def test_anonymising_in_steps_leaves_no_trace(company, admin, monkeypatch):
    customer = company.customer(customerName="Zelenka")
    for _ in range(3):
        work = company.work(customer, company.place(name="U Zelenka"))
        company.plan(work, note="Ring Zelenka")
    monkeypatch.setattr(kinds, "ROOM_IN_A_TRANSACTION", 0)
    admin.call(f"customers/{customer['id']}/anonymise")
    assert kinds_of_steps(company) >= {"anonymise_places", "erase_notes"}
    assert tables_with(company.app, "zelenka") == set()


@pytest.mark.both_databases
def test_paying_in_steps_is_all_or_nothing(company, admin, books, monkeypatch):
    monkeypatch.setattr(api, "pay_invoices", api.pay_invoices.tuned(1, "invoices"))
    books.done()
    early = books.invoice()
    company.go_to("2027-03-05")
    books.done(order={"date": "2027-03-05"})
    late = books.invoice(to_date="2027-03-05")

    admin.post("invoices/pay", {"filter": {}, "paidOn": "2027-03-02"}, 422)
    assert [invoice["paidOn"] for invoice in admin.get("invoices")] == [None, None]
    assert admin.call("invoices/pay", {"filter": {}})["ids"] == [early["id"], late["id"]]
    assert [invoice["status"] for invoice in admin.get("invoices")] == ["paid", "paid"]
    assert "pay_invoices" in kinds_of_steps(company)


@pytest.mark.both_databases
def test_a_zip_that_is_stored_in_parts_comes_back_whole(company, admin, books, monkeypatch):
    monkeypatch.setattr(uploads, "PART_BYTES", 5000)
    books.done()
    job = admin.post("invoices/archive", {"ids": [books.invoice()["id"]]}, 202)
    company.result_of(job)
    content = download(admin, f"jobs/{job['id']}/file")
    with ZipFile(io.BytesIO(content)) as archive:
        assert (len(content) > 15_000, len(archive.namelist()), archive.testzip()) == (
            True,
            3,
            None,
        )
