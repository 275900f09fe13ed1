"""What the background worker does without being asked."""

from aso.accounts.logins import forget_expired_logins
from aso.core.database import transaction
from aso.jobs.running import forget_old_jobs
from aso.mail.sending import forget_old_mail, send_mail
from aso.notices.telling import mail_changes, mail_reminders
from aso.notifications.actions import forget_old_notifications
from aso.operations.backups import back_up_daily
from aso.plans.reconcile import top_up
from aso.web.idempotency import forget_old_answers


def forget_expired() -> None:
    with transaction():
        forget_expired_logins()
        forget_old_notifications()
        forget_old_answers()
        forget_old_jobs()
        forget_old_mail()


def post() -> None:
    mail_changes()
    send_mail()


CHORES = (top_up, forget_expired, mail_reminders, back_up_daily)
