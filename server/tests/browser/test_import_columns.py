"""The screen on which a clerk says what a file's columns mean."""

from playwright.sync_api import expect

from tests.browser.steps import press


def open_file(office, text):
    page = office("/import")
    file = {"name": "svozy.csv", "mimeType": "text/csv", "buffer": text.encode("cp1250")}
    page.locator("input[type=file]").set_input_files(file)
    return page


def test_a_question_is_answered_and_a_saved_mapping_brings_its_header_along(admin, office):
    saved = {"header": False, "columns": {"place": 2, "city": "Sklad"}}
    admin.post("importMappings", {"name": "Bez záhlaví", "mapping": saved})
    page = open_file(office, "Č.;Firma;Plátce;Ulice\n1;Řeznictví;Žitný;Příční\n2;Škola;Obec;Úzká")
    expect(page.get_by_text("„Č.“ čísluje řádky")).to_be_visible()
    question = page.get_by_role("group", name="Který sloupec je „Zákazník“?")
    question.get_by_role("button", name="Plátce").click()
    expect(page.get_by_role("combobox", name="Plátce")).to_have_value("customer")
    expect(page.get_by_role("combobox", name="Firma")).to_have_value("")

    page.get_by_role("combobox", name="Záhlaví").click()
    page.get_by_role("option", name="Řádek 2").click()
    expect(page.get_by_role("heading", name="1 řádek")).to_be_visible()

    page.get_by_role("combobox", name="Uložené přiřazení").click()
    page.get_by_role("option", name="Bez záhlaví").click()
    expect(page.get_by_role("heading", name="3 řádky")).to_be_visible()
    expect(page.get_by_role("combobox", name="(2)")).to_have_value("place")
    expect(page.get_by_text("chybí tyto uložené sloupce: Sklad")).to_be_visible()
    press(page, "Vyzkoušet nanečisto")
    expect(page.get_by_role("group", name="Svozová místa")).to_contain_text("+3")
