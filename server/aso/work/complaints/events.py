from dataclasses import dataclass

from aso.foundation.core.events import Event
from aso.work.complaints.models import Complaint


@dataclass(frozen=True)
class ComplaintAnswered(Event):
    """The office has answered or resolved it, or sent a free visit."""

    complaint: Complaint
