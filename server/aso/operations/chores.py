"""What the background worker does without being asked."""

from aso.dispatch.maps.following import follow_map, forget_unused_extracts
from aso.dispatch.maps.serving import serve_roads
from aso.dispatch.routes.round_routes import prepare_routes, prepare_routes_of_week
from aso.dispatch.routes.searching import compile_planner
from aso.foundation.core.settings import settings
from aso.foundation.jobs.running import forget_old_jobs, run_jobs_of_data_folder
from aso.foundation.jobs.worker import Loop
from aso.foundation.mail.sending import announce_outcomes, forget_old_mail, send_mail
from aso.foundation.socket.actions import forget_old_notifications
from aso.foundation.steps.carrying import carry_all, forget_old_steps, retry_failed_steps
from aso.foundation.web.idempotency import forget_old_answers
from aso.insight.waste_records.months import add_up_past_months
from aso.money.charges.skips.chores import charge_rent, measure_distances
from aso.money.invoices.kept_pdfs import forget_old_pdfs
from aso.operations.daily_backups import back_up_daily
from aso.records.accounts.logins import forget_expired_logins
from aso.work.customer_mail.sending import mail_changes, mail_reminders
from aso.work.imports.undoing import forget_old_imports
from aso.work.pickups.photo_deletion import expire_photos
from aso.work.plans.reconcile import top_up


def forget_expired() -> None:
    forget_expired_logins()
    forget_old_notifications()
    forget_old_answers()
    forget_old_jobs()
    forget_old_mail()


def post() -> None:
    """Writes the mail about changes that is due, sends all that waits, and shows the outcomes."""
    if settings().mail_server is None:
        return
    mail_changes()
    send_mail()
    announce_outcomes()


# Every worker runs these, each in a thread of its own.
LOOPS = (
    Loop(compile_planner, pause_seconds=3600),
    Loop(carry_all, pause_seconds=0.1),
    Loop(retry_failed_steps, pause_seconds=24 * 3600),
    Loop(forget_old_steps, pause_seconds=3600),
    Loop(forget_old_imports, pause_seconds=3600),
    Loop(top_up, pause_seconds=60),
    Loop(charge_rent, pause_seconds=60),
    Loop(measure_distances, pause_seconds=60),
    Loop(prepare_routes, pause_seconds=20),
    Loop(prepare_routes_of_week, pause_seconds=300),
    Loop(forget_expired, pause_seconds=60),
    Loop(expire_photos, pause_seconds=60),
    Loop(mail_reminders, pause_seconds=60),
    Loop(forget_old_pdfs, pause_seconds=60),
    Loop(add_up_past_months, pause_seconds=60),
    Loop(run_jobs_of_data_folder, pause_seconds=2),
    Loop(follow_map, pause_seconds=2),
    Loop(serve_roads, pause_seconds=0.25),
    Loop(forget_unused_extracts, pause_seconds=3600),
    Loop(post, pause_seconds=1),
    # Also by itself, so that mail leaves while `post` waits for the turn to write.
    Loop(send_mail, pause_seconds=1),
)
# These work in the server's data folder, so `aso worker` leaves them out.
LOOPS_OF_DATA_FOLDER = (Loop(back_up_daily, pause_seconds=60),)
