"""What a caller says finds their record."""

import pytest

from tests.support.books import ADDRESS

pytestmark = pytest.mark.both_databases


def found(caller, words, group="customers"):
    groups = {each["group"]: each["items"] for each in caller.get("search", q=words)}
    return [item["title"] for item in groups.get(group, [])]


def test_a_phone_is_found_however_it_is_spaced_and_whoever_holds_it(company, admin):
    own = company.customer(customerName="Vlastní", phone="+420 603/123-456")
    work = company.work(company.customer(customerName="Na místě"))
    [link] = admin.get("customersPickupPlaces", customerId=work["customerId"])
    admin.put(f"customersPickupPlaces/{link['id']}", {"contactPhone": "777888999"})
    for typed in ("603123456", "603 12 34 56", "+420603123456", "00420 603 123 456", "123 456"):
        assert found(admin, typed) == ["Vlastní"]
    assert found(admin, "+420 777 888 999") == ["Na místě"]
    assert admin.ids("customers", q="603 123456") == [own["id"]]
    assert found(admin, "603123457") == []


def test_an_ico_or_an_address_finds_the_customer(company, admin):
    customer = company.customer(**ADDRESS, customerName="Masna", ico="00079065")
    company.work(customer, company.place(name="Sklad", street="Žitná 8", city="Zlín"))
    for typed in ("79065", "000 79 065", "reznicka 12", "zitna 8 zlin"):
        assert found(admin, typed) == ["Masna"]


def test_an_invoice_is_found_by_those_who_may_see_it(company, admin, books):
    admin.put("company", {"invoicePrefix": "FV"})
    invoice, other = books.billed(100), books.billed(100)
    for typed in ("fv 20270001", "0020270001", "0001"):
        assert found(admin, typed, "invoices") == ["FV20270001"]
    assert found(company.login_of(invoice), "2027", "invoices") == [invoice["number"]]
    assert found(company.clerk("dispatcher"), other["number"], "invoices") == []
