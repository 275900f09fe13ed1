from dataclasses import dataclass

from aso.foundation.core.actor import Actor
from aso.foundation.core.events import Event
from aso.work.skips.models import SkipHire


@dataclass(frozen=True)
class SkipHireChanged(Event):
    """A hire was ordered or edited, got a job, or one of its jobs has another date or state.

    The hire already follows its jobs.
    """

    actor: Actor
    hire: SkipHire
    # The pickup of the job that was just ordered, which may be the delivery.
    new_job_id: int | None = None
