from datetime import date
from decimal import Decimal

import pytest

from aso.work.imports.cells import date_of, litres_of, number_of
from aso.work.imports.coordinates import position_of
from aso.work.imports.problems import Held

FRIDAY = date(2027, 1, 8)


def code_of(read, *args):
    with pytest.raises(Held) as raised:
        read(*args)
    return raised.value.code


@pytest.mark.parametrize(
    "typed", ["1 250,50 Kč", "1\xa0250,5", "1.250,50", "1,250.50", "CZK 1250.50", 1250.5]
)
def test_numbers(typed):
    assert number_of("price", typed) == Decimal("1250.5")


def test_unclear_numbers_are_held():
    codes = [
        code_of(number_of, "price", typed) for typed in ("1.250", "1,250", "asi 5", "12 €", "1,2,3")
    ]
    assert codes == ["ambiguousNumber", "ambiguousNumber", "number", "number", "number"]
    assert (number_of("price", "350,-"), number_of("price", 1.255)) == (350, Decimal("1.255"))
    assert {litres_of(typed) for typed in ("1100", "1 100 l", "1.100", "1,1 m³", 1100.0)} == {1100}


def test_dates():
    assert {
        date_of("anchor", t)
        for t in ("8. 1. 2027", "08.01.27", "2027-01-08", "2027/01/08 00:00:00+00", 46395.0)
    } == {FRIDAY}
    assert [code_of(date_of, "anchor", typed) for typed in ("8/1/2027", "30.2.2027")] == [
        "ambiguousDate",
        "date",
    ]


@pytest.mark.parametrize(
    "cells",
    [
        {"lat": "49,53818", "lon": 18.19339},
        {"lat": "49°32'17.45\"N", "lon": "18°11'36.2\"E"},
        {"gps": "49.53818N, 18.19339E"},
        {"gps": "49.53818,18.19339"},
        {"x": -479862.17, "y": -1133960.17, "crs": "EPSG:5514"},
        {"x": "1133960,17", "y": "479 862,17"},
        {"x": 2025278.9, "y": 6366678.6, "crs": 3857},
    ],
)
def test_coordinates(cells):
    assert position_of(cells) == pytest.approx((49.53818, 18.19339), abs=1e-4)
