"""The accountant's file, and what else an invoice says of its parties."""

import base64
import io
from decimal import Decimal

import pypdfium2
import pytest
from lxml import etree
from PIL import Image

from tests.support.books import ADDRESS, text_of_pdf
from tests.support.installation import MONDAY, outside_data
from tests.support.spreadsheets import download
from tests.test_invoice_files import valid_isdoc

MARCH = {"fromDate": "2027-03-01", "toDate": "2027-03-31"}


def documents(admin, **period):
    pack = etree.fromstring(download(admin, "invoices/pohoda", **MARCH | period))
    etree.XMLSchema(file=str(outside_data("pohoda/data.xsd"))).assertValid(pack)
    return list(pack)


def texts(element, path):
    return [each.text for each in element.iterfind(".//{*}" + path.replace("/", "/{*}"))]


def total(element, *paths):
    return sum(Decimal(text) for path in paths for text in texts(element, path))


def logo(colour, size=(1200, 300)):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, "JPEG")
    return "data:image/jpeg;base64," + base64.b64encode(file.getvalue()).decode()


@pytest.mark.both_databases
def test_the_file_is_valid_and_its_sums_equal_the_documents(company, admin, books):
    long = {"customerName": "Ž <&> \x07" + "á" * 150, "street": "ř" * 100, "city": "č" * 100}
    customer = company.customer(**ADDRESS | long, orderNumber="OBJ/7")
    weighed = company.service(
        "1.255", billBy="weight", name="ů" * 150, postingCode="3Fv", costCentre="SVOZ"
    )
    work = books.work(customer, weighed)
    for _ in range(3):
        books.done(work, weightKg=333)
    for rate in (12, 15, 0):
        books.done(
            books.work(customer, company.service("99.99", vatRate=rate, vatExemption="§ 51"))
        )
    invoice = books.invoice()
    note = books.credit(invoice, "rebill")
    books.draft()

    exported = documents(admin)
    assert [texts(each, "invoiceType") for each in exported] == [
        ["issuedInvoice"],
        ["issuedCorrectiveTax"],
    ]
    for element, document in zip(exported, (invoice, note), strict=True):
        assert texts(element, "numberRequested") == [document["number"]]
        assert texts(element, "numberOrder") == ["OBJ/7"]
        assert total(element, "price") == Decimal(document["net"])
        assert total(element, "priceVAT") == Decimal(document["vat"])
        sums = ("priceNone", "priceLowSum", "priceHighSum", "price3Sum")
        assert total(element, *sums) == Decimal(document["total"])
        for item in element.iterfind(".//{*}invoiceItem"):
            assert total(item, "quantity") * total(item, "unitPrice") == total(item, "price")
        assert texts(element, "invoiceItem/accounting/ids") == ["3Fv"]
        assert texts(element, "centre/ids") == ["SVOZ"]


def test_two_services_of_one_name_keep_their_own_codes(company, admin, books):
    customer = company.customer(**ADDRESS, invoiceDetail="service")
    for code in ("A", "B"):
        books.done(books.work(customer, company.service(100, name="Papír", postingCode=code)))
    assert len(books.invoice()["lines"]) == 1
    assert texts(documents(admin)[0], "accounting/ids") == ["A", "B"]


def test_a_credit_note_keeps_its_code_when_the_work_is_undone(company, admin, books):
    pickup = books.done(books.work(service=company.service(100, postingCode="A")))
    books.credit(books.invoice(), "rebill")
    admin.report(pickup, "cancelled")
    assert [texts(each, "invoiceItem/accounting/ids") for each in documents(admin)] == [["A"]] * 2


def test_a_period_without_documents_is_named(admin, books):
    books.billed(100)
    refusal = admin.get("invoices/pohoda", 409, fromDate="2027-02-01", toDate="2027-02-28")
    assert refusal["code"] == "NO_DOCUMENTS"


def test_an_invoice_keeps_the_logo_contacts_and_order_number_of_its_day(company, admin, books):
    admin.put("company", {"logo": logo("red"), "phone": "573 000 100", "email": "a@example.com"})
    customer = company.customer(**ADDRESS, orderNumber="OBJ/7")
    invoice = books.billed(100, customer)
    admin.put("company", {"logo": logo("blue"), "phone": None})
    admin.put(f"customers/{customer['id']}", {"orderNumber": "OBJ/8"})

    content = download(admin, f"invoices/{invoice['id']}/pdf")
    assert "573 000 100 a@example.com" in text_of_pdf(content)
    assert "Vaše objednávka č. OBJ/7" in text_of_pdf(content)
    with pypdfium2.PdfDocument(content) as document:
        red, _, blue = document[0].render().to_pil().convert("RGB").getpixel((500, 65))
    assert red > 200 > blue
    assert valid_isdoc(admin, invoice)("ExternalOrderID") == ["OBJ/7"]


def test_a_draft_can_have_an_order_number_of_its_own(company, admin, books):
    books.done(books.work(company.customer(**ADDRESS, orderNumber="OBJ/7")))
    [draft] = books.draft(to_date=MONDAY)
    admin.put(f"invoices/{draft['id']}", {"orderNumber": "X1"})
    assert books.issue(draft)["orderNumber"] == "X1"


def test_the_logo_survives_a_whole_record_and_bad_ones_are_refused(admin):
    stored = admin.put("company", {"logo": logo("red")})
    assert admin.put("company", stored) == stored
    for bad in ("logo.png", "data:image/png;base64,AAAA", "data:,é"):
        assert admin.refused("company", {"logo": bad}, "PUT") == {"logo": "notAPhoto"}
    assert admin.put("company", {"logo": None})["logo"] is None


def test_reminders_and_statements_have_the_logo_and_contacts_too(company, admin, books):
    admin.put("company", {"logo": logo("red"), "phone": "573 000 100"})
    reminder = books.reminded()
    statement = f"accountStatements/{reminder['customerId']}/pdf"
    for content in (
        download(admin, f"reminders/{reminder['id']}/pdf"),
        download(company.login_of(reminder), statement),
    ):
        assert "Žďárské svozy" in text_of_pdf(content)
        assert "573 000 100" in text_of_pdf(content)
        with pypdfium2.PdfDocument(content) as document:
            red, _, blue = document[0].render().to_pil().convert("RGB").getpixel((500, 65))
        assert red > 200 > blue
