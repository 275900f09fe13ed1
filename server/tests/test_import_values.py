from datetime import date
from decimal import Decimal

import pytest

from aso.work.imports.cells import date_of, litres_of, number_of
from aso.work.imports.coordinates import position_of
from aso.work.imports.frequency import rules_of
from aso.work.imports.problems import Held
from aso.work.imports.weekdays import season_of, weekdays_of

FRIDAY = date(2027, 1, 8)


def code_of(read, *args):
    with pytest.raises(Held) as raised:
        read(*args)
    return raised.value.code


@pytest.mark.parametrize(
    ("typed", "weekdays", "rule"),
    [
        *(
            (typed, [5], {"every": "week"})
            for typed in ("1x7", "1 x 7 dní", "1× TÝDNĚ", "týdně", "každý týden", "weekly")
        ),
        *(
            (typed, [5], {"every": "week"})
            for typed in ("wöchentlich", "1 fois par semaine", "semanal", "once a week")
        ),
        *(
            (typed, [1, 4], {"every": "week"})
            for typed in ("2x týdně", "2x7", "2krát za týden", "twice weekly")
        ),
        *(
            (typed, [5], {"every": "evenWeek"})
            for typed in ("1x14 sudý", "sudé týdny", "1x za 14 dní (sudý týden)")
        ),
        *(
            (typed, [5], {"every": "evenWeek"})
            for typed in ("even weeks", "gerade Wochen", "semaines paires")
        ),
        *(
            (typed, [5], {"every": "oddWeek"})
            for typed in ("1x14 lichý", "1x14 - lichý", "ungerade Woche", "semanas ímpares")
        ),
        *(
            (typed, [5], {"every": "month", "ordinal": 1})
            for typed in ("1x30 první", "1x měsíčně, první", "1x30 1.")
        ),
        ("1x30 čtvrtý", [4], {"every": "month", "ordinal": 4}),
        ("poslední v měsíci", [5], {"every": "month", "ordinal": -1}),
    ],
)
def test_frequencies(typed, weekdays, rule):
    assert rules_of(typed, weekdays, None) == [rule | {"weekdays": weekdays}]


def test_a_frequency_may_carry_its_weekday_or_take_it_from_the_anchor():
    assert rules_of("1x14 sudý, čtvrtek", [], None) == [{"every": "evenWeek", "weekdays": [4]}]
    assert rules_of("první a třetí pátek v měsíci", [], None) == [
        {"every": "month", "ordinal": ordinal, "weekdays": [5]} for ordinal in (1, 3)
    ]
    for typed, interval in (("1x14", 2), ("každé 3 týdny", 3), ("1x28", 4), ("alle 14 Tage", 2)):
        assert rules_of(typed, [], FRIDAY) == [
            {"every": "nWeeks", "interval": interval, "anchor": "2027-01-08", "weekdays": [5]}
        ]


@pytest.mark.parametrize(
    "typed", ["na výzvu", "Na zavolání", "on call", "auf Abruf", "sur appel", "a pedido"]
)
def test_on_call(typed):
    assert rules_of(typed, [], None) == []


@pytest.mark.parametrize(
    ("typed", "weekdays", "anchor", "code"),
    [
        ("1x14, pátek", [], None, "needsParity"),
        *(
            (typed, [1], None, "needsParity")
            for typed in ("každé druhé pondělí", "každý 2. týden", "jede zweite Woche")
        ),
        ("2", [], None, "unknownFrequency"),
        ("1x21", [5], None, "needsAnchor"),
        ("1x měsíčně", [5], None, "needsOrdinal"),
        ("1x týdně", [], None, "noWeekdays"),
        ("2x týdně", [1], None, "weekdaysContradict"),
        ("1x7 pátek", [1], None, "weekdaysContradict"),
        ("na výzvu", [1], None, "weekdaysContradict"),
        ("1x14 sudý", [5], FRIDAY, "anchorContradicts"),
        ("1x14", [1], FRIDAY, "anchorContradicts"),
        *(
            (typed, [1], None, "unknownFrequency")
            for typed in ("občas", "1x10", "1x7 v létě", "sudý lichý", "1x0 dní")
        ),
    ],
)
def test_an_unclear_frequency_is_held(typed, weekdays, anchor, code):
    assert code_of(rules_of, typed, weekdays, anchor) == code


@pytest.mark.parametrize(
    ("typed", "days"),
    [
        *(
            (typed, [1, 4])
            for typed in (
                "Po, Čt",
                "pondělí a čtvrtek",
                "Mon/Thu",
                "Mo+Do",
                "lundi et jeudi",
                "1,4",
            )
        ),
        ("segunda-feira e quinta-feira", [1, 4]),
        ("Po–Pá", [1, 2, 3, 4, 5]),
        ("So", [6]),
        ("Sa, So", [6, 7]),
        (["A", "n", "", "x", None, "NE", 0], [1, 4]),
    ],
)
def test_weekdays(typed, days):
    assert weekdays_of(typed) == days


@pytest.mark.parametrize(
    "typed",
    [
        "1.4.-30.11.",
        "1. 4. – 30. 11.",
        "duben-listopad",
        "IV-XI",
        "04-01..11-30",
        "od dubna do listopadu",
    ],
)
def test_seasons(typed):
    assert season_of(typed) == {"from": "04-01", "to": "11-30"}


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


@pytest.mark.parametrize("typed", ["01-04 - 01-11", "4/1-11/1"])
def test_a_season_in_an_unclear_order_is_held(typed):
    assert code_of(season_of, typed) == "season"
