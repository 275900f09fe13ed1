from aso.foundation.core.actor import SYSTEM
from aso.work.imports.actions import import_sheet
from aso.work.imports.files import read_file
from aso.work.imports.mapping import Mapping, Sheet
from tests.support.installation import ROOT

SAMPLE = (ROOT / "fixtures/import-sample.csv").read_text()
NOTHING = {"customers": 0, "pickupPlaces": 0, "services": 0, "servicePlans": 0}


def run_import(company, content, mapping=None, dry_run=False):
    grid = read_file(content.encode() if isinstance(content, str) else content)
    with company.app.app_context():
        sheet = Sheet(grid, mapping and Mapping.from_json(mapping))
        return import_sheet(SYSTEM, sheet, dry_run).as_json()


def table(*rows):
    """A CSV of rows that differ from a usual one in the given cells."""
    usual = {
        "customer": "Obec",
        "place": "Náves",
        "service": "Papír",
        "frequency": "1x týdně",
        "weekdays": "Po",
    }
    header = list({name: None for row in (usual, *rows) for name in row})
    lines = [header, *([str((usual | row).get(name, "")) for name in header] for row in rows)]
    return "\n".join(";".join(line) for line in lines)


def held(report):
    return [(problem["row"], problem["code"]) for problem in report["problems"]]
