import io
from zipfile import ZipFile

import pytest

from tests.test_photos import picture
from tests.test_privacy import tables_with

PDF = b"%PDF-1.7\n\xff\x00 Zelenka"


def attach(caller, customer_id, content, name="Smlouva.pdf", status=201):
    query = {"customerId": customer_id, "name": name}
    return caller.post("customerNotes/upload", status=status, query=query, data=content)


@pytest.mark.both_databases
def test_a_timeline_has_only_what_the_caller_may_list(company, admin, books):
    invoice = books.billed(100)
    books.pay(invoice)
    id = invoice["customerId"]
    attach(admin, id, PDF)
    company.go_to("2027-03-02")
    admin.post("customerNotes", {"customerId": id, "text": "Volali"})

    def kinds(caller, **query):
        found = caller.get(f"desk/customers/{id}/timeline", **query)
        return [entry["kind"] for entry in found["entries"]], found["hasMore"]

    assert sorted(kinds(admin)[0]) == ["file", "invoice", "note", "order", "payment"]
    assert kinds(company.clerk("dispatcher")) == (["note", "file", "order"], False)
    assert kinds(admin, first=1, count=1) == (["file"], True)
    assert kinds(admin, kind="invoice") == (["invoice"], False)


def test_a_file_is_judged_by_its_content_and_only_downloaded(company, admin):
    id = company.customer()["id"]
    note = attach(admin, id, PDF, name='..\\tajné/Smlouva "č. 1".html')
    assert note["fileName"] == "Smlouva č. 1.html.pdf"
    file = company.clerk("viewer").send("GET", f"customerNotes/{note['id']}/file")
    assert (file.data, file.mimetype) == (PDF, "application/pdf")
    assert file.headers["Content-Disposition"].startswith("attachment")
    company.login_of(note).get(f"customerNotes/{note['id']}/file", 403)

    assert attach(admin, id, picture(), name="sken.png")["fileName"] == "sken.jpg"
    assert attach(admin, id, b"<svg/>", status=422)["errors"] == {"file": "notPdfOrImage"}
    attach(admin, id, PDF + bytes(10_000_000), status=413)


def test_a_note_is_changed_by_its_author_or_full_access(company, admin):
    author, id = company.clerk("dispatcher"), company.customer()["id"]
    path = f"customerNotes/{attach(author, id, PDF)['id']}"
    company.clerk("accountant").delete(path, 403)
    assert author.put(path, {"text": "Podepsaná", "version": 1})["text"] == "Podepsaná"
    admin.put(path, {"text": "Stará", "version": 1}, 409)
    admin.delete(path)
    [change] = admin.get("audit", resource="customers", recordId=id)[0]["changes"]
    assert (change["field"], change["before"]) == ("attachment", "Smlouva.pdf")


def test_notes_and_merged_records_are_exported_and_then_anonymised(company, admin):
    emptied = company.customer(customerName="Zelenka", email="zelenka@example.com")["id"]
    kept = company.customer()["id"]
    body = {"customerId": emptied, "text": "Pan Zelenka volal"}
    admin.post("customerNotes", body, headers={"Idempotency-Key": "k"})
    file = attach(admin, emptied, PDF, name="Zelenka.pdf")
    admin.call(f"customers/{emptied}/merge", {"intoId": kept})

    archive = ZipFile(io.BytesIO(admin.send("GET", f"customers/{kept}/personalData").data))
    assert b"Pan Zelenka volal" in archive.read("notes.jsonl")
    assert archive.read(f"files/{file['id']} Zelenka.pdf") == PDF
    admin.call(f"customers/{kept}/anonymise")
    assert tables_with(company.app, "zelenka") == set()
