"""Reminding customers of overdue invoices."""

import pypdfium2
import pytest
import zxingcpp

from tests.support.books import ADDRESS, SELLER, text_of_pdf
from tests.support.installation import MONDAY
from tests.support.spreadsheets import download


@pytest.fixture
def customer(company):
    return company.customer(**ADDRESS, email="ucetni@example.com")


@pytest.fixture
def invoice(books, customer):
    """For 1,210.00, a hundred days past due."""
    return books.overdue(1000, 100, customer)


def previewed(admin):
    """The steps that would go out, and the reasons why others would not."""
    preview = admin.get("reminders/preview")
    return [each["step"] for each in preview["proposals"]] + [
        each["reason"] for each in preview["held"]
    ]


def statuses(admin):
    return [reminder["status"] for reminder in admin.get("reminders")]


def print_letters(company, **body):
    job = company.admin.post("reminders/print", body, 202)
    count = company.result_of(job)["count"]
    return text_of_pdf(download(company.admin, f"jobs/{job['id']}/file")) if count else None


@pytest.mark.both_databases
def test_one_mail_asks_for_what_is_left_of_all_that_is_past_due(
    admin, books, customer, invoice, mailbox
):
    recent = books.overdue(100, 1, customer)
    not_due = books.billed(500, customer)
    books.pay(invoice, 210)
    shown = admin.get(f"reminders/preview/{customer['id']}")
    books.remind()
    [mail] = mailbox.arrived()
    text = mail.get_body(["plain"]).get_content().replace("\r\n", "\n")
    assert mail["Subject"] == shown["subject"] == "Připomínka platby"
    assert text.startswith("\n\n".join(shown["paragraphs"]))
    assert recent["number"] in text
    assert not_due["number"] not in text
    [attachment] = mail.iter_attachments()
    with pypdfium2.PdfDocument(attachment.get_content()) as document:
        [code] = zxingcpp.read_barcodes(document[0].render(scale=2).to_pil())
    symbol = invoice["variableSymbol"]
    assert code.text == f"SPD*1.0*ACC:{SELLER['iban']}*AM:1121.00*CC:CZK*X-VS:{symbol}"
    assert [each["status"] for each in admin.get("reminders", invoiceId=recent["id"])] == ["sent"]


def test_steps_keep_their_distance_however_old_the_debt(company, admin, books, invoice, mailbox):
    for day_before, day, step in [
        (None, MONDAY, 1),
        ("2027-03-14", "2027-03-15", 2),
        ("2027-04-07", "2027-04-08", 3),
    ]:
        if day_before:
            company.go_to(day_before)
            assert previewed(admin) == ["tooSoon"]
        company.go_to(day)
        assert previewed(admin) == [step]
        books.remind()
        assert len(mailbox.arrived()) == 1
    company.go_to("2027-04-20")
    assert previewed(admin) == ["allSent"]


@pytest.mark.both_databases
def test_one_preview_sends_once_and_only_to_those_chosen(company, admin, books, invoice, mailbox):
    books.overdue(100, 10, company.customer(**ADDRESS, email="jiny@example.com"))
    proposals = admin.get("reminders/preview")["proposals"]
    chosen = [each for each in proposals if each["customerId"] == invoice["customerId"]]
    assert books.remind(chosen)["mailCount"] == 1
    assert books.remind(chosen)["changedIds"] == [invoice["customerId"]]
    assert [mail["To"] for mail in mailbox.arrived()] == ["ucetni@example.com"]


def test_a_payment_after_the_preview_stops_it(admin, books, invoice, mailbox):
    proposals = admin.get("reminders/preview")["proposals"]
    books.pay(invoice, 10)
    assert books.remind(proposals)["mailCount"] == 0
    assert mailbox.arrived() == []


@pytest.mark.both_databases
@pytest.mark.parametrize("is_matched", [True, False])
def test_a_payment_while_the_mail_waits_withdraws_it(admin, books, invoice, mailbox, is_matched):
    books.remind()
    mailbox.refusal = "451 Try later"
    assert mailbox.arrived() == []
    assert previewed(admin) == ["underWay"]
    if is_matched:
        books.pay(invoice, 10)
    else:
        admin.post("payments", {"date": MONDAY, "amount": invoice["total"]})
    mailbox.refusal = None
    assert mailbox.arrived() == []
    assert statuses(admin) == ["withdrawn"]
    assert previewed(admin) == [1 if is_matched else "paymentWaits"]


def test_a_refused_mail_shows_and_is_followed_by_a_letter(company, admin, books, invoice, mailbox):
    mailbox.refusal = "550 5.1.1 No such user"
    books.remind()
    mailbox.arrived()
    assert admin.get("reminders")[0]["errorCode"] == "recipientRefused"
    assert books.remind()["letterCount"] == 1
    assert ADDRESS["street"] in print_letters(company)
    assert statuses(admin) == ["sent", "failed"]
    assert print_letters(company) is None
    assert invoice["number"] in print_letters(company, repeatsToday=True)


def test_a_letter_is_not_printed_once_it_is_paid(company, admin, books, invoice):
    books.remind()
    books.pay(invoice)
    assert print_letters(company) is None
    assert statuses(admin) == ["withdrawn"]


def test_the_exempt_and_small_debts_are_left_alone(company, admin, books, customer, invoice):
    books.overdue(10, 30)
    company.clerk("accountant").put(f"customers/{customer['id']}", {"isReminderExempt": True})
    assert sorted(previewed(admin)) == ["exempt", "tooSmall"]


def test_own_words_serve_only_their_language(company, admin, books, customer, invoice):
    austrian = company.customer(**ADDRESS, country="AT")
    books.overdue(100, 3, austrian)
    step = {"daysPastDue": 3, "tone": "final", "leastAmount": 0, "texts": {"cs": "<b>{Plaťte}"}}
    policy = {"steps": [step], "pauseDays": 7, "version": 1}
    admin.put("reminderPolicy", policy | {"steps": [step, step]}, 422)
    admin.put("reminderPolicy", policy)
    admin.put("reminderPolicy", policy, 409)
    assert "<b>{Plaťte}" in text_of_pdf(download(admin, f"reminders/preview/{customer['id']}/pdf"))
    assert admin.get(f"reminders/preview/{austrian['id']}")["subject"] == "Letzte Mahnung"


@pytest.mark.both_databases
def test_anonymising_erases_reminders(admin, books, customer, invoice, mailbox):
    books.remind()
    admin.call(f"customers/{customer['id']}/anonymise", {})
    assert admin.get("reminders") == mailbox.arrived() == []
    assert previewed(admin) == ["noAddress"]


def test_the_steps_keep_a_history(company, admin):
    step = {"daysPastDue": 10, "tone": "firm", "leastAmount": "80.00"}
    admin.put("reminderPolicy", {"pauseDays": 7, "steps": [step]})
    asked = {"resource": "reminderPolicy", "recordId": 1}
    [change] = admin.get("audit", **asked)[0]["changes"]
    assert [each["daysPastDue"] for each in change["before"]] == [7, 21, 45]
    assert change["after"] == [step | {"leastAmount": "80", "texts": {}}]
    refused = company.clerk("dispatcher").send("GET", "audit?resource=reminderPolicy&recordId=1")
    assert refused.status_code == 403
