"""The page of the road map, and the marks of stops far from their road."""

import shutil

from playwright.sync_api import expect

from tests.browser.steps import go, press
from tests.support.installation import MONDAY
from tests.support.maps import MadeUpMap, position, require_osrm


def test_a_map_is_uploaded_and_built_again_for_a_new_place(company, office, tmp_path, request):
    require_osrm()
    request.addfinalizer(lambda: shutil.rmtree(company.app.config["ASO"].data_dir / "roads"))
    service = company.service()
    driver = company.crew([service], company.yard(**position(0, 0)))
    cottage = company.place(name="Chata", **position(250, 900))
    company.order(company.work(place=cottage, service=service), driver)
    villages = MadeUpMap().village("Domov", 0, 0).village("Lhota", 100_000, 0)

    page = office("/roads")
    file = page.locator("input[type=file]")
    file.set_input_files({"name": "kraj.osm.pbf", "mimeType": "text/plain", "buffer": b"Ahoj"})
    expect(page.get_by_text("Soubor je poškozený")).to_be_visible()
    file.set_input_files(villages.write(tmp_path / "kraj.osm.pbf"))
    expect(page.get_by_text("Trasy vedou po silnicích.")).to_be_visible()

    company.place(street="Lhota 1", city="Lhota", lat=None, lon=None)
    page.reload()
    expect(page.get_by_text("Místa a dvory mimo mapu: 1.")).to_be_visible()
    press(page, "Sestavit znovu")
    expect(page.get_by_text("adres: 2")).to_be_visible()
    expect(page.get_by_text("mimo mapu")).to_be_hidden()

    expect(page.get_by_role("progressbar")).to_be_hidden()
    driver.call("routes/generate")
    with page.expect_response("**/routes/line?*") as line:
        go(page, f"/board?date={MONDAY}")
    assert line.value.json()["travel"] == "road"
    expect(page.get_by_role("img", name="250 m od silnice")).to_be_visible()
