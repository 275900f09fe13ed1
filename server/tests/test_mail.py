import re

import pytest

from aso.foundation.core.settings import SetupError, load_settings
from aso.foundation.core.smtp import MailServer
from tests.support.company import PASSWORD, weekly
from tests.support.importing import SAMPLE, run_import
from tests.support.installation import MONDAY, set_clock
from tests.support.mailbox import smtp_server, text_of
from tests.support.server import eventually, running


def token_in(message):
    return re.search(r"token=(\S+)", text_of(message))[1]


@pytest.mark.slow
def test_the_real_worker_mails_an_invitation_with_the_public_address(company, environment):
    public = {"ASO_PUBLIC_URL": "https://svozy.example"}
    with (
        smtp_server() as mailbox,
        running(environment | public | {"ASO_SMTP_URL": mailbox.url}) as server,
    ):
        person = {"fullname": "Jörg", "email": "j@example.com", "role": "Driver", "locale": "de"}
        user = server.call("users", person, server.token("admin@example.com"))
        eventually(lambda: mailbox)
    assert (mailbox[0]["To"], mailbox[0]["Subject"]) == ("j@example.com", "Wählen Sie Ihr Passwort")
    assert user["inviteUrl"].startswith("https://svozy.example/password")
    assert user["inviteUrl"] in text_of(mailbox[0])


def test_a_forgotten_password_is_reset_once_and_nobody_learns_who_has_an_account(company, mailbox):
    asked = ["Admin@example.com", "admin@example.com", "nobody@example.com"]
    assert [company.anyone.call("auth/forgotten", {"email": email}) for email in asked] == [
        {},
        {},
        {},
    ]
    [message] = mailbox.arrived()
    company.log_in("admin@example.com", PASSWORD)
    reset = {"token": token_in(message), "password": "another good one"}
    company.anyone.call("auth/password", reset)
    assert company.anyone.refused("auth/password", reset) == {"token": "expired"}


def test_a_reset_link_lasts_an_hour(company, mailbox):
    company.anyone.call("auth/forgotten", {"email": "admin@example.com"})
    [message] = mailbox.arrived()
    set_clock(MONDAY, "09:05")
    company.anyone.refused(
        "auth/password", {"token": token_in(message), "password": "another good one"}
    )


def test_an_order_is_confirmed_in_the_readers_language_and_names_stay_text(company, admin, mailbox):
    admin.put("company", {"name": 'Svozy, "Žďár"\r\nBcc: x@example.com'})
    work = company.work(place=company.place(name="Dvůr {0}"))
    company.user("Customer", customerId=work["customerId"], locale="fr").post(
        "serviceUsings", work | {"date": "2027-03-03", "quantity": 1.5}
    )
    [message] = mailbox.arrived()
    assert message["Subject"] == "Nous avons reçu votre commande"
    assert "mercredi 3 mars 2027: Dvůr {0}, 1,5×" in text_of(message)
    assert ([each.addr_spec for each in message["From"].addresses], message["Bcc"]) == (
        ["svozy@example.com"],
        None,
    )


def test_many_changes_are_one_mail_and_an_undone_slip_is_none(company, admin, mailbox):
    customer, driver = company.customer(), company.driver()
    plans = [
        company.plan(company.work(customer), rules=weekly(1, 2), driverId=driver.id)
        for _ in range(3)
    ]
    company.login_of(plans[0])
    company.plan(rules=weekly(2))
    first, second, slip = (company.pickups(plan)[0] for plan in plans)
    driver.report(slip, "failed", reason="locked")
    driver.report(slip, "planned")
    assert mailbox.arrived() == []
    for pickup in (first, second):
        driver.report(pickup, "failed", reason="locked")
    admin.post("closures", {"date": "2027-03-02", "movedTo": "2027-03-03"})
    [message] = mailbox.arrived()
    assert (text_of(message).count("zamčeno"), text_of(message).count("původně 2. 3. 2027")) == (
        2,
        3,
    )
    assert mailbox.arrived() == []


@pytest.mark.both_databases
def test_a_reminder_comes_once_the_day_before_to_those_who_asked(company, mailbox):
    plan = company.plan(rules=weekly(2))
    keen, _ = company.login_of(plan), company.login_of(plan)
    keen.put(f"users/{keen.id}", {"wantsReminders": True})
    assert mailbox.arrived() == []
    set_clock(MONDAY, "15:00")
    assert [message["To"] for message in mailbox.arrived()] == [keen.session["userData"]["email"]]
    assert mailbox.arrived() == []


@pytest.mark.parametrize(
    ("refusal", "status", "later"), [("451 Busy", "waiting", 1), ("550 Unknown", "failed", 0)]
)
def test_mail_is_tried_again_unless_refused_for_good(
    company, admin, mailbox, refusal, status, later
):
    mailbox.refusal = refusal
    admin.post("users", {"fullname": "Nový", "email": "n@example.com", "role": "Driver"})
    assert mailbox.arrived() == []
    [mail] = admin.get("mails")
    assert (mail["status"], refusal[4:] in mail["error"]) == (status, True)
    mailbox.refusal = None
    assert len(mailbox.arrived()) == later


def test_an_import_sends_nothing(company, mailbox):
    run_import(company, SAMPLE)
    assert mailbox.arrived() == []


def test_a_remote_mail_server_needs_tls_unless_told_otherwise(tmp_path):
    urls = [
        "smtp://a%40b.cz:p%2F@mail.example",
        "smtps://mail.example",
        "smtp://mail.example?tls=none",
    ]
    servers = [MailServer.from_url(url, "aso.example") for url in urls]
    assert [(server.tls, server.port) for server in servers] == [
        ("starttls", 587),
        ("implicit", 465),
        ("none", 25),
    ]
    assert (servers[0].sender, servers[0].password, servers[1].sender) == (
        "a@b.cz",
        "p/",
        "aso@aso.example",
    )
    with pytest.raises(SetupError, match="ASO_SMTP_URL"):
        load_settings({"ASO_DATA_DIR": str(tmp_path), "ASO_SMTP_URL": "mail.example"})
