"""Which jobs make a possible hire: one delivery, then any hauls, then at most one removal."""

from collections.abc import Sequence

from aso.foundation.core.problems import Problem, conflict
from aso.work.pickups.models import Pickup, PickupState, SkipAction
from aso.work.pickups.snapshots import Snapshot, snapshots


def jobs_of(hire_id: int) -> list[Snapshot]:
    """In the order in which they happen."""
    return sorted(snapshots(Pickup.skip_hire_id == hire_id), key=_position)


def delivery_among(jobs: Sequence[Snapshot]) -> Snapshot:
    return next(job for job in jobs if job.skip_action == SkipAction.DELIVER)


def is_done(job: Snapshot) -> bool:
    return job.state == PickupState.DONE


def is_open(job: Snapshot | Pickup) -> bool:
    """It is still to be done. A failed job is, until the office leaves it at that."""
    if job.state == PickupState.FAILED:
        return not job.is_closed
    return job.state == PickupState.PLANNED and not job.is_withdrawn


def is_live(job: Snapshot) -> bool:
    return is_done(job) or is_open(job)


def last_brought(jobs: Sequence[Snapshot]) -> Snapshot:
    """The job that brought the skip which is on site, or else the delivery."""
    exchanges = [job for job in jobs if job.skip_action == SkipAction.EXCHANGE and is_done(job)]
    return exchanges[-1] if exchanges else delivery_among(jobs)


def objection(job: Snapshot, jobs: Sequence[Snapshot]) -> Problem | None:
    """Why the job cannot be as it is, beside the hire's other jobs."""
    others = [other for other in jobs if other.id != job.id and is_live(other)]
    if job.skip_action == SkipAction.DELIVER:
        return _objection_to_delivery(job, others)
    if not is_live(job):
        return None

    delivery = delivery_among(jobs)
    if not is_live(delivery) or (is_done(job) and not is_done(delivery)):
        return not_delivered()
    if job.date < delivery.date:
        return _before_delivery()
    removals = [other for other in others if other.skip_action == SkipAction.REMOVE]
    if job.skip_action == SkipAction.REMOVE:
        if removals:
            return conflict("SKIP_HAS_REMOVAL", "This skip's removal is already ordered or done.")
        if any(other.date > job.date for other in others):
            return conflict("SKIP_HAS_LATER_JOB", "This skip has a job after that day.")
    elif any(job.date > removal.date for removal in removals):
        return conflict("SKIP_AFTER_REMOVAL", "A skip's job cannot come after its removal.")
    return None


def not_delivered() -> Problem:
    return conflict("SKIP_NOT_DELIVERED", "This skip has not been delivered.")


def _objection_to_delivery(delivery: Snapshot, later: Sequence[Snapshot]) -> Problem | None:
    if not is_done(delivery) and any(is_done(job) for job in later):
        return conflict(
            "SKIP_HAS_HAULS", "This skip has been hauled since its delivery. Undo that first."
        )
    if is_live(delivery) and any(job.date < delivery.date for job in later):
        return _before_delivery()
    return None


def _before_delivery() -> Problem:
    return conflict("SKIP_BEFORE_DELIVERY", "A skip's job cannot come before its delivery.")


def _position(job: Snapshot) -> tuple[object, ...]:
    # Two exchanges of one day may be done in another order than they were asked for.
    return (
        job.date,
        job.skip_action != SkipAction.DELIVER,
        job.skip_action == SkipAction.REMOVE,
        job.reported_at is None,
        job.reported_at,
        job.id,
    )
