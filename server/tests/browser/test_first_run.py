"""From an installed package to a day planned on roads, with no command but `aso serve`.

`scripts/check-package` installs the wheel, and names its folder in ASO_TEST_INSTALLED.
"""

import os
import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import choose, confirm, fill, follow, menu, press, save, select, toast
from tests.support.company import PASSWORD
from tests.support.installation import MONDAY, new_environment, outside_data
from tests.support.server import running

MESSY = """\
Svoz odpadu Těchobuz;;;;;;
;;;;;;
Poř. č.;Odběratel;Adresa;Druh odpadu;Ks;Četnost;Den svozu
1;Obec Těchobuz;Těchobuz 12;Směsný odpad;1;týdně;v pondělí
2;Obec Těchobuz;Těchobuz č.p. 45;Směsný odpad;2;1x14;liché pondělky
3;Růžena Šťastná;techobuz 61, 395 01;Směsný odpad;1;2x týdně;Po a Čt
4;Řeznictví Žáček;Těchobuz 80;Směsný odpad;1;dle smlouvy;Po
5;Čeněk Ďurica;Těchobuz čp. 27;Směsný odpad;1;Dle smlouvy;Po
6;Pila Těchobuz;Těchobuz 93;Směsný odpad;pár;týdně;Po
7;Škola v přírodě;Těchobuz 5;Směsný odpad;1;1x14;sudé úterky
""".replace("\n", "\r\n").encode("cp1250")


@pytest.fixture
def installed(tmp_path):
    folder = os.environ.get("ASO_TEST_INSTALLED")
    if not folder:
        pytest.skip("ASO_TEST_INSTALLED does not name an installed package")
    with running(new_environment(tmp_path) | {"PYTHONPATH": folder}) as server:
        yield server


def next_step(page, name):
    menu(page, "Přehled")
    step = page.locator("[aria-current=step]")
    expect(step).to_contain_text(name)
    step.click()


def import_the_file(page):
    file = {"name": "svozy.csv", "mimeType": "text/csv", "buffer": MESSY}
    page.locator("input[type=file]").set_input_files(file)
    press(page, "Vyzkoušet nanečisto")
    plans = page.get_by_role("group", name="Plány")
    expect(plans).to_contain_text("+4")
    expect(page.get_by_role("row", name="1x14, sudé úterky")).to_contain_text(
        re.compile(r"Sudé týdny: úterý.*9\. 3\..*23\. 3\..*6\. 4\.")
    )
    question = page.get_by_role("group", name="dle smlouvy")
    expect(question).to_contain_text("2 řádky")
    question.get_by_role("button").last.click()
    confirm(page, "Použít pro tyto řádky")
    expect(plans).to_contain_text("+6")
    page.get_by_label("Ks, Řádek 9").fill("2")
    press(page, "Opravit")
    expect(plans).to_contain_text("+7")
    press(page, "Importovat")
    expect(toast(page, "Import je hotový")).to_be_visible()


def test_a_messy_file_and_a_map_lead_to_a_day_planned_on_roads(installed, open_page):
    extract = outside_data("osm/techobuz.osm.pbf")
    page = open_page(installed, installed.wait_for("/setup?token=").split()[-1])
    fill(page, {"Jméno a příjmení": "První", "E-mail": "first@example.com", "Nové heslo": PASSWORD})
    press(page, "Vytvořit účet")

    next_step(page, "Vyplňte údaje své firmy")
    fill(page, {"Název": "Svozy s.r.o."})
    press(page, "Uložit")
    expect(page.get_by_role("heading", name="Nastavení")).to_be_visible()

    next_step(page, "Přidejte dvůr")
    fill(page, {"Název": "Dvůr", "Zeměpisná šířka": "49,5094", "Zeměpisná délka": "14,9277"})
    save(page)

    next_step(page, "Naimportujte svou tabulku")
    import_the_file(page)

    follow(page, "Nahrajte mapu silnic")
    page.locator("input[type=file]").set_input_files(extract)
    expect(page.get_by_text("Trasy vedou po silnicích.")).to_be_visible(timeout=120_000)

    next_step(page, "Pozvěte řidiče")
    fill(page, {"Jméno a příjmení": "Jan Novák", "E-mail": "novak@example.com"})
    save(page)

    next_step(page, "Přidejte vozidlo")
    fill(page, {"Název": "Kuka"})
    choose(page, "Smí vézt v jednom nákladu", "Směsný odpad")
    choose(page, "Dvůr", "Dvůr")
    choose(page, "Obvyklý řidič", "Jan Novák")
    save(page)

    next_step(page, "Naplánujte první den")
    press(page, "Naplánovat den")
    select(page, "Doba hledání", "3 s")
    press(page, "Navrhnout")
    expect(page.get_by_role("row", name="Podle návrhu")).to_contain_text("km", timeout=60_000)
    confirm(page, "Použít plán")

    token = installed.token("first@example.com")
    [driver] = installed.call("users?role=Driver", token=token)
    route = installed.call(f"routes/current?date={MONDAY}&driverId={driver['id']}", token=token)
    visits = [stop for stop in route["stops"] if stop["kind"] == "pickup"]
    assert route["travel"] == "road"
    assert len(visits) == 6
    assert all(stop["lat"] and stop["eta"] for stop in visits)
