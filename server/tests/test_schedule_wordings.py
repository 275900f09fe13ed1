from datetime import date

import pytest

from aso.work.imports.schedules.columns import is_frequency, looks_like_schedule
from aso.work.imports.schedules.parsing import phrases_of
from tests.support.schedules import outcome

FRIDAY = date(2027, 1, 8)
SUMMER, WINTER = "@04-01..10-31", "@11-01..03-31"

# What comes of them, and then wordings. A bar parts the frequency from the weekdays.
WORDINGS = {
    "W5": """1x7|Pá; 1 x 7 dní|pátek; 1× TÝDNĚ|PA; týdenní svoz|v pátek; každý týden|5; 7|pá.
        52x ročně|Pá; 52x|Pá; 1/7|Pá; jedenkrát za týden|pátky; každý pátek; 1x/týden|Pá; weekly|Fri
        wöchentlich|freitags; 1 fois par semaine|ve; semanal|6ª feira; once a week on Friday
        raz týždenne|piatok; sudý i lichý týden|Pá; S+L|Pá; 1-krát týdně|Pá; à sexta-feira""",
    "W14": """2x týdně|Po, Čt; 2x7|Po+Čt; 2krát za týden|pondělí a čtvrtek; twice weekly|Mon/Thu
        |Mo+Do; |lundi et jeudi; |1,4; |segunda-feira e quinta-feira; 104x ročně|Po Čt; |Po, Št
        dvakrát do týdne v pondělky a ve čtvrtky; 2 týdně|Po/Čt; |à segunda e à quinta""",
    "W135": "|Po - St - Pá; |Po-St-Pá; |lundi - mercredi - vendredi; PO, ST, PÁ; |seg qua sex",
    "W12345": """|Po-Pá; |Po – Pá; |Po až Pá; od pondělí do pátku; pracovní dny; 5x týdně|1-5
        každý všední den; denně|Po-Pá; |segunda a sexta; |2ª a 6ª; |lundi à vendredi; Mo bis Fr
        du lundi au vendredi; denně kromě soboty a neděle; v pracovných dňoch; denně mimo víkend""",
    "W1234567": "denně; každý den; 7x týdně|Po-Ne; täglich; tous les jours",
    "W246": "3xtýdně|ÚtČtSo",
    "W3": "týdně|ve středu; |St; v stredu; 1x7|ST",
    "W67": "o víkendu; |Sa, So; |So+Ne",
    "E3": """sudý týden ve středu; 1x14 sudý|St; 1x14 - sudý týden|St; 1x14 S|St; 1x14|sudá st
        čtrnáctidenní svoz - sudý týden|St; jednou za dva týdny, v sudý týden|St; 1x14 ST|středa
        1x za 14 dní (sudý týden)|St; 26x ročně, sudé|St; každou sudou středu; 14-ti denní S|St
        ob týden|St sudý; každou druhou středu v sudém týdnu; párny týždeň|streda; 14denní|St (S)
        gerade KW|Mi; semaines paires|mercredi; toutes les semaines paires le mercredi; S|St
        1x14 (26x ročně) sudý|St; po 14 dnech, sudý|St; 1x za 2 týždne|párna streda""",
    "O2": "liché úterky; 1x14 L|Út; LT|út; 1x14|Út LT; nepárne utorky; semanas ímpares|terça",
    "O14": """2x14|Po, Čt lichý; Po a Čt v lichém týdnu; lichý týden|Po, Čt; liché pondělí a čtvrtek
        Po, Čt - lichý; 2x14 lichý Po, Čt""",
    "W1 O4": "3x14|pondělí, lichý čtvrtek; 3x14|Po, Čt lichý; každé pondělí a lichý čtvrtek",
    "E1 O4": "sudé Po, liché Čt; Po sudý Čt lichý; 1x týdně|Po S a Čt L; sudé Po, Čt liché",
    "M1:5": """1x30 první|Pá; 1x měsíčně, první|Pá; 1x30 1.|Pá; každý první pátek v měsíci; 1. pátek
        12x ročně|první pátek; první týden v měsíci|Pá; le 1er vendredi du mois; am 1. Freitag""",
    "M2:4": "každý druhý čtvrtek v měsíci; segunda quinta-feira do mês; 2nd Thursday of the month",
    "M4:4": "1x30 čtvrtý|Čt; čtvrtý čtvrtek",
    "M-1:5": "poslední v měsíci|Pá; posledný piatok v mesiaci",
    "M1:5 M3:5": "první a třetí pátek v měsíci; 2x měsíčně|1. a 3. pátek; každý 1., 3. pátek",
    "M1:1 M3:4": "2x měsíčně, 1. pondělí a 3. čtvrtek",
    "D15": "měsíčně 15. den; každého 15.; vždy 15. v měsíci; le 15 de chaque mois; 1x měsíčně|15",
    "D1 D15": "1. a 15. den v měsíci; 2x měsíčně 1. a 15.",
    "D31": "poslední den v měsíci",
    "N2:5/2027-01-08": "1x14 od 8. 1. 2027; každý druhý pátek od 8. ledna 2027; 1x14 Pá 8.1.27",
    "2027-01-06,2027-02-03": """6. 1. 2027, 3. 2. 2027; 6.1., 3.2.; 6. ledna a 3. února 2027
        2x ročně: 6.1.2027, 3.2.2027; 2027-01-06, 2027-02-03|St; January 6 and February 3""",
    "2027-01-06,2027-01-13,2027-01-20": "6., 13. a 20. 1. 2027; 6., 13., 20. ledna",
    "2027-12-22,2028-01-05": "22.12., 5.1.2028",
    f"W3{SUMMER} E3{WINTER}": """v létě týdně, v zimě sudý týden|St; léto 1x7 / zima 1x14 S|St
        týdně v létě, 1x14 sudý v zimě|St; středa, v létě týdně, jinak sudý týden
        kombinovaný svoz|léto St, zima sudá St""",
    f"E3{WINTER} W3{SUMMER}": "1x14 sudý, v létě týdně|St",
    f"W14{SUMMER} W1{WINTER}": "léto 2x týdně, zima 1x týdně|léto Po, Čt, zima Po",
    "W3@05-01..09-30 O3@10-01..04-30": """léto (1.5.-30.9.) týdně, zima lichý týden|St
        V-IX 1x7, X-IV 1x14 L|St; od května do září týdně, zbytek roku liché týdny|St""",
    f"W3{SUMMER}": "1x7 v létě|St; v létě týdně, v zimě na výzvu|St",
    "on call": "na výzvu; Na zavolání; dle potřeby; on call; auf Abruf; sur appel; a pedido",
    "needsParity": """1x14, pátek; každé druhé pondělí; každý 2. týden|Po; jede zweite Woche|Mo
        26|Po; 1x za 2 týždne|Št; every other Friday; tous les 15 jours|lundi; 1x14|ST""",
    "needsAnchor": "1x21|Pá; 13|Po; 1x za 4 týdny|Po",
    "needsOrdinal": "1x měsíčně|Pá; 1x mesačne|Ut; 12x|Po; 2x měsíčně|Po",
    "needsSeasons": "kombinovaný svoz|St; 39x ročně|St",
    "noWeekdays": "1x týdně; 1x30 první; 1x30 1.; sudý týden",
    "weekdaysContradict": """2x týdně|Po; 1x7 pátek|Po; na výzvu|Po; 2x týdně|Po-Čt; denně|Po
        2x14|pondělí, lichý čtvrtek; 1x14 sudý Po, Čt; 6. 1. 2027|Po
        1x14|PO, ST; 1x měsíčně|Po, Čt""",
    "scheduleContradicts": """1x7|sudé Po; 1x14 sudý|liché Po; 2x měsíčně, sudý|Po
        52x ročně v létě|Po; 3x ročně: 6.1.2027, 3.2.2027; 1x14 první|Po""",
    "ambiguousSchedule": """Po, Čt lichý; |So; werktags; Po, v létě Čt; 3/4/2027; 1x7|So
        pondělí, první čtvrtek v měsíci; Po lichý Čt
        týdně v létě 1x14 sudý|Po; Po - lichý Čt""",
    "mixedLanguages": "weekly|Po; 1x týdně|Št; wöchentlich|lundi",
    "unknownFrequency": """2; občas|Po; 1x10|Po; sudý lichý|Po; sudý/lichý|Po; 1x0 dní|Po; 0x7|Po
        1x týdně?|Po; každý druhý den; sudé dny; 1x za 2 měsíce|Po; 31. 2. 2027; 5. pátek; 2x|Po, Čt
        1.-3. středa; 1x14 sudý nebo lichý|Po; týdně do 30. 6. 2027|Po; svoz|Po; od pondělí""",
    "weekday": "1x7|Po?; 1x7|Po nebo Út; 2x7|Po, ne Čt; 1x7|Po-Po",
}


def _cases():
    for expected, wordings in WORDINGS.items():
        for wording in wordings.replace("\n", ";").split(";"):
            yield wording.strip(), expected


@pytest.mark.parametrize(("wording", "expected"), list(_cases()))
def test_wordings(wording, expected):
    assert outcome(*wording.split("|")) == expected


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ({"frequency": "1x14", "week": "sudý"}, "E1"),
        ({"frequency": "1x14", "week": "ST"}, "E1"),
        ({"week": "L"}, "O1"),
        ({"frequency": "1x7", "week": "každý"}, "W1"),
        ({"frequency": "měsíčně", "week": "1, 3"}, "M1:1 M3:1"),
        ({"frequency": "1x7", "week": "sudý"}, "scheduleContradicts"),
        ({"frequency": "1x14", "week": "2"}, "unknownFrequency"),
        (
            {"summerFrequency": "1x7", "winterFrequency": "1x14", "week": "S"},
            f"W1{SUMMER} E1{WINTER}",
        ),
        ({"summerFrequency": "1x7", "winterFrequency": "1x14"}, "needsParity"),
        ({"summerFrequency": "1x7", "season": "V-IX"}, "W1@05-01..09-30"),
        ({"frequency": "1x14", "anchor": FRIDAY}, "anchorContradicts"),
    ],
)
def test_the_cells_are_read_together(cells, expected):
    assert outcome(weekdays="Po", **cells) == expected


def test_an_anchor_gives_the_weeks_and_the_weekday():
    for typed, interval in (("1x14", 2), ("každé 3 týdny", 3), ("1x28", 4), ("alle 14 Tage", 2)):
        assert outcome(typed, anchor=FRIDAY) == f"N{interval}:5/2027-01-08"
    assert outcome("1x14 sudý", "Pá", anchor=FRIDAY) == "anchorContradicts"


def test_seasons():
    for typed in (
        *("1.4.-30.11.", "1. 4. – 30. 11.", "1.4-30.11", "duben-listopad", "IV-XI", "4-11"),
        *("04-01..11-30", "od dubna do listopadu", "1/4-30/11", "1. dubna až 30. listopadu"),
    ):
        assert outcome("1x7", "Po", season=typed) == "W1@04-01..11-30", typed
    assert outcome("1x7", "Po", season="celoročně") == "W1"
    for typed in ("01-04 - 01-11", "4/1-11/1", "duben", "1. 4.", "31.4.-5.5."):
        assert outcome("1x7", "Po", season=typed) in ("season", "ambiguousSchedule"), typed


@pytest.mark.parametrize(
    ("day", "header", "expected"),
    [
        ("So", ["Zákazník", "Den"], "W6"),
        ("So", ["Kunde", "Wochentag"], "W7"),
        ("Di", ["Kunde"], "W2"),
        ("Di", ["Rue", "Jour"], "W7"),
        ("St", ["Zakaznik", "Ulice", "Den"], "W3"),
        ("St", ["Zákazník", "Ulica", "Deň"], "W3"),
        ("St", ["Zakaznik", "Ulica", "Den"], "ambiguousSchedule"),
        ("Stv", ["Zakaznik", "Ulica", "Den"], "W4"),
    ],
)
def test_headers_settle_the_language(day, header, expected):
    assert outcome("1x7", day, header=header) == expected


@pytest.mark.parametrize(
    "text", ["Po, " * 5000, "le 1, " * 50, "1" * 13_000, "(" * 13_000, "weekly " * 100]
)
def test_a_hostile_cell_never_reaches_the_parser(text):
    parsed = phrases_of.cache_info()
    assert outcome(text) == "unknownFrequency"
    assert phrases_of.cache_info() == parsed


def test_what_may_say_how_often():
    frequencies = ["1x14", "sudý", "1x mesačne", "kombinovaný", "na výzvu"]
    doubtful = ["26", "Svozů za rok", "jen sudé, volat předem", "asi 1x14", "bio po 14 dnech"]
    neither = ["Po", "So", "14", "N", "A", "120 l", "Lipová 7", "6. 1. 2027", "klíč s čipem", "Rok"]
    assert [text for text in frequencies + doubtful + neither if is_frequency(text)] == frequencies
    assert list(filter(looks_like_schedule, doubtful + neither)) == doubtful
