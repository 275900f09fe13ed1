"""Which column is which, by headers and values."""

import pytest

from aso.work.imports.files import read_file
from aso.work.imports.headers import Sureness, meanings_of
from aso.work.imports.mapping import Sheet
from aso.work.imports.preview import preview_of
from aso.work.imports.whole_addresses import split_address

HEADERS = {
    "customer": "Název odběratele|Zákazník - název|Jméno a příjmení|Meno zákazníka|Nom du client"
    "|Kundenname|customerName|Název firmy|Odběr.",
    "ico": "IČO zákazníka|IČ|IČO odberateľa",
    "phone": "Kontaktní telefon|Tel.|Telefón|Telefon zákazníka",
    "email": "E-mail|Kontaktní e-mail|Fakturační e-mail",
    "billingStreet": "Fakt. adresa|Adresa sídla|Ulice (fakturace)|Rechnungsanschrift|Sídlo / Ulice",
    "billingCity": "Město sídla|Fakturační adresa / Obec",
    "place": "Místo svozu|Název provozovny|Miesto vývozu|Lieu de ramassage|nazev_stanoviste",
    "placeId": "Č. stanoviště|ID svozového místa|Číslo odběrného místa",
    "street": "Adresa svozu|Adresa stanoviště|Adresa svozového místa|Ulica|Název ulice|Abholadresse"
    "|Adresse de collecte|Morada de recolha|Pickup address|Ulice, č.p.|data / ulice",
    "houseNumber": "č.p.|Čp|Číslo pop.|Súpisné číslo|Hausnr.",
    "orientationNumber": "č. or.|Číslo orientační",
    "city": "Název obce|Obec svozu|Mesto|Adresa / Obec",
    "postalCode": "PSČ stanoviště|PLZ",
    "service": "Název odpadu|Druh odp.|Typ služby|Abfallart|Type de déchets",
    "containerLitres": "Typ kontejneru|Objem nádoby (l)|Objem v litrech|Veľkosť nádoby|Vel. nádoby"
    "|Behältervolumen|Volume du bac|Nádoba / Objem",
    "wasteCode": "Kód odpadu|Kat. číslo odpadu|Kód druhu odpadu",
    "quantity": "Počet popelnic|Poč. nádob|Počet (ks)|Anzahl Behälter|Nombre de bacs",
    "frequency": "Četnost vývozů|Frekvencia vývozu|Četn.|Interval svozu|Svozů za rok"
    "|Počet svozů za rok|Leerungsrhythmus|Fréquence de collecte|Collection frequency",
    "summerFrequency": "Četnost svozu - léto|Četnost (léto)|Četnost / letní",
    "week": "Týden|Sudý / lichý|Svozový týden",
    "weekdays": "Deň|Deň vývozu|Svoz. den|Abfuhrtag|Jours de collecte|Dia de recolha|Den svozu 1",
    "validFrom": "Zahájení|Datum zahájení svozu|Platnost / od|Date de début|Svoz od",
    "validTo": "Datum ukončení smlouvy|Platnost smlouvy do|Platnosť do",
    "price": "Cena za vývoz bez DPH|Cena (Kč)|Cena Kč/svoz",
    "monthlyFee": "Cena za měsíc|Cena (Kč/měsíc)|Měs. paušál",
    None: "Poř.|Poř. č.|P. č.|Č. smlouvy|Cena s DPH|Cena za pololetí|Cena (Kč/kg)"
    "|Datum narození|Majitel|Adresa správce|Kód obce|Číslo zákazníka|CITYDISTRICT|Obec Lhota"
    "|Množství (t)|Číslo účtu",
}


@pytest.mark.parametrize("field", HEADERS)
def test_headers_as_offices_write_them(field):
    def clear_fields(header):
        meanings = meanings_of(header)
        return [each.field for each in meanings if each.sureness == Sureness.CLEARLY] or [None]

    assert {
        h: clear_fields(h) for h in HEADERS[field].split("|") if clear_fields(h) != [field]
    } == {}


def sheet_of(*lines):
    return Sheet(read_file("\n".join(lines).encode()))


def assumed(sheet):
    return [(each.code, each.column, each.value) for each in sheet.assumptions]


def test_a_serial_number_is_no_house_number():
    sheet = sheet_of("Č.;Ulice;Obec", "1;Lipová;Lhota", "2;Krátká;Lhota")
    assert (sheet.unused_columns, assumed(sheet)) == (["Č."], [("serialNumber", "Č.", "")])
    beside_street = sheet_of("Ulice;Č.;Obec", "Lipová;1;Lhota", "Lipová;2;Lhota")
    assert beside_street.mapping.columns["houseNumber"] == "Č."


def test_from_and_to_are_validity_only_with_dates():
    dates = sheet_of("Místo;Od;Do", "Sklad;1. 1. 2024;31. 12. 2025", "Dvůr;1. 2. 2024;")
    assert dates.mapping.columns == {"place": "Místo", "validFrom": "Od", "validTo": "Do"}
    assert sheet_of("Místo;Od;Do", "Sklad;6:00;14:00").unused_columns == ["Od", "Do"]
    german = sheet_of("Standort;Mo;Di;Mi;Do;Fr", "Hof;x;;;x;")
    assert german.mapping.columns["weekdays"] == ["Mo", "Di", "Mi", "Do", "Fr", "", ""]


def test_values_decide_between_rivals_or_the_clerk_is_asked():
    settled = sheet_of("Místo;Nádoba;Objem", "Dvůr;plastová;240")
    assert (settled.mapping.columns["containerLitres"], settled.questions) == ("Objem", [])
    assert assumed(settled) == [("overRival", "Objem", "Nádoba")]
    unsettled = sheet_of("Místo;Firma;Plátce;Adresa správce", "Dvůr;Buk;Dub;Polní 2")
    assert [(each.field, each.columns) for each in preview_of(unsettled).questions] == [
        ("customer", ["Firma", "Plátce"]),
        ("street", ["Adresa správce"]),
    ]


def test_a_customers_address_is_the_places_only_if_that_has_none():
    alone = sheet_of("Zákazník;Adresa zákazníka", "Buk;Polní 2")
    assert alone.mapping.columns["street"] == "Adresa zákazníka"
    both = sheet_of("Zákazník;Adresa zákazníka;Adresa svozu", "Buk;Polní 2;Úzká 7").mapping.columns
    assert (both["billingStreet"], both["street"]) == ("Adresa zákazníka", "Adresa svozu")


def test_a_bare_name_is_the_customers_beside_an_ico():
    assert sheet_of("Název;Ulice", "Buk;Polní 2").mapping.columns["place"] == "Název"
    assert sheet_of("Název;IČO;Ulice", "Buk;79065;Polní 2").mapping.columns["customer"] == "Název"
    (question,) = sheet_of("Název;Ulice;Služba", "Buk;Polní 2;Bio").questions
    assert (question.field, question.columns) == ("customer", ["Název"])


def test_values_that_speak_for_themselves_need_no_known_header():
    sheet = sheet_of("Zákazník;Kde;Co;Kdy;Jak", "Buk;Polní 2, Lhota;Papír;Po, Čt;2x týdně")
    assert [(column, field) for _, column, field in assumed(sheet)] == [
        ("Kde", "street"),
        ("Co", "service"),
        ("Kdy", "weekdays"),
        ("Jak", "frequency"),
    ]


def test_a_column_that_might_say_how_often_is_doubted():
    sheet = sheet_of("Místo;Den;Barva;Jiné", "A;Po;modrá;klíč", "B;Po;bílá;1x14 sudý", "C;Po;;pes")
    assert sheet.doubtful_columns() == ["Jiné"]
    assert [(each.field, each.columns) for each in preview_of(sheet).questions] == [
        ("frequency", ["Jiné"])
    ]


def test_a_serial_number_is_no_count_of_pickups_but_a_few_usual_counts_are():
    rows = [f"{number};Dvůr {number};Po;{26 if number % 2 else 52}" for number in range(1, 61)]
    assert sheet_of("Poř.;Místo;Den;Kolik", *rows).doubtful_columns() == ["Kolik"]


def test_a_first_name_alone_is_no_customer():
    sheet = sheet_of(
        "Firma;Jméno;Příjmení;Obec;Část obce;č. p.",
        ";Jan;Buk;Lhota;Dolní Lhota;12",
        "Dub s.r.o.;Jan;Dub;Lhota;Lhota;12",
    )
    assert [(line.cells["customer"], line.cells["street"]) for line in sheet.lines()] == [
        ("Jan Buk", "Dolní Lhota"),
        ("Dub s.r.o.", "Lhota"),
    ]
    assert sheet_of("Jméno;Ulice", "Jan Buk;Polní 2").mapping.columns["customer"] == "Jméno"


def test_seven_numbered_columns_of_ticks_are_the_weekdays():
    days = [f"vyvoz_{day}" for day in range(1, 8)]
    sheet = sheet_of(";".join(["nazev", *days]), "Dvůr;A;N;N;A;N;N;N")
    assert sheet.mapping.columns["weekdays"] == days


def test_a_list_of_sites_makes_no_plans_for_naming_its_waste():
    sheet = sheet_of("Místo;Sbírá se", "Náves;papír")
    assert (sheet.unused_columns, sheet.questions[0].field) == (["Sbírá se"], "service")


def test_cells_in_parts_are_put_together():
    sheet = sheet_of("Ulice;č. p.;č. o.;Objem (m3);Den 1;Den 2", "Lipová;48;3a;1,1;Po;Čt")
    assert next(sheet.lines()).cells == {
        "street": "Lipová",
        "houseNumber": "48/3a",
        "containerLitres": "1,1 m3",
        "weekdays": "Po, Čt",
    }


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("Lipová 1, Lhota", ("Lipová 1", "Lhota", "")),
        ("Lipová 48/3a, 602 00 Brno", ("Lipová 48/3a", "Brno", "602 00")),
        ("Lipová 1, Brno, 60200, Česká republika", ("Lipová 1", "Brno", "60200")),
        ("Lipová 1 60200 Brno", ("Lipová 1", "Brno", "60200")),
        ("Lipová 123 602 00 Brno", ("Lipová 123", "Brno", "602 00")),
        ("Lipová 1 Nová Ves", ("Lipová 1", "Nová Ves", "")),
        ("Praha 6, Evropská 12", ("Evropská 12", "Praha 6", "")),
        ("nám. 28. října 5, Praha 6 - Dejvice", ("nám. 28. října 5", "Praha 6 - Dejvice", "")),
        ("Lipová 1, Židenice, 61500 Brno", ("Lipová 1", "Brno", "61500")),
        ("Lipová 1, vchod B, Brno", ("Lipová 1, vchod B", "Brno", "")),
        ("č.p. 12, 273 01 Lhota", ("Lhota č.p. 12", "Lhota", "273 01")),
        ("12, rue des Lilas, 75011 Paris", ("12 rue des Lilas", "Paris", "75011")),
        ("Rua Um, 12, 1000-001 Lisboa", ("Rua Um 12", "Lisboa", "1000-001")),
        ("Hauptstr. 5, D-80331 München", ("Hauptstr. 5", "München", "80331")),
        ("10 High Street, London SW1A 1AA", ("10 High Street", "London", "SW1A 1AA")),
        *((typed, None) for typed in ("Lipová 1", "Lipová 1, vchod B", "Novák, Jan", "Lipová 1 A")),
        *((typed, None) for typed in ("Třída 1 Máje 5", "Stanoviště 12345", "Lipová, 12", "")),
    ],
)
def test_a_whole_address_is_split(typed, parts):
    address = split_address(typed)
    assert (address and (address.street, address.city, address.postal_code)) == parts
