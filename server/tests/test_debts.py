"""The sums of invoices, debtors by age, and a customer's statement of account."""

import pytest

from tests.support.books import ADDRESS, text_of_pdf
from tests.support.installation import MONDAY
from tests.support.spreadsheets import csv_rows, download

pytestmark = pytest.mark.both_databases


def test_debts_fall_into_their_ages_and_each_figure_opens_its_invoices(company, admin, books):
    customer = company.customer(**ADDRESS)
    ids = {
        days: books.overdue(100, days, customer)["id"] for days in (0, 1, 30, 31, 60, 61, 90, 91)
    }
    [debtor] = admin.get("debtors")
    ages = {
        "notDue": [0],
        "upTo30": [1, 30],
        "upTo60": [31, 60],
        "upTo90": [61, 90],
        "over90": [91],
    }
    for age, days in ages.items():
        assert debtor[age] == f"{121 * len(days)}.00"
        assert {each["id"] for each in admin.get("invoices", age=age)} == {ids[d] for d in days}
    assert (debtor["pastDue"], debtor["balance"]) == ("847.00", "968.00")


def test_debtors_include_the_deactivated_and_those_with_credit(company, admin, books):
    gone = books.overdue(1000, 10, company.customer(**ADDRESS, customerName="Čapek"))
    books.remind()
    admin.delete(f"customers/{gone['customerId']}")
    books.pay(books.billed(100, company.customer(**ADDRESS, customerName="Dvořák")), 200)
    books.pay(books.billed(100))

    def names(**query):
        return [each["customerName"] for each in admin.get("debtors", **query)]

    assert names() == names(sort=["remindedOn", "DESC"]) == ["Čapek", "Dvořák"]
    assert names(sort=["customerName", "DESC"]) == ["Dvořák", "Čapek"]
    assert names(q="capek") == names(age="upTo30") == names(isActive=False) == ["Čapek"]
    assert names(hasCredit=True) == ["Dvořák"]
    assert admin.get("debtors")[0]["remindedOn"] == MONDAY
    total = admin.get("debtors/total")
    assert (total["owed"], total["pastDue"], total["credit"]) == ("1210.00", "1210.00", "79.00")
    assert len(csv_rows(download(admin, "debtors/export", format="csv"))) >= 2
    assert company.clerk("dispatcher").send("GET", "debtors/total").status_code == 403


def test_the_sums_follow_the_filter_and_the_caller(company, admin, books):
    late = books.overdue(1000, 5)
    books.billed(100)
    books.pay(late, 210)
    names = ("net", "total", "leftToPay", "pastDue")
    everyones = admin.get("invoices/total")
    assert [everyones[name] for name in names] == ["1100.00", "1331.00", "1121.00", "1000.00"]
    own = company.login_of(late).get("invoices/total")
    assert [own[name] for name in names] == ["1000.00", "1210.00", "1000.00", "1000.00"]
    assert admin.get("invoices/total", filter={"status": "pastDue"}) == own


def test_a_statement_explains_the_stored_balance(company, admin, books):
    customer = company.customer(**ADDRESS)
    first, second = books.billed("1547.61", customer), books.billed(100, customer)
    wrong = books.pay(first, 500)
    admin.post(
        "payments",
        {"kind": "writeOff", "date": MONDAY, "amount": 121}
        | {"variableSymbol": second["variableSymbol"]},
    )
    company.go_to("2027-03-03")
    admin.delete(f"payments/{wrong['id']}")
    books.pay(first, method="cash", date="2027-03-03")
    books.pay(second, 21, date="2027-03-03")
    books.credit(first, "rebill")

    path = f"accountStatements/{customer['id']}"
    own = company.login_of(first)
    statement = own.get(path, fromDate="2027-03-02")
    assert statement["openingBalance"] == admin.get(path, toDate=MONDAY)["closingBalance"]
    assert statement["openingBalance"] == "1372.61"
    assert [(line["kind"], line["amount"]) for line in statement["lines"]] == [
        ("creditNote", "-1872.61"),
        ("reversal", "500.00"),
        ("writeOffLapsed", "21.00"),
        ("payment", "-1873.00"),
        ("rounding", "0.39"),
        ("payment", "-21.00"),
    ]
    assert statement["closingBalance"] == books.owed_by(first)
    assert "Zaokrouhlení hotovosti" in text_of_pdf(download(own, f"{path}/pdf"))
    assert company.login_of(company.work()).send("GET", f"{path}/pdf").status_code == 404
    assert admin.send("GET", path, query={"fromDate": "2027-04-01"}).status_code == 422
