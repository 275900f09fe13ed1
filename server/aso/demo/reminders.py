"""The made-up hauler last sent reminders a while ago, so that the next ones are due."""

from aso.foundation.core import clock
from aso.foundation.core.days import DAY
from aso.money.reminders.models import ReminderStatus
from aso.money.reminders.proposing import preview_of
from aso.money.reminders.sending import record_reminder


def seed_reminders() -> None:
    with clock.as_on(clock.today() - 16 * DAY):
        # Every other one, which leaves some for a first reminder.
        for proposal in preview_of().proposals[::2]:
            reminder = record_reminder(proposal)
            reminder.status, reminder.sent_on = ReminderStatus.SENT, reminder.date
