"""While the mail server takes no mail, one attempt now and then stands for all that waits."""

import hmac
from dataclasses import astuple
from datetime import timedelta

from sqlalchemy import delete, update

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.settings import settings
from aso.foundation.mail.faults import Fault, MailError
from aso.foundation.mail.models import Pause

# The wait after each failed attempt. The last one repeats.
_MINUTES_WHILE_DOWN = (0.25, 1, 5)
# Longer, since servers ban whoever keeps failing to log in.
_MINUTES_WHILE_REFUSED = (1, 15, 60)


def current_pause() -> Pause | None:
    return db.session.get(Pause, _server_digest())


def is_paused() -> bool:
    pause = current_pause()
    return pause is not None and clock.now() < pause.retry_at


def pause_sending(fault: Fault) -> None:
    pause = current_pause() or Pause(server=_server_digest(), attempts=0, since=clock.now())
    waits = _MINUTES_WHILE_DOWN if fault.code == MailError.UNREACHABLE else _MINUTES_WHILE_REFUSED
    pause.retry_at = clock.now() + timedelta(minutes=waits[min(pause.attempts, len(waits) - 1)])
    pause.attempts += 1
    pause.error_code = fault.code
    pause.reply = fault.reply
    db.session.add(pause)


def retry_now() -> None:
    # The sender may be ending the pause at this moment.
    db.session.execute(update(Pause).values(retry_at=clock.now()))


def end_pause() -> None:
    db.session.execute(delete(Pause))


def _server_digest() -> str:
    server = settings().mail_server
    described = repr(server and astuple(server))
    return hmac.new(settings().secret_key.encode(), described.encode(), "sha256").hexdigest()
