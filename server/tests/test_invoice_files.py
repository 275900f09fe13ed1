import io
from decimal import Decimal
from zipfile import ZipFile

import pypdfium2
import pytest
import zxingcpp
from lxml import etree

from tests.support.books import ADDRESS, text_of_pdf
from tests.support.installation import outside_data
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
    for words in (NAME[:-1], "Žďárské svozy", "333 kg", "1,255 Kč", "1 162,17 Kč", "19-2000145399/0800", "CZ00079065"):
        assert words in text_of_pdf(content)
    with pypdfium2.PdfDocument(content) as document:
        [code] = zxingcpp.read_barcodes(document[0].render(scale=2).to_pil())
    assert code.text == "SPD*1.0*ACC:CZ6508000000192000145399*AM:1162.17*CC:CZK*X-VS:20270001"


def test_isdoc_is_valid_and_adds_up_also_for_a_credit_note(admin, books, invoice):
    for document, kind in ((invoice, "1"), (books.credit(invoice, "rebill"), "2")):
        values = valid_isdoc(admin, document)
        assert (values("DocumentType"), values("PayableAmount")) == ([kind], [invoice["total"]])
        assert sum(map(Decimal, values("LineExtensionAmountTaxInclusive"))) == Decimal(invoice["total"])


def test_a_foreign_customer_of_a_hauler_without_vat(admin, books):
    admin.put("company", {"isVatPayer": False, "dic": None})
    books.done(books.work(country="AT", ico="FN 123456a", dic="ATU12345678"))
    invoice = books.invoice()
    text = text_of_pdf(download(admin, f"invoices/{invoice['id']}/pdf"))
    assert ("Nicht umsatzsteuerpflichtig" in text, "Steuerbeleg" in text, "%" in text) == (True, False, False)
    assert set(valid_isdoc(admin, invoice)("VATApplicable")) == {"false"}


def test_a_month_is_one_zip_with_a_summary(admin, books, invoice):
    books.credit(invoice, "rebill")
    books.draft()
    job = admin.post("invoices/archive", {"filter": {"fromDate": "2027-03-01"}}, 202)
    books.company.result_of(job)
    with ZipFile(io.BytesIO(download(admin, f"jobs/{job['id']}/file"))) as archive:
        assert archive.namelist() == ["20270001.pdf", "20270001.isdoc", "20270002.pdf", "20270002.isdoc", "souhrn.xlsx"]
        header, *rows = sheet_of(archive.read("souhrn.xlsx")).values
    shown = [[row[header.index(name)] for name in ("IČO", "Celkem", "DPH 12 %")] for row in rows]
    assert shown == [["00079065", 1162.17, 12], ["00079065", -1162.17, -12]]
