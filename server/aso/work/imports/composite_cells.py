"""Cells that hold several fields, or only part of one: addresses, names and volumes."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from aso.foundation.core.text import fold
from aso.work.imports.cells import text_of
from aso.work.imports.suggestion import Column
from aso.work.imports.value_kinds import Kind, kind_of
from aso.work.imports.whole_addresses import WholeAddress, split_address

_PLACE_ADDRESS = ("street", "city", "postalCode")
_BILLING_ADDRESS = ("billingStreet", "billingCity", "billingPostalCode")
# Some exports take these for numbers, and write 48 as 48.0.
_CODES = ("houseNumber", "orientationNumber", "postalCode", "billingPostalCode", "ico", "wasteCode")
_SEVERAL_BINS = re.compile(r"(?i)(\d{1,3}) ?(?:x|×|ks) ?(\d{2}.*|\d[.,].*)")
_POINT_ZERO = re.compile(r"(?<=\d)[.,]00?$")


class CompositeCells:
    def __init__(self, columns: Mapping[str, Column], assume: Callable[[str, str], None]) -> None:
        """`columns` are by field. `assume` takes a code and a column's name."""
        self._columns = columns
        self._assume = assume
        self._code_fields = [field for field in _CODES if field in columns]
        place = columns.get("place")
        self._are_places_addresses = (
            place is not None and place.kind == Kind.WHOLE_ADDRESS and "street" not in columns
        )
        volume = columns.get("containerLitres")
        self._is_in_cubic_metres = volume is not None and bool(
            re.search(r"m3\b", fold(volume.name))
        )

    def resolve(self, cells: dict[str, Any]) -> None:
        """Changes a row's cells in place."""
        for field in self._code_fields:
            if field in cells:
                cells[field] = _POINT_ZERO.sub("", text_of(cells[field]))
        if "surname" in cells or "firstName" in cells:
            parts = (cells.pop("firstName", None), cells.pop("surname", None))
            # Beside a company, the person is only its contact.
            cells.setdefault("customer", " ".join(map(text_of, parts)).strip())
        if provisional := cells.pop("provisionalNumber", None):
            # Cottages are numbered apart from houses.
            cells.setdefault("houseNumber", f"č. ev. {text_of(provisional)}")
        village = cells.pop("cityPart", None)
        if village and "houseNumber" in cells:
            # Without streets, each part of a municipality numbers its houses from 1.
            cells.setdefault("street", village)
        if "orientationNumber" in cells:
            numbers = (cells.get("houseNumber"), cells.pop("orientationNumber"))
            cells["houseNumber"] = _joined_numbers(cells, *map(text_of, numbers))
        self._split(cells, "street", _PLACE_ADDRESS)
        self._split(cells, "billingStreet", _BILLING_ADDRESS)
        if self._are_places_addresses:
            self._split(cells, "place", _PLACE_ADDRESS)
        if "containerLitres" in cells:
            _split_count_from_volume(cells)
        if (
            self._is_in_cubic_metres
            and kind_of(text_of(cells.get("containerLitres"))) == Kind.NUMBER
        ):
            cells["containerLitres"] = f"{text_of(cells['containerLitres'])} m3"
            self._assume("cubicMetres", self._columns["containerLitres"].name)

    def _split(self, cells: dict[str, Any], source: str, fields: tuple[str, str, str]) -> None:
        if source not in cells or source not in self._columns:
            return
        street, city, postal_code = fields
        address = split_address(text_of(cells[source]))
        if address is None or not _is_believable(address, text_of(cells.get(city))):
            return
        cells[street] = address.street
        if address.name and source == "street" and "place" not in cells:
            cells["place"] = address.name
        elif address.name and source != "place":
            cells[street] = f"{address.name}, {address.street}"
        for field, part in ((city, address.city), (postal_code, address.postal_code)):
            # A column of its own knows better, and a value for all rows does not.
            if part and not (field in cells and field in self._columns):
                cells[field] = part
        self._assume("wholeAddress", self._columns[source].name)


def _split_count_from_volume(cells: dict[str, Any]) -> None:
    """Such as "2x240 l". Beside another count it stays, and so holds its row."""
    bins = _SEVERAL_BINS.fullmatch(text_of(cells["containerLitres"]))
    if bins and text_of(cells.get("quantity")) in ("", bins[1]):
        cells["quantity"], cells["containerLitres"] = bins.groups()


def _is_believable(address: WholeAddress, city: str) -> bool:
    """In a row that has its town, the end of "Lipová 1, Dvůr" is no other town."""
    return bool(address.postal_code) or not city or fold(address.city).startswith(fold(city))


def _joined_numbers(cells: dict[str, Any], house: str, orientation: str) -> str:
    if not house and re.search(r"\d$", street := text_of(cells.get("street"))):
        # The street's cell has the first of the two.
        cells["street"], _, house = street.rpartition(" ")
    return f"{house}/{orientation}" if house else orientation
