from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from tests.support.machine import free_port


class Mailbox(list):
    """What a real SMTP server has taken. While `refusal` is set, it answers each recipient with that."""

    refusal = None

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refusal or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


def text_of(message):
    return message.get_body().get_content()


@contextmanager
def smtp_server(**options):
    port = free_port()
    mailbox = Mailbox()
    mailbox.port, mailbox.url = port, f"smtp://127.0.0.1:{port}?from=svozy@example.com"
    controller = Controller(mailbox, hostname="127.0.0.1", port=port, **options)
    controller.start()
    try:
        yield mailbox
    finally:
        controller.stop()
