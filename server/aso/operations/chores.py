"""What the background worker does without being asked."""

from aso.foundation.core.database import transaction
from aso.foundation.jobs.running import forget_old_jobs
from aso.foundation.mail.sending import forget_old_mail, send_mail
from aso.foundation.socket.actions import forget_old_notifications
from aso.foundation.web.idempotency import forget_old_answers
from aso.operations.backups import back_up_daily
from aso.records.accounts.logins import forget_expired_logins
from aso.work.customer_mail.sending import mail_changes, mail_reminders
from aso.work.plans.reconcile import top_up


def forget_expired() -> None:
    with transaction():
        forget_expired_logins()
        forget_old_notifications()
        forget_old_answers()
        forget_old_jobs()
        forget_old_mail()


def post() -> None:
    """Writes the mail about changes that is due, and sends all mail that waits."""
    mail_changes()
    send_mail()


CHORES = (top_up, forget_expired, mail_reminders, back_up_daily)
