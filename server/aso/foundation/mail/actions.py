"""Mail is queued in the transaction that causes it, so none is sent for a change that failed."""

import re
from collections.abc import Sequence
from datetime import datetime
from email import policy
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid
from typing import NamedTuple

from aso.foundation.company.models import the_company
from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.scope import unscoped
from aso.foundation.core.settings import settings
from aso.foundation.mail.models import Mail


class Attachment(NamedTuple):
    name: str
    subtype: str
    content: bytes


@unscoped()
def queue_mail(
    recipient: str,
    subject: str,
    paragraphs: Sequence[str],
    files: Sequence[Attachment] = (),
    about: str | None = None,
    expires_at: datetime | None = None,
) -> None:
    """Without a mail server it does nothing."""
    if (server := settings().mail_server) is None:
        return
    hauler, subject = _one_line(the_company().name or "ASO"), _one_line(subject)
    message = EmailMessage(policy.SMTP.clone(cte_type="7bit"))
    # Python loses the quotes when it folds a name with accents, and these signs would then split
    # the address.
    message["From"] = Address(
        _one_line(re.sub(r'[][",;:<>@()\\]', " ", hauler)), addr_spec=server.sender
    )
    message["To"], message["Subject"] = recipient, subject
    message["Date"], message["Auto-Submitted"] = format_datetime(clock.now()), "auto-generated"
    message["Message-ID"] = make_msgid(domain=server.sender.partition("@")[2])
    message.set_content("\n\n".join([*paragraphs, hauler]))
    for file in files:
        message.add_attachment(
            file.content, maintype="application", subtype=file.subtype, filename=file.name
        )
    db.session.add(
        Mail(
            recipient=recipient,
            subject=subject,
            message=message.as_bytes(),
            about=about,
            expires_at=expires_at,
        )
    )


def _one_line(text: str) -> str:
    return " ".join(text.split())
