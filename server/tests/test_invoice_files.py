import io
from decimal import Decimal
from zipfile import ZipFile

import pypdfium2
import pytest
import zxingcpp
from lxml import etree

from tests.support.books import ADDRESS, text_of_pdf
from tests.support.installation import MONDAY, outside_data
from tests.support.spreadsheets import download, sheet_of

NAME = "Řeznictví <b>Ďáblík</b> & Ůňa\x07"


@pytest.fixture
def invoice(company, books):
    customer = company.customer(**ADDRESS, customerName=NAME, ico="00079065", dic="CZ00079065")
    books.done(
        books.work(customer, company.service("1.255", billBy="weight", expressSurcharge=450)),
        order={"isExpress": True},
        weightKg=333,
    )
    books.done(books.work(customer, company.service("99.99", vatRate=12, unit="ks")))
    return books.invoice()


def valid_isdoc(admin, invoice):
    document = etree.fromstring(download(admin, f"invoices/{invoice['id']}/isdoc"))
    etree.XMLSchema(file=str(outside_data("isdoc/isdoc-invoice-6.0.2.xsd"))).assertValid(document)
    return lambda name: [each.text for each in document.iter(f"{{*}}{name}")]


def test_the_pdf_has_czech_letters_and_a_qr_code_that_pays_it(admin, invoice):
    content = download(admin, f"invoices/{invoice['id']}/pdf")
    for words in (
        NAME[:-1],
        "Žďárské svozy",
        "333 kg",
        "1,255 Kč",
        "1 162,17 Kč",
        "19-2000145399/0800",
        "CZ00079065",
    ):
        assert words in text_of_pdf(content)
    with pypdfium2.PdfDocument(content) as document:
        [code] = zxingcpp.read_barcodes(document[0].render(scale=2).to_pil())
    assert code.text == "SPD*1.0*ACC:CZ6508000000192000145399*AM:1162.17*CC:CZK*X-VS:20270001"


def test_isdoc_is_valid_and_adds_up_also_for_a_credit_note(admin, books, invoice):
    for document, kind in ((invoice, "1"), (books.credit(invoice, "rebill"), "2")):
        values = valid_isdoc(admin, document)
        assert (values("DocumentType"), values("PayableAmount")) == ([kind], [invoice["total"]])
        assert sum(map(Decimal, values("LineExtensionAmountTaxInclusive"))) == Decimal(
            invoice["total"]
        )


@pytest.mark.both_databases
def test_a_foreign_customer_of_a_hauler_without_vat(admin, books):
    admin.put("company", {"isVatPayer": False, "dic": None})
    books.done(books.work(country="AT", ico="FN 123456a", dic="ATU12345678"))
    invoice = books.invoice()
    text = text_of_pdf(download(admin, f"invoices/{invoice['id']}/pdf"))
    assert ("Nicht umsatzsteuerpflichtig" in text, "Steuerbeleg" in text, "%" in text) == (
        True,
        False,
        False,
    )
    values = valid_isdoc(admin, invoice)
    assert (set(values("VATApplicable")), values("TaxPointDate")) == ({"false"}, [])


def test_an_invoice_gives_the_register_and_the_reason_for_a_rate_of_zero(company, admin, books):
    service = company.service(vatRate=0)
    books.done(books.work(service=service))
    closing = admin.get("invoices/closing", toDate=MONDAY)
    assert closing["lacksRegisterEntry"]
    assert [each["id"] for each in closing["unexplainedExemptions"]] == [service["id"]]
    entry, reason = "Krajský soud v Brně, C 12345", "§ 56a zákona o DPH"
    admin.put("company", {"registerEntry": entry})
    admin.put(f"services/{service['id']}", {"vatExemption": reason})
    invoice = books.invoice()
    text = text_of_pdf(download(admin, f"invoices/{invoice['id']}/pdf"))
    assert (entry in text, f"Osvobozeno od DPH: {reason}" in text) == (True, True)
    values = valid_isdoc(admin, invoice)
    assert (values("Preformatted"), values("VATNote")) == (
        [entry],
        [f"Osvobozeno od DPH: {reason}"],
    )


def test_a_foreign_business_is_asked_about_once_and_may_owe_the_tax_itself(company, admin, books):
    work = books.work(country="DE", dic="DE123456789")
    books.done(work)
    assert admin.get("invoices/closing", toDate=MONDAY)["customers"][0]["missing"] == [
        "vatTreatment"
    ]
    assert books.draft() == []
    admin.put(f"customers/{work['customerId']}", {"vatTreatment": "reverseCharge"})
    invoice = books.invoice()
    admin.put(f"customers/{work['customerId']}", {"vatTreatment": "czechVat"})
    for document, total in ((invoice, "100.00"), (books.credit(invoice, "rebill"), "-100.00")):
        text = text_of_pdf(download(admin, f"invoices/{document['id']}/pdf"))
        assert (document["total"], "daň odvede zákazník" in text, "%" in text) == (
            total,
            True,
            False,
        )
    assert books.invoice()["total"] == "121.00"
    assert "daň odvede zákazník" in valid_isdoc(admin, invoice)("VATNote")[0]


def test_a_prorated_fee_gives_its_days_and_rounded_charges_say_so(company, admin, books):
    work = books.work(service=company.service("0.333"))
    company.plan(work, rules=[], monthlyFee=3100, validTo="2027-03-10")
    for _ in range(3):
        books.done(work)
    text = text_of_pdf(download(admin, f"invoices/{books.invoice(to_date='2027-03-31')['id']}/pdf"))
    assert "1. 3. 2027 – 10. 3. 2027 (10 z 31 dní)" in text
    assert "každá je zaokrouhlena" in text


def test_isdoc_keeps_the_sign_of_a_discount(admin, books):
    work = books.work()
    books.done(work)
    admin.post("charges", work | {"date": MONDAY, "unitPrice": "-33.33", "reason": "Sleva"})
    invoice = books.invoice()
    for document in (invoice, books.credit(invoice, "rebill")):
        values = valid_isdoc(admin, document)
        assert sorted(values("LineExtensionAmount")) == ["-33.33", "100.00"]
        assert (sorted(values("LineExtensionTaxAmount")), values("PayableAmount")) == (
            ["-7.00", "21.00"],
            ["80.67"],
        )


def test_a_month_is_one_zip_with_a_summary(admin, books, invoice):
    books.credit(invoice, "rebill")
    books.draft()
    job = admin.post("invoices/archive", {"filter": {"fromDate": "2027-03-01"}}, 202)
    books.company.result_of(job)
    with ZipFile(io.BytesIO(download(admin, f"jobs/{job['id']}/file"))) as archive:
        assert archive.namelist() == [
            "20270001.pdf",
            "20270001.isdoc",
            "20270002.pdf",
            "20270002.isdoc",
            "souhrn.xlsx",
        ]
        header, *rows = sheet_of(archive.read("souhrn.xlsx")).values
    shown = [[row[header.index(name)] for name in ("IČO", "Celkem", "DPH 12 %")] for row in rows]
    assert shown == [["00079065", 1162.17, 12], ["00079065", -1162.17, -12]]
