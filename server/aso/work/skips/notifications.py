from aso.foundation.socket.actions import notify_dispatchers
from aso.foundation.socket.models import SKIP_REQUESTED
from aso.work.skips.events import SkipHireChanged


def announce_customers_request(event: SkipHireChanged) -> None:
    if not event.actor.is_customer or event.new_job_id is None:
        return
    job = next(job for job in event.hire.jobs if job.id == event.new_job_id)
    request = {
        "skipHireId": event.hire.id,
        "pickupId": job.id,
        "skipAction": job.skip_action,
        "place": event.hire.pickup_place.name,
        "date": job.date.isoformat(),
    }
    notify_dispatchers(SKIP_REQUESTED, request)
