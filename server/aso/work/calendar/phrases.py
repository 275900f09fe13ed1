from aso.foundation.core.phrases import Language, Phrase
from aso.work.pickups.models import FailureReason, SkipAction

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
_SKIP_JOBS = {
    SkipAction.DELIVER: Phrase("Delivery: {service}"),
    SkipAction.EXCHANGE: Phrase("Exchange: {service}"),
    SkipAction.EMPTY: Phrase("Emptying and return: {service}"),
    SkipAction.REMOVE: Phrase("Removal: {service}"),
}


def job_in_words(language: Language, service: str, action: SkipAction) -> str:
    return language.say(_SKIP_JOBS[action], service=service)
