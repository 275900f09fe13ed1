"""Finding the customer or the service that a row speaks of.

Finding changes nothing; `take` does.
"""

import re
from collections import defaultdict
from collections.abc import Hashable
from functools import lru_cache

from aso.foundation.core.text import fold
from aso.work.imports.drafts import Draft, Said, load_drafts
from aso.work.imports.problems import Held

_LEGAL_FORMS = {"spol", "sro"}
_LOOSE_MARKS = re.compile(r"[ .,;]")
_BETWEEN_NUMBERS = re.compile(r"(?<=\d)[ .,;]+(?=\d)")


class Index:
    """The drafts of one table, found by any value that they have or once had in a file."""

    def __init__(self, table_name: str, *columns: str) -> None:
        self.table_name = table_name
        self.drafts = load_drafts(table_name, "is_active", *columns)
        self.stored_by_id = {draft.id: draft for draft in self.drafts}
        # The inner dictionaries are sets that keep their order.
        self._by_key: dict[Hashable, dict[Draft, None]] = defaultdict(dict)
        for draft in self.drafts:
            self._file(draft, draft.stored)
            self._file(draft, draft.said_before)

    def keys(self, said: Said) -> list[Hashable]:
        raise NotImplementedError

    def new_values(self, draft: Draft) -> Said:
        """The columns of the record that the import would make."""
        return draft.said

    def changes_of(self, draft: Draft) -> Said:
        """The columns that the import would change in a stored record."""
        return draft.changes()

    def under(self, key: Hashable) -> list[Draft]:
        """Deactivated records count only where no active one matches."""
        found = list(self._by_key.get(key, ()))
        if len(found) < 2:
            return found
        return [draft for draft in found if draft.is_active] or found

    def take(self, found: Draft | None, said: Said) -> Draft:
        """Adds what a row says to the draft that was found for it, or to a new one."""
        draft = found or Draft()
        if found is None:
            self.drafts.append(draft)
        if said.keys() - draft.said.keys():
            draft.fill_in(said)
            self._file(draft, draft.said)
        return draft

    def _file(self, draft: Draft, said: Said) -> None:
        if said:
            for key in self.keys(said):
                self._by_key[key][draft] = None


class Customers(Index):
    def __init__(self) -> None:
        super().__init__(
            "customers",
            "name",
            "ico",
            "dic",
            "email",
            "phone",
            "street",
            "city",
            "postal_code",
            "merged_into_id",
        )
        # By customer, the names and numbers that only those who were merged into them had.
        self._former_keys: dict[Draft | None, set[Hashable]] = defaultdict(set)
        for draft in self.drafts:
            if (kept := self._kept_of(draft)) is not draft:
                self._former_keys[kept] |= self._keys_of(draft) - self._keys_of(kept)

    def under(self, key: Hashable) -> list[Draft]:
        """A customer who was merged stands for the one who was kept."""
        return list(dict.fromkeys(map(self._kept_of, super().under(key))))

    def take(self, found: Draft | None, said: Said) -> Draft:
        """A file that still has the merged customer must not rename the kept one."""
        return super().take(found, {} if self._speaks_of_merged(found, said) else said)

    def _speaks_of_merged(self, found: Draft | None, said: Said) -> bool:
        return not self._former_keys.get(found, set()).isdisjoint(self.keys(said))

    def _kept_of(self, draft: Draft) -> Draft:
        kept_id = draft.stored.get("merged_into_id")
        return self.stored_by_id[kept_id] if kept_id else draft

    def _keys_of(self, draft: Draft) -> set[Hashable]:
        keys = {*self.keys(draft.stored), *self.keys(draft.said_before)}
        return keys - set(self.keys({}))

    def keys(self, said: Said) -> list[Hashable]:
        return [("ico", said.get("ico")), ("name", _letters_of(said.get("name", "")))]

    def find(self, said: Said) -> Draft | None:
        ico = said.get("ico")
        name = said.get("name", "")
        named = self.under(("name", _letters_of(name))) if name else []
        registered = self.under(("ico", ico)) if ico else []
        for draft in registered or named:
            # A namesake with an IČO that neither of the two had is another customer.
            if self._speaks_of_merged(draft, said) and (registered or not ico):
                return draft
        if registered:
            return _registered_customer(name, registered, named)
        if not name:
            raise Held("customer", "required")
        if ico:
            # A namesake with another IČO is another customer.
            named = [draft for draft in named if not draft.known("ico")]
        return _named_customer(said, named)


def _registered_customer(name: str, registered: list[Draft], named: list[Draft]) -> Draft:
    with_both = [draft for draft in registered if draft in named]
    found = (with_both or registered)[0]
    name_in_earlier_row = found.said.get("name")
    if name and name_in_earlier_row and not _is_variant(name, name_in_earlier_row):
        raise Held("ico", "sharedIco", name_in_earlier_row)
    return found


def _named_customer(said: Said, named: list[Draft]) -> Draft | None:
    """Namesakes are told apart by their billing address."""
    if not named:
        return None
    if len(named) > 1:
        named = [draft for draft in named if agrees(draft, said, "street")]
        if len(named) != 1:
            raise Held("customer", "ambiguousCustomer", said["name"])
    if has_other_street_in_file(named[0], said):
        raise Held("customer", "namesake", said["name"])
    return named[0]


class Services(Index):
    def __init__(self) -> None:
        super().__init__("services", "name", "container_litres", "waste_code", "is_skip")

    def keys(self, said: Said) -> list[Hashable]:
        # A row with a plan's id may leave its service's name blank.
        return [fold(service_name(said))] if "name" in said else []

    def new_values(self, draft: Draft) -> Said:
        return draft.said | {"name": service_name(draft.said)}

    def changes_of(self, draft: Draft) -> Said:
        changes = draft.changes()
        # Its name is how it was found, and may be spelt otherwise in the file.
        changes.pop("name", None)
        return changes

    def find(self, said: Said) -> Draft | None:
        found = self.under(fold(service_name(said)))
        return found[0] if found else None


def service_name(said: Said) -> str:
    """A service is a name with its container size."""
    return _with_size(str(said["name"]), said.get("container_litres"))


@lru_cache(maxsize=1024)
def _with_size(name: str, litres: int | None) -> str:
    if not litres or f"{litres}l" in fold(name).replace(" ", ""):
        return name
    return f"{name} {litres} l"


def agrees(draft: Draft, said: Said, name: str) -> bool:
    """Whether the row gives this field, and with a value that the record is known by."""
    if name not in said:
        return False
    if said[name] in (draft.said.get(name), draft.stored.get(name)):
        return True
    return name_key(said[name]) in {name_key(str(value)) for value in draft.known(name)}


def has_other_street_in_file(draft: Draft, said: Said) -> bool:
    """Whether an earlier row of this file put the record in another street."""
    street = name_key(said.get("street", ""))
    return bool(street) and "street" in draft.said and name_key(draft.said["street"]) != street


@lru_cache(maxsize=8192)
def name_key(text: str) -> str:
    """Without case, accents, dots, commas and spaces, but for those that keep numbers apart."""
    return _LOOSE_MARKS.sub("", _BETWEEN_NUMBERS.sub("_", fold(text))) or text


@lru_cache(maxsize=8192)
def _letters_of(name: str) -> str:
    return re.sub(r"\W", "", fold(name)) or name


def _is_variant(name: str, other: str) -> bool:
    """As "Žitný s.r.o." is of "Pekárna Žitný"."""
    if _letters_of(name) == _letters_of(other):
        return True
    shorter, longer = sorted([_words_of(name), _words_of(other)], key=len)
    return bool(shorter) and shorter <= longer


def _words_of(name: str) -> set[str]:
    return set(re.findall(r"\w{3,}", fold(name))) - _LEGAL_FORMS
