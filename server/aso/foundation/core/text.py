"""Searching and sorting text the same way on every database."""

import re
import unicodedata
from functools import lru_cache

_CZECH_ALPHABET = "a b c č d e f g h ch i j k l m n o p q r ř s š t u v w x y z ž"
_RANKS = {letter: chr(ord("A") + rank) for rank, letter in enumerate(_CZECH_ALPHABET.split())}
_LETTER = re.compile("ch|.", re.DOTALL)
_SORTED_LENGTH = 120


def fold(text: str) -> str:
    """Text without case, accents or repeated spaces."""
    # A file repeats its names on thousands of rows. A long text would only fill the memory.
    return _fold_name(text) if len(text) <= _SORTED_LENGTH else _fold(text)


def _fold(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return " ".join("".join(char for char in decomposed if not unicodedata.combining(char)).split())


_fold_name = lru_cache(maxsize=8192)(_fold)


def czech_sort_key(text: str) -> bytes:
    """Č, Ch, Ř, Š and Ž are letters of their own; other accents only break ties."""
    lower = unicodedata.normalize("NFC", text[:_SORTED_LENGTH].lower())
    ranks = "".join(
        _RANKS.get(letter) or _rank_of_other(letter) for letter in _LETTER.findall(lower)
    )
    return f"{ranks}\x01{lower}".encode()


def _rank_of_other(char: str) -> str:
    return (
        "".join(_RANKS.get(plain, plain if plain.isalnum() else "!") for plain in fold(char)) or " "
    )
