from dataclasses import dataclass

from aso.complaints.models import Complaint
from aso.core.events import Event


@dataclass(frozen=True)
class ComplaintAnswered(Event):
    """The office has written an answer, or sent a free visit."""

    complaint: Complaint
