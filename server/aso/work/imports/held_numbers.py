"""Numbering the held rows whose customer, place or service is in doubt.

Nobody knows which bins such a row will be among once it is fixed. So it gets a number that no bin
has, unless it is plainly the row of a plan that the file otherwise leaves out.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from itertools import count
from typing import NamedTuple

from aso.work.imports.drafts import Draft, Said
from aso.work.imports.matching import name_key
from aso.work.imports.place_matching import place_name
from aso.work.imports.plan_matching import timing_of
from aso.work.imports.rows import Row


class Names(NamedTuple):
    """Blank where unknown."""

    customer: str
    place: str
    service: str

    @classmethod
    def of(cls, customer: Said, place: Said, service: Said) -> "Names":
        return cls(
            customer=name_key(customer.get("name", "")),
            place=name_key(place_name(place)),
            service=name_key(service.get("name", "")),
        )

    def with_one_unknown(self) -> set["Names"]:
        return {self, *(self._replace(**{name: ""}) for name in self._fields)}


def number_doubtful_rows(
    rows: Sequence[Row],
    highest: int,
    left_out: Collection[Draft],
    taken: Collection[Draft],
    names_of: Callable[[Draft], Names],
) -> None:
    """`highest` is the highest number in use, and `taken` the plans of the file's other rows."""
    neighbours = {
        (names, plan.said_before.get("occurrence"))
        for plan in taken
        for names in names_of(plan).with_one_unknown()
    }
    candidates = defaultdict(list)
    for plan in left_out:
        number = plan.said_before.get("occurrence")
        for names in names_of(plan).with_one_unknown():
            if number and (names, number) not in neighbours:
                candidates[names, timing_of(plan.said_before)].append(plan)

    unused = count(highest + 1)
    given: set[Draft] = set()
    for row in rows:
        alike = candidates[Names.of(row.customer, row.place, row.service), timing_of(row.plan)]
        while alike and alike[0] in given:
            alike.pop(0)
        given.update(alike[:1])
        row.occurrence = alike[0].said_before["occurrence"] if alike else next(unused)
