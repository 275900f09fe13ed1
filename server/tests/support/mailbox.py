from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from tests.support.machine import free_port


class Mailbox(list):
    """What a real SMTP server has taken. While `refusal` is set, it answers each recipient with
    that.

    It may be a function of the address.
    """

    refusal = None
    refusal_after_data = None
    # The server hangs up on the next mail of a connection that has carried this many.
    most_on_a_connection = None
    connections = 0

    async def handle_EHLO(self, server, session, envelope, hostname, responses):
        self.connections += 1
        session.host_name, session.taken = hostname, 0
        return responses

    async def handle_MAIL(self, server, session, envelope, address, options):
        if session.taken == self.most_on_a_connection:
            return "421 Too many messages in this connection"
        envelope.mail_from = self.sender = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        refusal = self.refusal(address) if callable(self.refusal) else self.refusal
        return refusal or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.refusal_after_data:
            return self.refusal_after_data
        session.taken += 1
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


def text_of(message):
    return message.get_body().get_content()


@contextmanager
def smtp_server(port=None, **options):
    port = port or free_port()
    mailbox = Mailbox()
    mailbox.port, mailbox.url = port, f"smtp://127.0.0.1:{port}?from=svozy@example.com"
    controller = Controller(mailbox, hostname="127.0.0.1", port=port, **options)
    controller.start()
    try:
        yield mailbox
    finally:
        controller.stop()
