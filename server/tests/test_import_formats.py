import csv
import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl
import pytest

from aso.foundation.core.problems import Problem
from aso.work.imports import files
from tests.support.importing import SAMPLE, run_import


def open_document(text):
    def cell(value):
        paragraph = f"<text:p>{escape(value)}</text:p>"
        return f'<table:table-cell office:value-type="string">{paragraph}</table:table-cell>'

    rows = csv.reader(io.StringIO(text.lstrip("\ufeff")), delimiter=";")
    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"'
        for n in ("office", "table", "text")
    )
    sheet = (
        f'<office:spreadsheet><table:table table:name="A">{body}</table:table></office:spreadsheet>'
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        content = f"<office:body>{sheet}</office:body>"
        document = f"<office:document-content {spaces}>{content}</office:document-content>"
        archive.writestr("content.xml", document)
    return file.getvalue()


def workbook(text):
    book = openpyxl.Workbook()
    book.active.append(["Svozy 2027"])
    for line in text.splitlines():
        book.active.append(
            [int(cell) if cell.isdigit() else cell or None for cell in line.split(";")]
        )
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


SAVED_AS = {
    "clean": SAMPLE,
    "Windows-1250": SAMPLE.replace("\n", "\r\n").encode("cp1250"),
    "UTF-16 with tabs": SAMPLE.replace(";", "\t").encode("utf-16"),
    "a title and blank rows": "\ufeffSvozy, rok 2027\n\n" + SAMPLE.replace("\n", "\n;;;\n"),
    "dropped zeros and capitals": SAMPLE.replace("00079065", "79065")
    .replace("Četnost", " ČETNOST ")
    .replace("sudý", "SUDÝ"),
    "XLSX": workbook(SAMPLE),
    "ODS": open_document(SAMPLE),
}


@pytest.mark.parametrize("content", SAVED_AS.values(), ids=SAVED_AS)
def test_the_sample_reads_the_same_however_it_is_saved(company, admin, content):
    report = run_import(company, content)
    assert (report["rows"], report["problems"]) == (6, [])
    assert report["created"] == {
        "customers": 3,
        "pickupPlaces": 3,
        "services": 6,
        "servicePlans": 6,
    }
    assert [customer["customerName"] for customer in admin.get("customers", ico="00079065")] == [
        "Pekárna Žitný s.r.o."
    ]
    plans = admin.get("servicePlans")
    assert [plan["price"] for plan in plans] == [
        "96.00",
        "165.50",
        "385.00",
        "78.00",
        "120.00",
        "1250.50",
    ]
    assert (plans[0]["service"]["name"], plans[0]["quantity"], plans[0]["pickupPlace"]["lat"]) == (
        "Směsný odpad 240 l",
        2,
        49.2976,
    )
    assert [company.dates(plan)[:2] for plan in plans] == [
        ["2027-03-01", "2027-03-04"],
        ["2027-03-09", "2027-03-23"],
        ["2027-03-05", "2027-03-12"],
        ["2027-04-14"],
        ["2027-03-04", "2027-04-01"],
        [],
    ]


def test_a_merged_cell_speaks_for_all_its_rows(company):
    book, content = openpyxl.load_workbook(io.BytesIO(workbook(SAMPLE))), io.BytesIO()
    book.active.merge_cells("A5:A7")
    book.save(content)
    assert run_import(company, content.getvalue())["created"]["servicePlans"] == 6


@pytest.mark.parametrize(
    ("content", "mapping", "code"),
    [
        (b"", None, "EMPTY_FILE"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", None, "UNREADABLE_FILE"),
        (b"PK\x03\x04 cut short", None, "UNREADABLE_FILE"),
        ('{"type": "Point"}', None, "UNREADABLE_FILE"),
        ('place;city\n"Open quote;Brno\nNext;Brno', None, "OPEN_QUOTE"),
        ("a;b\n1;2", None, "NO_PLACE_COLUMN"),
        ("a;b\n1;2", {"columns": {"place": "c"}}, "BAD_MAPPING"),
        ("a;b\n1;2", {"columns": {"colour": "a"}}, "BAD_MAPPING"),
        ("place\n" + "x\n" * 200_001, None, "FILE_TOO_LARGE"),
    ],
    ids=range(9),
)
def test_a_file_that_cannot_be_read_says_why(company, content, mapping, code):
    with pytest.raises(Problem) as raised:
        run_import(company, content, mapping)
    assert raised.value.code == code


def test_a_workbook_that_would_fill_the_memory_is_refused(monkeypatch):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD150000"] = "x"
    book.save(content)
    with pytest.raises(Problem, match="cells"):
        files.read_file(content.getvalue())
    with zipfile.ZipFile(content, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", b" " * 2_000_000)
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 1_000_000)
    with pytest.raises(Problem, match="unpacked"):
        files.read_file(content.getvalue())
