from aso.foundation.core.phrases import Phrase
from aso.work.pickups.models import FailureReason

CANCELLED = Phrase("Cancelled")
NOT_COLLECTED = Phrase("Not collected")
PICKUPS = Phrase("Pickups")
REASONS = {
    FailureReason.BLOCKED: Phrase("access blocked"),
    FailureReason.NOT_OUT: Phrase("bin not put out"),
    FailureReason.LOCKED: Phrase("locked"),
    FailureReason.CONTAMINATED: Phrase("wrong waste inside"),
    FailureReason.OVERWEIGHT: Phrase("too heavy"),
    FailureReason.DAMAGED: Phrase("bin damaged"),
    FailureReason.TRUCK_FULL: Phrase("truck full"),
    FailureReason.OTHER: Phrase("another reason"),
}
