"""Where the table is in a file, how it is encoded, and what the report says of both."""

import io
import json

import openpyxl
import pytest

from aso.foundation.core.problems import Problem
from aso.work.imports.files import read_file
from aso.work.imports.mapping import Mapping, Sheet
from tests.support.importing import NOTHING, held, run_import

ROWS = "Akátová;A;Po\nBezová;C;St\nCedrová;B;Út\nDubová;A;Pá"


def read(content, mapping=None):
    """Each row's cells by its number, and the codes of the assumptions."""
    grid = read_file(content.encode() if isinstance(content, str) else content)
    sheet = Sheet(grid, mapping and Mapping.from_json(mapping))
    cells = {line.number: line.cells for line in sheet.lines()}
    return cells, [each.code for each in sheet.assumptions]


def workbook(sheets, merged=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    "mapping",
    [
        {"header": False, "columns": {"street": 1, "weekdays": 3}},
        {"columns": {"street": 1, "weekdays": 3}},
        {"columns": {"street": "Cedrová", "weekdays": "Út"}},
    ],
)
def test_without_a_header_no_row_is_lost(mapping):
    cells, _ = read(ROWS, mapping)
    assert (list(cells), cells[1]) == ([1, 2, 3, 4], {"street": "Akátová", "weekdays": "Po"})


def test_columns_by_position_keep_a_first_row_that_could_be_either():
    by_position = {"columns": {"place": 1}}
    assert list(read("Dvůr;Lhota\nSklad;Brno", by_position)[0]) == [1, 2]
    assert list(read("Kde;Kolik\nSklad;2", by_position)[0]) == [2]


def test_a_value_that_is_a_headers_word_makes_no_header():
    cells, assumed = read("Dvůr;Polní 2\nProvozovna;Úzká 7\nSklad;Lipová 1")
    assert (list(cells), assumed) == ([1, 2, 3], ["noHeader", "byValues"])


def test_a_header_that_was_sorted_in_among_the_rows_loses_none():
    cells, assumed = read("Akátová 1;Po\nBezová 2;St\nUlice;Den\nVrbová 3;Út")
    assert (list(cells), assumed) == ([1, 2, 4], ["headerAmongRows"])


def test_a_title_is_passed_over_and_a_mapping_may_name_the_header():
    content = "Svozy 2027;;Stav k 1. 1. 2027\n\nMísto;Obec;Den\nDvůr;Lhota;Po"
    assert read(content) == (
        {4: {"place": "Dvůr", "city": "Lhota", "weekdays": "Po"}},
        ["headerRow"],
    )
    assert read(content, {"header": 3})[1] == []


TWO_ROWS = {
    "merged": workbook(
        {"A": [["Zákazník", "Ulice", "Den svozu"], [None, None, 1, 2], ["Buk", "Polní", "Čt"]]},
        merged=("A1:A2", "B1:B2", "C1:D1"),
    ),
    "blank below": "Zákazník;Ulice;Den svozu;\n;;1;2\nBuk;Polní;Čt;",
    "groups": "Zákazník;Stanoviště;\nNázev;Ulice;Den\nBuk;Polní;Čt",
    "groups above some": ";Svoz;\nZákazník;Ulice;Den\nBuk;Polní;Čt",
}


@pytest.mark.parametrize("content", TWO_ROWS.values(), ids=TWO_ROWS)
def test_a_header_of_two_rows(content):
    assert read(content) == (
        {3: {"customer": "Buk", "street": "Polní", "weekdays": "Čt"}},
        ["twoHeaderRows"],
    )


def test_the_upper_row_says_whose_address_it_is():
    cells, _ = read(
        "Zákazník;Sídlo;;Stanoviště;\n;Ulice;Obec;Ulice;Obec\nBuk;Polní;Brno;Úzká;Lhota"
    )
    assert (cells[3]["billingCity"], cells[3]["city"]) == ("Brno", "Lhota")


def test_a_cover_sheet_is_passed_over_and_the_report_says_so(company):
    cover = [["Export smluv"], ["Firma:", "Svoz s.r.o."], ["Stav k 1. 1. 2027"]]
    data = [["Místo", "Ulice", "Barva"], ["Dvůr", "Polní 2", "modrá"]]
    report = run_import(company, workbook({"Úvod": cover, "Data": data}))
    assert (report["rows"], report["encoding"], report["unusedColumns"]) == (1, None, ["Barva"])
    assert [(each["code"], each["value"]) for each in report["assumptions"]] == [("sheet", "Data")]


def test_nested_properties_are_columns():
    properties = {"name": "S 1", "data": {"ulice": "Lipová 1", "psc": "60200"}, "dny": ["Po", "Čt"]}
    content = json.dumps({"features": [{"properties": properties, "geometry": None}]})
    cells = read(content)[0][2]
    assert (cells["street"], cells["postalCode"], cells["weekdays"]) == (
        "Lipová 1",
        "60200",
        "Po, Čt",
    )
    assert read(content, {"columns": {"place": "data.ulice"}})[0][2]["place"] == "Lipová 1"


@pytest.mark.parametrize("encoding", ["utf_8", "utf_16", "cp1250", "iso8859_2", "cp852"])
def test_an_encoding_is_recognised_and_may_be_named(encoding):
    content = "Místo;Služba\nŠkola Žďár;Směsný odpad".encode(encoding)
    for grid in (read_file(content), read_file(content, encoding=encoding)):
        assert (grid.encoding, grid.rows[1][0]) == (encoding, "Škola Žďár")


def test_a_word_on_every_row_does_not_decide_the_encoding():
    rows = "".join(f"{number};Kazivice;;č.p.;{number}\n" for number in range(300))
    content = f"Kód;Název obce;Část obce;Typ;Číslo domovní\n{rows}".encode("cp1250")
    assert read_file(content).rows[1][3] == "č.p."


@pytest.mark.parametrize("chosen", [None, "cp1250", "utf_8"])
def test_mixed_encodings_are_refused_with_their_lines(chosen):
    content = "Místo;Obec\nLipová 1;Brno\n".encode() + "Polní 1;Brno".encode("cp1250")
    with pytest.raises(Problem, match="line 1 has UTF-8, and line 3 has another"):
        read_file(content, encoding=chosen)


def test_numbers_as_a_program_exports_them(company, admin):
    content = "Zákazník;Ulice;č. p.;PSČ;Služba;Objem;Den\n-;-;-;-;-;-;-\n"
    report = run_import(company, content + "Buk;Polní;48.0;60200.0;Bio;1.100E+03;Po")
    (place,) = admin.get("pickupPlaces")
    assert (report["rows"], place["street"], place["postalCode"]) == (1, "Polní 48", "60200")
    assert admin.get("servicePlans")[0]["service"]["name"] == "Bio 1100 l"


def test_a_broken_geojson_is_not_read_as_a_table():
    with pytest.raises(Problem, match="not a GeoJSON"):
        read_file(b'// exported\n{"type": "FeatureCollection", "features": []}')


def test_a_header_of_weekdays_is_one_above_cells_that_repeat_it():
    assert list(read("Místo;Po;Út;St;Čt;Pá\nDvůr;Po;;;Čt;\nSklad;Po;Út;;;")[0]) == [2, 3]


def test_a_phone_needs_no_customer(company):
    report = run_import(company, "Název;Ulice;Telefon\nSever;Lipová 1;555 000 111\nJih;Krátká 2;")
    assert (report["created"]["pickupPlaces"], report["unusedColumns"]) == (2, ["Telefon"])
    assert [each["code"] for each in report["assumptions"]] == ["noCustomer"]


def test_dots_and_spaces_make_no_second_place_but_other_numbers_do(company):
    rows = ["Penzion;Vodní 5", "Penzion.;Vodní5.", "Dům;Vodní 1/2", "Dům;Vodní 12", "Dům;Vodní 1 2"]
    assert run_import(company, "\n".join(["Místo;Ulice", *rows]))["created"]["pickupPlaces"] == 4


def test_a_whole_address_is_split_and_finds_the_place_that_has_it_whole(company, admin):
    admin.post("pickupPlaces", {"name": "Lipová 1, Lhota", "street": "Lipová 1, Lhota"})
    report = run_import(company, "Adresa svozu;Barva\nLipová 1, Lhota;\nLipová 1, 602 00 Brno;")
    assert report["created"] == NOTHING | {"pickupPlaces": 1}
    places = [
        (each["street"], each["city"], each["postalCode"]) for each in admin.get("pickupPlaces")
    ]
    assert sorted(places) == [("Lipová 1", "Brno", "60200"), ("Lipová 1", "Lhota", None)]


def test_positions_that_are_all_swapped_are_held_once_the_yard_says_so(company, admin):
    swapped = "Local;Latitude;Longitude\nUm;-9,1433;38,7081\nDois;-9,1425;38,7073"
    assert held(run_import(company, swapped, dry_run=True)) == []
    admin.post("depots", {"name": "Parque", "kind": "yard", "lat": 38.75, "lon": -9.2})
    assert held(run_import(company, swapped)) == [(2, "swapped"), (3, "swapped")]


def test_an_unnamed_coordinate_system_is_reported(company):
    report = run_import(company, "Místo;X;Y\nDvůr;1133960,17;479862,17", dry_run=True)
    assert [(each["code"], each["value"]) for each in report["assumptions"]] == [
        ("crs", "EPSG:5514")
    ]


def test_a_saved_mapping_keeps_its_header_and_its_wordings(admin):
    wordings = {"Kombinovaný": [{"every": "week"}]}
    mapping = {"columns": {"place": "(1)"}, "values": {}, "header": [], "wordings": wordings}
    assert admin.post("importMappings", {"name": "Obec", "mapping": mapping})["mapping"] == mapping
    for header in ([1, 3], "1", [0], [[1]]):
        admin.post("importMappings", {"name": "Jiná", "mapping": {"header": header}}, 422)
