"""From a hauler's own spreadsheet to a calendar, and bulk work on what it made."""

import re

from playwright.sync_api import expect

from tests.browser.steps import (
    confirm,
    fill,
    follow,
    labelled,
    menu,
    press,
    rows,
    save,
    select,
    toast,
)
from tests.support.company import PASSWORD, weekly
from tests.support.installation import new_environment
from tests.support.register import register_zip
from tests.support.server import running
from tests.support.spreadsheets import sheet_of

MESSY = """Svozový plán 2027;;;;;;;;
;;;;;;;;
ODBĚRATEL;IČ;Adresa;Obec;Co vozíme;Objem (l);Jak často;Dny;Cena za svoz
Pekárna Žitný s.r.o.;79065;Kovářská 12;Kroměříž;Směsný odpad;240;2x TÝDNĚ;Po, Čt;"1 250,50 Kč"
;;;;;;;;
Pekárna Žitný s.r.o.;79065;Kovářská 12;Kroměříž;Papír;1 100;1x14 sudý;úterý;165,-
Penzion U Řeky;;Kovářská 5;Kroměříž;Sklo;240;1x14;pátek;120
Penzion U Řeky;;Kovářská 5;Kroměříž;Bioodpad;240;1x30 první;St;78
""".replace("\n", "\r\n").encode("cp1250")


def drop_file(page, name, content):
    page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content}
    )


def downloaded(page, action):
    with page.expect_download() as download:
        action()
    return sheet_of(download.value.path().read_bytes())


def day(page, date):
    return page.locator(f".calendar-day[data-date='{date}']")


def days_with(page, words):
    cells = page.locator(".calendar-day").filter(has_text=words)
    expect(cells.first).to_be_visible()
    return [cell.get_attribute("data-date")[5:] for cell in cells.all()]


def test_an_empty_installation_and_a_messy_file_give_a_correct_calendar(open_page, tmp_path):
    with running(new_environment(tmp_path)) as server:
        page = open_page(server, server.wait_for("/setup?token=").split()[-1])
        fill(
            page,
            {"Jméno a příjmení": "První", "E-mail": "first@example.com", "Nové heslo": "short"},
        )
        press(page, "Vytvořit účet")
        expect(page.get_by_role("alert")).to_have_text("Heslo musí mít alespoň 8 znaků.")
        page.locator("[name=password]").fill(PASSWORD)
        press(page, "Vytvořit účet")
        follow(page, "Vyplňte údaje své firmy")
        fill(page, {"Název": "Svozy s.r.o."})
        press(page, "Uložit")
        expect(page.get_by_role("heading", name="Nastavení")).to_be_visible()
        menu(page, "Přehled")
        follow(page, "Naimportujte svou tabulku")

        drop_file(page, "svozy.csv", MESSY)
        expect(page.get_by_role("combobox", name="Kódování")).to_have_text("Windows-1250")
        expect(page.get_by_label("Jak často")).to_have_value("frequency")
        page.get_by_label("Co vozíme").select_option(label="Služba")
        page.get_by_label("Dny", exact=True).select_option(label="Datum prvního svozu")
        press(page, "Vyzkoušet nanečisto")
        expect(toast(page, "Žádný řádek nelze importovat")).to_be_visible()
        expect(page.get_by_role("button", name="Importovat")).to_be_hidden()
        press(page, "Zpět")
        page.get_by_label("Dny", exact=True).select_option(label="Dny v týdnu")
        press(page, "Uložit přiřazení")
        fill(page.get_by_role("dialog"), {"Název": "Naše tabulka"})
        confirm(page, "Uložit přiřazení")
        press(page, "Vyzkoušet nanečisto")
        expect(page.get_by_role("group", name="Plány")).to_contain_text("+3")
        expect(page.get_by_role("group", name="Zadrženo")).to_contain_text("7„1x14“ neříká")
        starts = []
        page.on("response", lambda it: it.url.endswith("/imports") and starts.append(it))
        # Both clicks come before the page is drawn again.
        page.get_by_role("button", name="Importovat").evaluate("it => (it.click(), it.click())")
        expect(toast(page, "Import je hotový")).to_be_visible()
        assert len({start.json()["id"] for start in starts}) == 1

        held = downloaded(page, lambda: press(page, "Stáhnout zadržené řádky"))
        assert held["A2"].value.startswith("Jak často: „1x14“ neříká")
        held["I2"] = "1x14 lichý"
        held.parent.save(tmp_path / "fixed.xlsx")
        press(page, "Jiný soubor")
        drop_file(page, "fixed.xlsx", (tmp_path / "fixed.xlsx").read_bytes())
        select(page, "Uložené přiřazení", "Naše tabulka")
        press(page, "Vyzkoušet nanečisto")
        expect(page.get_by_role("group", name="Plány")).to_contain_text("+1")
        press(page, "Importovat")

        follow(page, "Dohledat polohy (2)")
        drop_file(page, "ruian.zip", register_zip())
        expect(toast(page, "Nalezeno: 1. K potvrzení: 1.")).to_be_visible()
        press(page, "Kovářská 300/5, 767 01 Kroměříž")
        expect(page.get_by_text("Žádná shoda nečeká na potvrzení.")).to_be_visible()

        menu(page, "Kalendář")
        assert days_with(page, "Směsný odpad 240 l")[:4] == ["03-01", "03-04", "03-08", "03-11"]
        assert days_with(page, "Papír 1100 l") == ["03-09", "03-23"]
        assert days_with(page, "Sklo 240 l") == ["03-05", "03-19", "04-02"]
        assert days_with(page, "Bioodpad 240 l") == ["03-03"]
        token = server.token("first@example.com")
        assert (
            server.call("customers?ico=00079065", token=token)[0]["customerName"]
            == "Pekárna Žitný s.r.o."
        )
        assert server.call("servicePlans", token=token)[0]["price"] == "1250.50"


def test_an_address_suggestion_fills_the_town_and_the_position(company, admin, office):
    page = office("/addresses")
    drop_file(page, "ruian.zip", register_zip())
    expect(page.get_by_text("Načtených obcí: 2")).to_be_visible()
    page.goto("/pickupPlaces/create")
    fill(page, {"Název": "Pekárna", "Ulice a číslo": "kovarska 12"})
    page.get_by_role("option", name="Kovářská 120/12").click()
    expect(labelled(page, "Zeměpisná šířka")).to_have_value(re.compile("49,5381"))
    page.get_by_role("group", name="Mapa").click(position={"x": 100, "y": 100})
    expect(labelled(page, "Zeměpisná šířka")).not_to_have_value(re.compile("49,5381"))
    save(page)
    [place] = admin.get("pickupPlaces")
    assert (place["street"], place["city"], round(place["lat"], 1)) == (
        "Kovářská 120/12",
        "Kroměříž",
        49.5,
    )


def test_all_matches_are_edited_exported_deactivated_and_restored(company, admin, office):
    for number in range(30):
        company.customer(customerName=f"=Žďár {number:02}", ico="00079065")
    other = company.customer(customerName="Jinde")
    page = office("/customers")

    def with_all(action):
        page.get_by_label("Vybrat stránku").first.click()
        press(page, "Vybrat vše (30)")
        press(page, action)

    page.get_by_label("Hledat", exact=True).fill("zdar")
    expect(page.get_by_text("1–25 z 30")).to_be_visible()
    with_all("Změnit pole")
    select(page, "Pole", "Splatnost (dní)")
    fill(page.get_by_role("dialog"), {"Splatnost (dní)": 30})
    confirm(page, "Změnit pole")
    press(page, "Export")
    header, *exported = downloaded(page, page.get_by_role("menuitem", name="Excel").click).values
    assert (len(exported), exported[0][:2]) == (30, ("=Žďár 00", "00079065"))
    assert {row[header.index("Splatnost (dní)")] for row in exported} == {30}

    with_all("Deaktivovat")
    confirm(page, "Deaktivovat")
    assert admin.ids("customers") == [other["id"]]
    press(page, "Filtry")
    page.get_by_role("menuitemcheckbox", name="Aktivní").click()
    page.keyboard.press("Escape")
    expect(page.get_by_text("1–25 z 30")).to_be_visible()
    with_all("Obnovit")
    confirm(page, "Obnovit")
    page.goto(f"/customers/{admin.ids('customers')[0]}/show")
    page.get_by_role("tab", name="Historie změn").click()
    expect(page.get_by_role("listitem").filter(has_text="Splatnost (dní): – → 30")).to_contain_text(
        "Adéla Správcová"
    )


def test_filters_and_columns_are_remembered(company, office):
    company.customer(customerName="Žďár", dic="CZ123")
    company.customer()
    page = office("/customers")
    press(page, "Sloupce")
    page.get_by_role("switch", name="DIČ").click()
    page.keyboard.press("Escape")
    page.get_by_label("Hledat", exact=True).fill("zdar")
    expect(rows(page)).to_have_count(1)
    press(page, "Filtry")
    page.get_by_role("menuitem", name="Uložit tento filtr").click()
    fill(page, {"Název filtru": "Vysočina"})
    confirm(page, "Uložit")
    page.get_by_label("Hledat", exact=True).fill("")
    expect(rows(page)).to_have_count(2)
    page.reload()
    press(page, "Filtry")
    page.get_by_role("menuitem", name="Vysočina").click()
    expect(rows(page)).to_have_text([re.compile("Žďár.*CZ123")])


def test_prices_are_raised_from_a_date(company, admin, office):
    company.service(96)
    page = office("/services")
    rows(page).get_by_role("checkbox").click()
    press(page, "Zvýšit ceny")
    fill(page, {"O kolik procent": "4,5"})
    confirm(page, "Zvýšit ceny")
    assert admin.get("services")[0]["prices"][-1] == {"validFrom": "2027-04-01", "price": "100.32"}


def test_an_unpriced_service_is_marked_in_statistics_and_priced_from_the_list(
    company, books, office
):
    books.done(books.work(service=company.service(None)))
    page = office("/statistics")
    expect(rows(page)).to_contain_text("Neoceněné položky: 1")
    menu(page, "Služby")
    press(page, "Doplnit cenu")
    fill(page, {"Cena bez DPH": "60,50", "Platí od": "2027-01-01"})
    confirm(page, "Doplnit cenu")
    expect(rows(page)).to_contain_text("60,50")
    expect(page).to_have_url(re.compile("/services$"))


def test_a_plan_changes_from_a_date_and_warns_of_week_53(company, admin, office):
    plan = company.plan()
    page = office(f"/servicePlans/{plan['id']}")
    fill(page, {"Změna platí od": "2032-11-01"})
    press(page, "Sudé týdny")
    expect(toast(page, "Rok má 53 týdnů")).to_contain_text("mezi 20. 12. 2032 a 10. 1. 2033")
    press(page, "Přidat přerušení")
    save(page)
    expect(page.get_by_text("Od 1. 11. 2032: Sudé týdny: pondělí")).to_be_visible()
    assert company.dates(plan)[:2] == ["2027-03-15", "2027-03-22"]


def test_the_calendar_moves_a_pickup_slides_a_holiday_and_takes_an_order(company, office):
    plan = company.plan(company.work(place=company.place(name="Náves")), rules=weekly(1))
    page = office("/calendar")
    day(page, "2027-03-08").get_by_text("Náves").hover()
    page.mouse.down()
    target = day(page, "2027-03-10").bounding_box()
    page.mouse.move(target["x"] + 40, target["y"] + 60, steps=10)
    page.mouse.up()
    expect(toast(page, "Svoz je přesunut na st 10. 3. 2027")).to_be_visible()
    for choice, last in (
        ("Posunout zbytek týdne o den", "2027-03-30"),
        ("Svážet jako obvykle", "2027-03-29"),
    ):
        page.get_by_text("Velikonoční pondělí", exact=True).click()
        page.get_by_label(choice).check()
        confirm(page, "Uložit")
        assert company.dates(plan)[:5] == [
            "2027-03-01",
            "2027-03-10",
            "2027-03-15",
            "2027-03-22",
            last,
        ]
    assert company.admin.get("closures") == []
    day(page, "2027-03-17").click(position={"x": 30, "y": 70})
    expect(labelled(page, "Datum")).to_have_value("17. 3. 2027")


def test_a_busy_day_shows_a_count_that_opens_into_a_list(company, office):
    work = company.work()
    for _ in range(6):
        company.plan(work)
    page = office("/calendar?date=2027-09-01")
    expect(day(page, "2027-09-06")).to_contain_text("6× Periodický svoz")
    press(page, "Dnes")
    day(page, "2027-03-08").get_by_text("6× Periodický svoz").click()
    expect(page.get_by_role("row").filter(has_text="Naplánováno")).to_have_count(6)


def test_search_works_from_the_keyboard_and_a_page_can_be_bookmarked(company, office):
    company.customer(customerName="Pekárna Žitný")
    page = office()
    expect(page.get_by_role("heading", name="Než vyjedete")).to_be_visible()
    expect(page.get_by_role("navigation").get_by_role("link", name="Nastavení")).to_be_in_viewport(
        ratio=1
    )
    page.keyboard.press("Control+k")
    page.keyboard.type("zitny")
    expect(page.get_by_role("option")).to_have_text(["Pekárna Žitný"])
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Pekárna Žitný")).to_be_visible()
    press(page, "Záložky")
    page.get_by_role("menuitem", name="Přidat").click()
    confirm(page, "Uložit")
    page = office()
    press(page, "Záložky")
    page.get_by_role("menuitem", name="Pekárna Žitný").click()
    expect(page).to_have_url(re.compile("/customers/"))


def test_enter_waits_for_the_answer_to_what_is_typed_now(company, office):
    company.customer(customerName="Pekárna Žitný")
    company.customer(customerName="Obec Lipí")
    page = office()
    search = page.get_by_role("combobox", name="Hledat všude")
    search.fill("zitny")
    expect(page.get_by_role("option")).to_have_text(["Pekárna Žitný"])
    held = []
    page.route("**/api/search?*", lambda route: held.append(route))
    with page.expect_request("**/api/search?*"):
        search.fill("lipi")
    search.press("Enter")
    held[0].continue_()
    expect(page.get_by_role("heading", name="Obec Lipí")).to_be_visible()


def test_the_language_follows_the_account(company, admin, office):
    page = office("/settings")
    select(page, "Jazyk", "Português")
    expect(page.get_by_role("heading", name="Definições")).to_be_visible()
    assert admin.get(f"users/{admin.id}")["locale"] == "pt"
