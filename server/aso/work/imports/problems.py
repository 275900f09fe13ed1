"""Why a file cannot be read, or a row is held."""

from aso.foundation.core.problems import Problem

MESSAGES = {
    "required": "This cell must be filled in.",
    "tooLong": "This cell is too long.",
    "invalid": "{value} is not valid here.",
    "number": "{value} is not a number.",
    "ambiguousNumber": (
        "{value} may be thousands or a decimal. "
        "Write it without the separator, or with two decimals."
    ),
    "range": "{value} is out of range.",
    "date": "{value} is not a date. Write it like 4. 1. 2027 or 2027-01-04.",
    "ambiguousDate": (
        "{value} may be day/month or month/day. Write it like 4. 1. 2027 or 2027-01-04."
    ),
    "email": "{value} is not one e-mail address.",
    "wasteCode": "{value} is not a waste code of six or eight digits.",
    "yesNo": "{value} is neither yes nor no.",
    "weekday": "{value} is not a list of weekdays.",
    "season": "{value} is not a season. Write it like 1. 4. - 30. 11.",
    "noFrequency": "The row does not say how often to collect.",
    "unknownFrequency": (
        "{value} is not a known frequency. Examples: 2x týdně, 1x14 sudý, 1x30 první, na výzvu."
    ),
    "noWeekdays": "{value} needs a weekday.",
    "weekdaysContradict": "{value} contradicts the weekdays of this row.",
    "anchorContradicts": "{value} contradicts the date of the first pickup.",
    "needsParity": "{value} does not say which weeks. Add sudý or lichý, or the date of a pickup.",
    "needsAnchor": "{value} does not say which weeks. Add the date of a pickup.",
    "needsOrdinal": (
        "{value} does not say which week of the month. Add první, druhý, třetí, čtvrtý or poslední."
    ),
    "needsSeasons": "{value} does not say how often in each season, or in which weeks.",
    "ambiguousSchedule": "{value} can be read in more than one way.",
    "mixedLanguages": "{value} mixes the words of several languages.",
    "scheduleContradicts": "The parts of {value} contradict each other.",
    "maybeNotWeekly": "The row has only weekdays, and {value} may say how often.",
    "tooManySchedules": "The file has too many different schedules. Load this row in another.",
    "startsLater": "{value} starts later. Put its date into a column for “Valid from”.",
    "badAnswer": "The rule chosen for {value} is not complete or not valid.",
    "listHeld": "Row {value} of the same list of dates is held.",
    "halfCoordinates": "The row has only one of its two coordinates.",
    "needsCrs": "The coordinate system is not known. Set crs, such as EPSG:3857 or EPSG:5514.",
    "unknownCrs": "{value} is not a known coordinate system.",
    "coordinates": "{value} is not a position in this coordinate system.",
    "swapped": "Latitude and longitude look swapped: {value}.",
    "farAway": "{value} lies far from the other places.",
    "extraCells": "The row has more cells than the header. A separator may be missing its quotes.",
    "totalRow": "This looks like a row of totals.",
    "unknownDriver": "{value} is not the name or e-mail of exactly one active driver.",
    "billing": "{value} is not a known way of billing. Examples: ročně předem, čtvrtletně zpětně.",
    "severalFees": "The fee {value} differs from this row’s fee for a shorter period.",
    "priceByTicket": (
        "This service is billed by ticket, so {value} would be the price of a kilogram. "
        "Divide it by 1,000, or put it into a column “Price per tonne”."
    ),
    "otherPopulation": "An earlier row gives this customer another population than {value}.",
    "roundsAndDays": "{value} must have one value, or one for each of the plan’s weekdays.",
    "ambiguousCustomer": "Several customers are called {value}. Add the IČO.",
    "namesake": (
        "Another row has {value} at another billing address. Add the IČO, or tell the names apart."
    ),
    "sharedIco": "Another row gives this IČO to {value}.",
    "deactivated": "{value} is deactivated, so a new plan would make no pickups. Restore it first.",
    "isSkip": "{value} is a skip, which is hired and has no plan.",
    "ambiguousPlace": "Several places match {value}. Add coordinates or an id.",
    "otherPlace": "This id belongs to {value}, which has another name and another location.",
    "otherCustomer": "This id belongs to a plan of another customer.",
    "resembles": (
        "A bin like this at {value} is already planned. "
        "Correct it in ASO, or load this held row as another."
    ),
    "changedMeanwhile": "Someone changed this plan while the file was loading. Load it again.",
    "repeatedId": "Row {value} has the same plan id.",
}


class Held(Exception):
    """A row that is left out whole."""

    def __init__(self, field: str | None, code: str, value: object = "") -> None:
        self.field = field
        self.code = code
        self.value = str(value)[:100]
        # A row's number needs no quotation marks.
        shown = self.value if code in ("repeatedId", "listHeld") else f"“{self.value}”"
        super().__init__(MESSAGES[code].format(value=shown))


def unreadable(code: str, message: str) -> Problem:
    return Problem(413 if code == "FILE_TOO_LARGE" else 422, code, message)
