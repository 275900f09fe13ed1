"""A real SMTP server that refuses, in each of the ways that real ones do."""

from dataclasses import replace
from datetime import timedelta

import pytest
from aiosmtpd.smtp import AuthResult

from aso.foundation.core import clock
from aso.foundation.core.smtp import MailServer
from aso.foundation.mail.sending import announce_outcomes, send_mail
from aso.work.customer_mail.sending import mail_reminders
from tests.support.company import weekly
from tests.support.installation import MONDAY, set_clock
from tests.support.machine import free_port
from tests.support.mailbox import smtp_server
from tests.support.server import aso

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")


@pytest.fixture
def send_through(company, monkeypatch):
    """Sets the mail server's URL, and gives a function that lets the worker send some minutes
    later.
    """

    def send(after_minutes=0):
        clock.set_to(clock.now() + timedelta(minutes=after_minutes))
        with company.app.app_context():
            send_mail()
            announce_outcomes()

    def send_through(url):
        config = company.app.config
        monkeypatch.setitem(
            config,
            "ASO",
            replace(config["ASO"], mail_server=MailServer.from_url(url, "example.com")),
        )
        return send

    return send_through


def invite(company, count=1, **fields):
    people = (
        {"fullname": "Nový", "email": company.email(), "role": "Driver"} | fields
        for _ in range(count)
    )
    return [company.admin.post("users", person) for person in people]


def statuses(admin):
    return [mail["status"] for mail in admin.get("mails")]


@pytest.mark.both_databases
def test_a_wrong_password_is_tried_once_and_the_mail_waits_for_the_right_one(
    company, admin, send_through
):
    def authenticator(_server, _session, _envelope, _mechanism, login):
        return AuthResult(success=login.password == b"right", handled=False)

    with smtp_server(authenticator=authenticator, auth_require_tls=False) as mailbox:
        send = send_through(f"smtp://office:wrong@127.0.0.1:{mailbox.port}")
        invite(company, 5)
        send()
        send()
        sending = admin.get("mails/sending")
        assert (mailbox.connections, sending["waiting"], sending["pause"]["errorCode"]) == (
            1,
            5,
            "loginRefused",
        )

        # Each attempt is longer in coming, and the office can ask for one now.
        send(after_minutes=2)
        send(after_minutes=10)
        assert mailbox.connections == 2
        admin.call("mails/resume")
        send()
        assert (mailbox.connections, statuses(admin)) == (3, ["waiting"] * 5)

        send_through(f"smtp://office:right@127.0.0.1:{mailbox.port}")
        send()
    assert (len(mailbox), mailbox.connections, admin.get("mails/sending")) == (
        5,
        4,
        {"waiting": 0, "pause": None},
    )


@pytest.mark.parametrize(
    ("refusal", "code"),
    [
        ("554 5.7.1 <a@example.com>: Relay access denied", "relayRefused"),
        ("454 4.7.1 <a@example.com>: Relay access denied", "relayRefused"),
        ("550 relay not permitted", "relayRefused"),
        ("550 5.7.54 SMTP; Unable to relay recipient in non-accepted domain", "relayRefused"),
        ("550 5.7.1 Not allowed", "relayRefused"),
        ("530 5.7.0 Authentication required", "loginRefused"),
        (
            "553 5.7.1 <svozy@example.com>: Sender address rejected: not owned by user",
            "senderRefused",
        ),
    ],
)
@pytest.mark.slow
def test_a_server_that_refuses_aso_pauses_sending_and_loses_no_mail(
    company, admin, mailbox, refusal, code
):
    mailbox.refusal = refusal
    users = invite(company, 3)
    mailbox.arrived()
    assert sum(mail["attempts"] for mail in admin.get("mails")) == 1
    for _ in range(35):
        clock.set_to(clock.now() + timedelta(hours=2))
        mailbox.arrived()
    admin = company.log_in("admin@example.com")
    pause = admin.get("mails/sending")["pause"]
    assert (pause["errorCode"], pause["reply"], statuses(admin)) == (code, refusal, ["waiting"] * 3)
    assert admin.get(f"users/{users[0]['id']}")["mailError"] is None
    mailbox.refusal = None
    admin.call("mails/resume")
    assert len(mailbox.arrived()) == 3


@pytest.mark.parametrize(
    "refusal",
    [
        "550 5.1.1 User unknown in relay recipient table",
        "550 <relay@example.com> not here",
        "552 5.2.2 Full",
    ],
)
def test_a_bad_address_fails_alone_and_shows_on_its_user_until_it_is_corrected(
    company, admin, mailbox, refusal
):
    mailbox.refusal = lambda address: refusal if address == "relay@example.com" else None
    [user] = invite(company, email="relay@example.com")
    invite(company, 2)
    assert (len(mailbox.arrived()), mailbox.connections) == (2, 1)
    [failed] = admin.get("mails", filter={"status": "failed"})
    assert failed["error"] == f"The recipient's address takes no mail. ({refusal})"
    bounced = admin.get(f"users/{user['id']}")
    assert (bounced["mailError"], bounced["version"]) == ("recipientRefused", user["version"])

    corrected = admin.put(f"users/{user['id']}", {"email": "right@example.com"})
    assert (corrected["mailError"], [message["To"] for message in mailbox.arrived()]) == (
        None,
        ["right@example.com"],
    )


def test_one_mail_that_is_never_relayed_holds_the_others_back_only_for_the_pause(
    company, admin, mailbox
):
    mailbox.refusal = lambda address: (
        "550 Relaying denied" if address == "odd@example.com" else None
    )
    invite(company, email="odd@example.com")
    invite(company, 2)
    assert (len(mailbox.arrived()), len(mailbox.arrived())) == (0, 2)


@pytest.mark.parametrize(
    ("refusal", "status", "later"), [("554 Spam", "failed", 0), ("451 Later", "waiting", 1)]
)
def test_a_refusal_after_the_message_is_final_unless_it_says_later(
    company, admin, mailbox, refusal, status, later
):
    mailbox.refusal_after_data = refusal
    invite(company)
    mailbox.arrived()
    [mail] = admin.get("mails")
    assert (mail["status"], mail["reply"], admin.get("mails/sending")["pause"]) == (
        status,
        refusal,
        None,
    )
    mailbox.refusal_after_data = None
    assert len(mailbox.arrived()) == later


def test_one_connection_carries_as_many_mails_as_the_server_allows(company, admin, mailbox):
    mailbox.most_on_a_connection = 3
    invite(company, 7)
    assert (len(mailbox.arrived()), mailbox.connections, statuses(admin)) == (7, 3, ["sent"] * 7)


def test_mail_waits_for_a_server_that_is_down_but_a_late_reminder_is_dropped(
    company, admin, send_through
):
    port = free_port()
    send = send_through(f"smtp://127.0.0.1:{port}")
    keen = company.login_of(company.plan(rules=weekly(2)))
    keen.put(f"users/{keen.id}", {"wantsReminders": True})
    invite(company)
    set_clock(MONDAY, "15:00")
    with company.app.app_context():
        mail_reminders()
    send()
    assert admin.get("mails/sending")["pause"]["errorCode"] == "unreachable"
    with smtp_server(port) as mailbox:
        send(after_minutes=24 * 60)
    assert [message["Subject"] for message in mailbox] == ["Nastavte si heslo"]
    assert [mail["errorCode"] for mail in admin.get("mails", filter={"status": "failed"})] == [
        "expired"
    ]
    assert admin.get(f"users/{keen.id}")["mailError"] is None


def test_a_plus_belongs_to_the_senders_address_and_a_broken_one_is_refused_at_the_start(
    company, send_through
):
    with smtp_server() as mailbox:
        send = send_through(f"smtp://127.0.0.1:{mailbox.port}?from=office+aso@example.com")
        invite(company)
        send()
    assert (mailbox.sender, mailbox[0]["From"].addresses[0].addr_spec) == (
        "office+aso@example.com",
    ) * 2
    for sender in ("office%20aso@example.com", "a..b@example.com", "office@"):
        with pytest.raises(ValueError, match="smtp://"):
            MailServer.from_url(f"smtp://127.0.0.1?from={sender}", "example.com")


@pytest.mark.slow
def test_the_doctor_reports_a_pause_until_mail_leaves_again(company, admin, mailbox, environment):
    with_mail = environment | {"ASO_SMTP_URL": mailbox.url}
    invite(company)
    mailbox.refusal = "554 5.7.1 Relay access denied"
    mailbox.arrived()
    paused = aso(with_mail, "doctor")
    assert paused.returncode == 1
    assert (
        "mail waits. The mail server refuses to pass on ASO's mail. (554 5.7.1 Relay access denied)"
        in paused.stdout
    )

    mailbox.refusal = None
    admin.call("mails/resume")
    assert len(mailbox.arrived()) == 1
    assert "paused" not in aso(with_mail, "doctor").stdout
