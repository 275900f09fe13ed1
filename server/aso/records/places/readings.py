"""Reading typed words as an address in one street or village, with every word accounted for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from aso.records.places.directory import Area
from aso.records.places.house_numbers import Numbers, read_numbers
from aso.records.places.names import ROMAN_NUMBER, Fit, Span
from aso.records.places.typed import Typed
from aso.records.places.words import Gap, Word

# "Praha 4", "Kolín V", or the post office "Kroměříž 1".
_DISTRICT = re.compile(rf"\d\d?|{ROMAN_NUMBER.pattern}")


@dataclass(frozen=True)
class Reading:
    area: Area
    numbers: Numbers | None
    # The street or the village that was named, or neither if only the town was.
    is_named: bool
    is_abbreviated: bool
    # The words say which town or village it is in.
    is_placed: bool
    # They say so beside the name. "Černá 5" alone may be a village, or any town's street.
    has_town: bool
    # "Lomnice" for "Lomnice nad Popelkou".
    is_town_shortened: bool
    # Words beside the name or the number that are neither, and so may change its meaning.
    strays: int
    # Words where a town would stand, which are not this one's name.
    other_town: tuple[Word, ...]
    # Such as ", u brány", or a quarter that the register does not know.
    remarks: int

    @property
    def is_whole(self) -> bool:
        return not self.strays and not self.other_town

    @property
    def rank(self) -> tuple[int, bool, bool, int, bool]:
        """The lowest is the best."""
        has_other_town = bool(self.other_town)
        return self.strays, has_other_town, not self.is_named, self.remarks, self.is_abbreviated


@dataclass
class _Leftovers:
    """The words that are no name."""

    number_words: list[Word] = field(default_factory=list)
    # Where the first of them stands, and where the last ends.
    number_edges: set[int] = field(default_factory=set)
    strays: int = 0
    remarks_in_line: list[Word] = field(default_factory=list)
    quarters: int = 0
    rest_of_city: list[Word] = field(default_factory=list)


def read_as(typed: Typed, area: Area) -> Reading | None:
    """The best way to read it as an address there, if the words name the area at all."""
    if area.street is None:
        return _Reader(typed, area, street=None).read()
    best = None
    for span in typed.spans_of_street(area.street):
        reading = _Reader(typed, area, street=span).read()
        if reading and (best is None or reading.rank < best.rank):
            best = reading
    return best


class _Reader:
    def __init__(self, typed: Typed, area: Area, street: Span | None) -> None:
        self.typed = typed
        self.area = area
        self.street = street
        self.taken = set(street.positions) if street else set()
        self.towns: list[Span] = []
        self.parts: list[Span] = []
        self.is_main_part = area.part == area.town

    def read(self) -> Reading | None:
        self._take_localities()
        localities = self.towns + self.parts
        if not (self.street or localities):
            return None
        left = self._sort_leftovers()
        numbers = read_numbers(tuple(left.number_words)) if left.number_words else None
        strays = left.strays + (len(left.number_words) if numbers is None else 0)

        is_by_number = any({span.start, span.end} & left.number_edges for span in localities)
        if not self.street and left.remarks_in_line and numbers and numbers.plain:
            # The remark may be a street that the register lacks.
            strays += not is_by_number

        fits = {span.fit for span in localities}
        # A village's name is cut short if its town's is not, or the other way round.
        is_abbreviated = self.street.fit != Fit.EXACT if self.street else len(fits) > 1
        return Reading(
            area=self.area,
            numbers=numbers,
            is_named=self._is_named(left, is_by_number),
            is_abbreviated=is_abbreviated,
            is_placed=bool(localities),
            has_town=bool(localities) and (self.typed.has_city or self._names_count() > 1),
            is_town_shortened=fits == {Fit.SHORTENED},
            strays=strays,
            other_town=self._other_town(left),
            remarks=len(left.remarks_in_line) + left.quarters,
        )

    def _is_named(self, left: _Leftovers, is_by_number: bool) -> bool:
        if self.street or self.parts:
            return True
        # Beside a remark, which may be a village misspelt, the town's name means all its parts.
        if left.remarks_in_line or left.quarters:
            return False
        return self.is_main_part and (is_by_number or len(self.towns) > 1)

    def _take_localities(self) -> None:
        """The longer name first: "Město Libavá" may be in "Libavá"."""
        found = [(span, self.towns) for span in self.typed.spans_of_locality(self.area.town)]
        if not self.is_main_part:
            for name in self.area.names_of_part:
                found += [(span, self.parts) for span in self.typed.spans_of_locality(name)]
        found.sort(key=lambda pair: (pair[0].start - pair[0].end, pair[0].fit))
        for span, spans in found:
            if self.taken.isdisjoint(span.positions):
                self.taken.update(span.positions)
                spans.append(span)

    def _other_town(self, left: _Leftovers) -> tuple[Word, ...]:
        """Until the town is said, what looks like a remark may be it: "Chlum 5, Ralsko"."""
        is_said = self.typed.has_city or (self.towns and self._names_count() > 1)
        return tuple(left.rest_of_city if is_said else left.remarks_in_line)

    def _names_count(self) -> int:
        return len(self.towns) + len(self.parts) + bool(self.street)

    def _sort_leftovers(self) -> _Leftovers:
        left = _Leftovers()
        for start, end in self._pieces():
            words = self.typed.words[start:end]
            if self._is_quarter(start, words, has_number=bool(left.number_words)):
                left.quarters += sum(not _DISTRICT.fullmatch(word.text) for word in words)
            elif start >= self.typed.city_start:
                left.rest_of_city += words
            elif read_numbers(words):
                left.number_words += words
                left.number_edges |= {start} if words[0].gap != Gap.COMMA else set()
                left.number_edges |= {end} if not self._is_break(end) else set()
            elif self._is_remark(start, end, has_number=bool(left.number_words)):
                left.remarks_in_line += words
            else:
                self._add_strays(words, left)
        return left

    def _pieces(self) -> Iterator[tuple[int, int]]:
        """The stretches between names, commas and dashes."""
        start = None
        for position in range(len(self.typed.words) + 1):
            if start is not None and (position in self.taken or self._is_break(position)):
                yield start, position
                start = None
            if start is None and position not in self.taken:
                start = position

    def _is_break(self, position: int) -> bool:
        words = self.typed.words
        if position in (0, len(words)):
            return True
        word = words[position]
        is_range = words[position - 1].is_number and word.is_number
        return word.gap == Gap.COMMA or (word.gap == Gap.DASH and not is_range)

    def _is_quarter(self, start: int, words: Sequence[Word], has_number: bool) -> bool:
        """What follows a town's name, as in "Praha 4", "Praha 4 Spořilov" and "Brno-sever"."""
        is_in_city = start >= self.typed.city_start
        ends = [span.end for span in self.towns if span.start >= self.typed.city_start]
        if is_in_city and ends and start >= min(ends) and words[0].gap != Gap.SPACE:
            return True
        follows_town = any(span.end == start for span in self.towns)
        if not follows_town or words[0].gap == Gap.COMMA or any(w.is_number for w in words[1:]):
            return False
        if not words[0].is_number and words[0].gap != Gap.SPACE:
            return True
        # A village's own name is followed by the house's number.
        is_village = self.is_main_part or (self.typed.has_city and not self.parts)
        may_be_house = is_village and not (self.street or has_number or is_in_city)
        return bool(_DISTRICT.fullmatch(words[0].text)) and not may_be_house

    def _is_remark(self, start: int, end: int, has_number: bool) -> bool:
        if not (self._is_break(start) and self._is_break(end)):
            return False
        # "2. patro" may follow a whole address. Anywhere else, a number may be the house's.
        is_after_address = has_number and self.street is not None
        return is_after_address or not any(word.is_number for word in self.typed.words[start:end])

    @staticmethod
    def _add_strays(words: tuple[Word, ...], left: _Leftovers) -> None:
        """A number among them still tells which houses to offer."""
        for size in range(min(len(words) - 1, 3), 0, -1):
            for edge in (words[:size], words[-size:]):
                if not left.number_words and read_numbers(edge):
                    left.number_words += edge
                    left.strays += len(words) - size
                    return
        left.strays += len(words)
