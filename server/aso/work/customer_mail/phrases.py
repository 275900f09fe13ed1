from aso.foundation.core.phrases import Phrase

ORDERED = Phrase("We have your order")
CHANGED = Phrase("A change to your pickups")
TOMORROW = Phrase("We come tomorrow")
FAILED = Phrase("We could not collect:")
MOVED = Phrase("Moved to another day:")
NEW_DAYS = Phrase("Your pickup days change. The first pickup on the new days:")
RETRIED = Phrase("We will come again:")
COLLECTED = Phrase("Collected after all:")
CANCELLED = Phrase("Cancelled:")
ADDED = Phrase("Newly planned:")
OTHER_TERMS = Phrase("A different quantity or price:")
WAS = Phrase("was {before}")
AND_LATER = Phrase("… and later ones ({count} in all up to {day})")
PICKUP_COUNT = Phrase("{count} pickups")
SEE_ATTACHMENT = Phrase("The full list is attached.")
FILE_NAME = Phrase("pickups")
COLUMNS = (
    Phrase("Pickup place"),
    Phrase("Service"),
    Phrase("Quantity"),
    Phrase("Change"),
    Phrase("Days"),
)
NO_CHARGE = Phrase("free of charge")
COSTS = Phrase("{amount} without VAT")
COSTS_PER_KILOGRAM = Phrase("{amount} a kilogram without VAT, as weighed")
COSTS_PER_TONNE = Phrase("{amount} a tonne without VAT, as weighed")
BY_TONNES = Phrase("by the tonne, as weighed")
PLUS_TONNES = Phrase("plus charges by the tonne, as weighed")
PLUS_SURCHARGE = Phrase("plus a surcharge of {amount}")
UNPRICED = Phrase("no price yet")
COMPLAINT_ANSWERED = Phrase("The answer to your complaint")
COMPLAINT_RESOLVED = Phrase("We have resolved your complaint about this pickup:")
COMPLAINT_OPEN = Phrase("We are looking into your complaint about this pickup:")
OUR_ANSWER = Phrase("Our answer:")
FREE_VISIT = Phrase("We will come to make up for it:")
EXPRESS = Phrase("express")
