from dataclasses import dataclass

from aso.foundation.core.events import Event
from aso.foundation.mail.models import Mail


@dataclass(frozen=True)
class MailSettled(Event):
    """A try at sending has ended, well or not."""

    mail: Mail
