"""What an import took for granted, so that its report can say so."""

from dataclasses import dataclass

MESSAGES = {
    "sheet": "The sheet “{value}” was read, and the others were not.",
    "headerRow": "Row {value} is the header, and what is above it is a title.",
    "headerAmongRows": "Row {value} is the header, and the rows above it were read too.",
    "twoHeaderRows": "Rows {value} are the header.",
    "unknownHeader": "Row {value} was taken for the header, though none of its words is known.",
    "noHeader": "The file has no header. It was read from row {value}.",
    "byValues": "The column “{column}” was read as {value}, going by its values.",
    "numberedDays": "The columns “{column}” to “{value}” were read as Monday to Sunday.",
    "overRival": "The column “{column}” was used, and not “{value}”.",
    "serialNumber": "The column “{column}” counts the rows, and is no house number.",
    "noCustomer": "The column “{column}” was left out, since the file names no customer.",
    "wholeAddress": "The column “{column}” was split into street, town and postal code.",
    "cubicMetres": "The column “{column}” is in cubic metres.",
    "feeAMonth": "The column “{column}” is a fee for one month, however often it is billed.",
    "crs": "The coordinates were read as {value}, going by their size.",
    "weekly": "Rows that name only weekdays are collected every week.",
    "summer": "Summer is from 1 April to 31 October, and winter is the rest of the year.",
    "year": "Dates without a year start in {value}.",
    "dayFirst": "In dates such as 01/04, the day comes first.",
    "weekOfMonth": "Monday of a month’s first week is its first Monday, and so on.",
    "notAStart": "A date in a frequency says which weeks, and not when the plan starts.",
    "countAYear": "The frequency {value} is a number of pickups a year.",
}


@dataclass(frozen=True)
class Assumption:
    code: str
    column: str | None = None
    value: str = ""

    @property
    def message(self) -> str:
        return MESSAGES[self.code].format(column=self.column, value=self.value)

    def as_json(self) -> dict[str, str | None]:
        return vars(self) | {"message": self.message}
