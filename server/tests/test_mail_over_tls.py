import shutil
import ssl
import subprocess
from dataclasses import replace

import pytest
from aiosmtpd.smtp import AuthResult

from aso.foundation.core.smtp import MailServer
from aso.foundation.mail.sending import send_mail
from tests.support.mailbox import smtp_server

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")
URLS = {
    "starttls": "smtp://office:p%40ss@127.0.0.1:{}?tls=starttls",
    "smtps": "smtps://office:p%40ss@127.0.0.1:{}",
}


def certificate(path, name):
    """A server's side of TLS, with a new self-signed certificate, which is left at `path`."""
    if not shutil.which("openssl"):
        pytest.skip("openssl is not on the PATH")
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256"
        " -nodes -subj /CN=mail -days 2"
    )
    files = ["-out", path, "-keyout", f"{path}.key", "-addext", f"subjectAltName={name}"]
    subprocess.run([*command.split(), *files], check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(path, f"{path}.key")
    return context


@pytest.fixture
def invite_through(company, monkeypatch):
    """Gives how many mails the server took, the passwords that it heard, and the error that the
    office sees.
    """

    def invite_through(kind, context):
        heard, config = [], company.app.config

        def authenticator(_server, _session, _envelope, _mechanism, login):
            heard.append(login.password)
            return AuthResult(success=True)

        tls = {"ssl_context" if kind == "smtps" else "tls_context": context}
        with smtp_server(authenticator=authenticator, auth_require_tls=False, **tls) as mailbox:
            server = MailServer.from_url(URLS[kind].format(mailbox.port), "example.com")
            monkeypatch.setitem(config, "ASO", replace(config["ASO"], mail_server=server))
            company.admin.call(f"users/{company.admin.id}/invitation")
            with company.app.app_context():
                send_mail()
        return len(mailbox), heard, company.admin.get("mails")[0]["error"]

    return invite_through


@pytest.mark.parametrize("kind", URLS)
def test_mail_goes_to_a_server_with_a_trusted_certificate(
    invite_through, tmp_path, monkeypatch, kind
):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "mail.pem"))
    assert invite_through(kind, certificate(tmp_path / "mail.pem", "IP:127.0.0.1")) == (
        1,
        [b"p@ss"],
        None,
    )


@pytest.mark.parametrize("kind", URLS)
@pytest.mark.parametrize(
    ("name", "is_trusted"), [("IP:127.0.0.1", False), ("DNS:other.example", True)]
)
def test_an_untrusted_or_misnamed_certificate_gets_neither_password_nor_mail(
    invite_through, tmp_path, monkeypatch, caplog, kind, name, is_trusted
):
    if is_trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "mail.pem"))
    taken, heard, error = invite_through(kind, certificate(tmp_path / "mail.pem", name))
    assert (taken, heard, "certificate" in error) == (0, [], True)
    assert "was not sent: The connection to the mail server cannot be secured." in caplog.text


def test_a_server_that_offers_no_starttls_gets_nothing_in_the_clear(invite_through):
    taken, heard, error = invite_through("starttls", None)
    assert (taken, heard, "STARTTLS" in error) == (0, [], True)
