from aso.foundation.core.phrases import Phrase

CANCELLED = Phrase("Cancelled")
NOT_COLLECTED = Phrase("Not collected")
REASONS = {
    "blocked": Phrase("access blocked"),
    "notOut": Phrase("bin not put out"),
    "locked": Phrase("locked"),
    "contaminated": Phrase("wrong waste inside"),
    "overweight": Phrase("too heavy"),
    "damaged": Phrase("bin damaged"),
    "truckFull": Phrase("truck full"),
    "other": Phrase("another reason"),
}
