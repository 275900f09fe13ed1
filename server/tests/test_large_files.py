"""Files whose shape, and not their size, would fill the memory."""

import io
import tracemalloc
import zipfile

import openpyxl
import pytest

from aso.foundation.core.problems import Problem
from aso.records.places import editions, register
from aso.work.imports import files

HEADER = ";".join(register._COLUMNS)


def zipped(parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return content.getvalue()


def xlsx(rows):
    empty = io.BytesIO()
    openpyxl.Workbook().save(empty)
    with zipfile.ZipFile(empty) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    sheet = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    return zipped(parts | {"xl/worksheets/sheet1.xml": sheet})


def ods(*rows):
    table = f'<table:table table:name="A">{"".join(rows)}</table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:spreadsheet>{table}</office:spreadsheet>",
        }
    )


def ods_row(cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def ods_cell(times=1, is_filled=True):
    value = 'office:value-type="float" office:value="1"' if is_filled else ""
    return f'<table:table-cell table:number-columns-repeated="{times}" {value}/>'


def refusal_and_peak(read, content):
    tracemalloc.start()
    try:
        with pytest.raises(Problem) as raised:
            read(content)
        return raised.value.message, tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


FAR_OUT = {
    "wide csv": (lambda: (b"ab;" * 600 + b"\n") * 3000, "500 columns"),
    "many cells": (lambda: (b"ab;" * 400 + b"\n") * 3000, "cells"),
    "one line": (lambda: b"ab;" * 2_000_000, "characters in a row"),
    "one row of many lines": (lambda: (b'"\n"' + b";a" * 400 + b";") * 5000, "characters in a row"),
    "geojson": (lambda: b'{"features": [' + b"[]," * 3_000_000 + b"[]]}", "objects"),
    "xlsx": (lambda: xlsx('<row><c s="0" r="KA9000"><v>1</v></c></row>'), "cells"),
    "xlsx without places": (
        lambda: xlsx(f"<row>{'<c/>' * 400}<c><v>1</v></c></row>" + '<row r="9000"><c>1</c></row>'),
        "cells",
    ),
    "ods repeated": (lambda: ods(ods_row(ods_cell(400), times=9000)), "cells"),
    "ods far": (
        lambda: ods(ods_row("", times=9000), ods_row(ods_cell(400, is_filled=False) + ods_cell())),
        "cells",
    ),
}


@pytest.mark.parametrize("name", FAR_OUT)
def test_a_file_over_a_limit_is_refused_before_it_is_held(monkeypatch, name):
    monkeypatch.setattr(files, "MAX_CELLS", 200_000)
    make, limit = FAR_OUT[name]
    message, peak = refusal_and_peak(files.read_file, make())
    assert limit in message
    assert peak < 15_000_000


def test_the_empty_rest_of_an_ods_sheet_does_not_count():
    padding = ods_cell(16_000, is_filled=False)
    content = ods(ods_row(ods_cell(2) + padding, times=2), ods_row(padding, times=1_000_000))
    assert files.read_file(content).rows == [[1, 1], [1, 1]]


@pytest.mark.parametrize("encoding", ["cp1250", "utf_8", "utf_8_sig", "utf_16"])
def test_a_long_file_is_read_by_accents_that_come_late(encoding):
    text = "place;note\n" + f"plain;{'x' * 1000}\n" * 1100 + "Žďár nad Sázavou;Příční, Ústřední\n"
    rows = files.read_file(text.encode(encoding)).rows
    assert (rows[0], rows[-1]) == (["place", "note"], ["Žďár nad Sázavou", "Příční, Ústřední"])


def load(app, content):
    with app.app_context():
        return register.load_register(content, progress=lambda _share: None)


def test_an_endless_row_of_the_register_is_refused_before_it_is_held(empty):
    content = zipped({"town.csv": f"{HEADER}\n" + ";" * 40_000_000})
    message, peak = refusal_and_peak(lambda content: load(empty, content), content)
    assert "broken row, number 2" in message
    assert peak < 15_000_000


@pytest.mark.both_databases
def test_a_town_stored_in_steps_has_each_street_once_and_a_broken_file_changes_nothing(
    company, monkeypatch
):
    monkeypatch.setattr(register, "_ROWS_AT_ONCE", 2)
    rows = [f"1;Brno;Brno;Nová;č.p.;{number};;;60200;598000;1160000" for number in range(1, 6)]
    assert load(company.app, "\n".join([HEADER, *rows]).encode()) == 5
    with pytest.raises(Problem, match="not a number"):
        load(company.app, "\n".join([HEADER, *rows[:3], rows[3] + "x"]).encode())
    with company.app.app_context():
        stored = [editions.db.session.query(kind) for kind in (editions.Street, editions.Address)]
        assert [query.count() for query in stored] == [1, 5]
