"""Which language a file's schedules are in, as far as its rows and headers show."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

from aso.foundation.core.text import fold
from aso.work.imports.schedules.pieces import Day, pieces_of
from aso.work.imports.schedules.tokens import Habits, words_of
from aso.work.imports.schedules.vocabulary import LANGUAGES, vocabulary_of
from aso.work.imports.schedules.wording import Cell, Wording

# The languages that have some word or letter of the file.
Clue = frozenset[str]


@dataclass(frozen=True)
class Style:
    # The stronger kind first: words, then the letters of names.
    clues: tuple[frozenset[Clue], ...] = ()
    habits: Habits = field(default_factory=Habits)

    def likeliest(self, languages: Sequence[str]) -> list[str]:
        """One drops out only for another that explains all that it does, and more."""
        left = list(languages)
        for clues in self.clues:
            explained = {each: {clue for clue in clues if each in clue} for each in left}
            left = [
                each for each in left if not any(explained[each] < it for it in explained.values())
            ]
        return left

    def narrowed_to(self, wording: Wording) -> "Style":
        """For reading some of its cells as they are read among the others."""
        return replace(self, clues=(frozenset([frozenset(languages_of(wording))]), *self.clues))


def languages_of(wording: Wording) -> list[str]:
    """Those that have all its words."""
    own = [cell for cell in wording.cells if not cell.is_foreign]
    return [
        language
        for language in LANGUAGES
        if all(words_of(cell.text, cell.field, language) is not None for cell in own)
    ]


def style_of(cells: Collection[Cell], header: Sequence[str], other_text: str) -> Style:
    words = {frozenset(languages_of(Wording((cell,)))) for cell in cells}
    words.update(map(_languages_of_header, re.findall(r"[^\W\d_]{3,}", " ".join(header)[:5000])))
    letters = {
        frozenset(each for each in LANGUAGES if letter in vocabulary_of(each).letters)
        for letter in set(other_text.casefold())
    }
    style = Style(clues=(frozenset(words), frozenset(letters)))
    habits = Habits(
        drops_accents="cs" not in style.likeliest(["cs", "sk"]) and _drops_accents(cells, header),
        is_day_first=_is_day_first(cells),
    )
    return replace(style, habits=habits)


def _languages_of_header(word: str) -> Clue:
    found = set()
    for language in LANGUAGES:
        vocabulary = vocabulary_of(language)
        is_of_schedules = language != "en" and fold(word) in vocabulary.entries
        if is_of_schedules or fold(word) in vocabulary.header_words:
            found.add(language)
    return frozenset(found)


def _drops_accents(cells: Collection[Cell], header: Sequence[str]) -> bool:
    if not all(cell.text.isascii() for cell in cells if not cell.is_foreign):
        return False
    return all(name.isascii() for name in header) or any(
        word.lacks_accents for cell in cells for word in words_of(cell.text, cell.field, "sk") or ()
    )


def _is_day_first(cells: Iterable[Cell]) -> bool | None:
    orders = set()
    for cell in cells:
        for piece in pieces_of(cell.text, cell.field == "season") or ():
            day = piece.token.value if piece.token and piece.token.kind == "SLASHED" else None
            if isinstance(day, Day) and max(day.day, day.month) > 12:
                orders.add(day.day > 12)
    return orders.pop() if len(orders) == 1 else None
