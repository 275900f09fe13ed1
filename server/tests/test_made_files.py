"""Long invoices, kept PDFs, and the process that makes files."""

import io
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from urllib.error import HTTPError
from urllib.request import Request, urlopen
from zipfile import ZipFile

import pytest

from aso.foundation.core.database import db, transaction
from aso.foundation.core.file_cache import FileCache
from aso.foundation.core.packing import pack
from aso.money.invoices import kept_pdfs
from aso.money.invoices.contents import Line
from aso.money.invoices.models import Invoice
from aso.money.invoices.pdf import render_pdf
from aso.money.invoices.schemas import MOST_LINES_LISTED
from tests.support.books import Books, text_of_pdf
from tests.support.caller import Caller
from tests.support.server import eventually, running
from tests.support.spreadsheets import download
from tests.test_bookkeeping import someone_writing
from tests.test_faults import own  # noqa: F401 (a fixture)


@pytest.fixture
def renderings(monkeypatch):
    ids = []

    def counted(invoice):
        ids.append(invoice.id)
        return render_pdf(invoice)

    monkeypatch.setattr(kept_pdfs, "render_pdf", counted)
    return ids


def pdf_of(caller, invoice):
    return download(caller, f"invoices/{invoice['id']}/pdf")


def lengthen(company, invoice, count, **fields):
    with company.app.app_context(), transaction():
        stored = db.session.get_one(Invoice, invoice["id"])
        line = stored.lines[0]
        lines = [replace(line, place=f"Ves {n}.", **fields) for n in range(count)]
        stored.body.lines = pack(Line, lines)
        stored.body.line_count = count


@pytest.mark.both_databases
def test_an_issued_pdf_is_made_once_and_a_drafts_follows_it(company, admin, books, renderings):
    books.done()
    [draft] = books.draft()
    assert "Děkujeme" not in text_of_pdf(pdf_of(admin, draft))
    admin.put(f"invoices/{draft['id']}", {"note": "Děkujeme"})
    assert "Děkujeme" in text_of_pdf(pdf_of(admin, draft))

    invoice = books.issue(draft)
    with ThreadPoolExecutor(5) as pool:
        callers = [Caller(company.app, admin.session) for _ in range(5)]
        [content] = set(pool.map(lambda caller: pdf_of(caller, invoice), callers))
    assert invoice["number"] in text_of_pdf(content)
    # Only what is left to pay makes another.
    books.pay(invoice, 50)
    assert pdf_of(admin, invoice) != content
    admin.post("payments/bulk", {"action": "delete", "filter": {}}, 200)
    books.job("archive", {"ids": [invoice["id"]]})
    assert (pdf_of(admin, invoice), len(renderings)) == (content, 4)
    with company.app.app_context():
        assert render_pdf(db.session.get_one(Invoice, invoice["id"])) == content
    company.login_of(books.work()).get(f"invoices/{invoice['id']}/pdf", 404)


@pytest.mark.both_databases
def test_a_list_leaves_out_the_lines_of_a_long_invoice(company, admin, books):
    books.done()
    short = books.invoice()
    work = books.work()
    books.done(work)
    long = books.invoice()
    lengthen(company, long, MOST_LINES_LISTED + 1)
    assert [each["lines"] for each in admin.get("invoices")] == [None, short["lines"]]
    assert company.login_of(work).get("invoices")[0]["lines"] is None
    assert len(admin.get(f"invoices/{long['id']}")["lines"]) == MOST_LINES_LISTED + 1


def test_a_pdf_of_many_pages_has_every_line_once_and_in_order(company, admin, books):
    books.done()
    invoice = books.invoice()
    lengthen(company, invoice, 120, description="Svoz " * 20 + "ž" * 90)
    text = text_of_pdf(pdf_of(admin, invoice))
    places = [text.index(f"Ves {n}.") for n in range(120)]
    assert (places, text.count("Ves "), text.count("Svoz ")) == (sorted(places), 120, 2400)
    assert text.count("ž") >= 120 * 90


def test_a_cache_keeps_what_was_asked_for_last_within_its_size(app):
    cache = FileCache("trial", most_bytes=25, kept_for=timedelta(days=1))
    with app.app_context():
        folder = app.config["ASO"].data_dir / "cache/trial"
        for key, hours_ago in (("stale", 25), ("a", 3), ("b", 2), ("c", 1)):
            cache.get_or_make(key, lambda: b"0123456789")
            used_at = (folder / key).stat().st_mtime - 3600 * hours_ago
            os.utime(folder / key, (used_at, used_at))
        assert cache.get("a")
        cache.trim()
        assert sorted(path.name for path in folder.iterdir()) == ["a", "c"]


@pytest.mark.both_databases
@pytest.mark.slow
def test_a_server_has_files_made_by_a_process_that_it_keeps_alive(own):  # noqa: F811
    books = Books(own)
    books.done()
    invoice = books.invoice()
    path = f"invoices/{invoice['id']}"

    def fetch(path):
        headers = {"Authorization": f"Bearer {own.admin.session['accessToken']}"}
        with urlopen(Request(f"{server.url}/api/{path}", None, headers)) as answer:
            return answer.read()

    with running(own.environment) as server, ThreadPoolExecutor(8) as pool:
        eventually(lambda: len(server.children()) == 3)
        _, worker, maker = server.children()
        os.kill(maker, signal.SIGKILL)
        # Neither the jobs' process nor the turn to write is needed.
        with someone_writing(own.app):
            os.kill(worker, signal.SIGSTOP)
            try:
                [content] = set(pool.map(fetch, [f"{path}/pdf"] * 8))
                personal = fetch(f"customers/{invoice['customerId']}/personalData")
                assert invoice["number"].encode() in fetch(f"{path}/isdoc")
            finally:
                os.kill(worker, signal.SIGCONT)
        assert invoice["number"] in text_of_pdf(content)
        assert invoice["number"].encode() in ZipFile(io.BytesIO(personal)).read("invoices.jsonl")
        with pytest.raises(HTTPError, match="404") as refusal:
            fetch("customers/999/personalData")
        refusal.value.close()
