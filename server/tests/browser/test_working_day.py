"""The whole main job, on Brno's bins."""

import json
import re
from urllib.parse import parse_qs, urlparse

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import (
    accept_invitation,
    choose,
    confirm,
    fill,
    follow,
    labelled,
    log_in,
    menu,
    press,
    rows,
    save,
)  # fmt: skip
from tests.support.importing import NOTHING
from tests.support.installation import CASES, new_environment, outside_data
from tests.support.server import aso, create_admin, running


@pytest.mark.slow
def test_from_the_citys_spreadsheet_to_the_statistics(open_page, tmp_path):
    command = (
        "import",
        outside_data("sites/brno_containers.csv"),
        "--mapping",
        CASES / "brno.mapping.json",
        "--json",
    )
    expected, environment = (
        json.loads((CASES / "brno.expected.json").read_bytes()),
        new_environment(tmp_path),
    )
    create_admin(environment)
    with running(environment) as server:
        report = json.loads(aso(environment, *command).stdout)
        assert report["created"] == expected["created"]
        assert [problem["row"] for problem in report["problems"]] == expected["heldRows"]
        assert json.loads(aso(environment, *command).stdout) == report | {
            "created": NOTHING,
            "updated": NOTHING,
        }

        office = open_page(server)
        log_in(office, "admin@example.com")
        expect(office).to_have_url(re.compile("/dashboard/admin$"))
        expect(office.get_by_role("link", name="Svozy 2,9k")).to_be_visible()
        follow(office, "Přidejte dvůr, odkud vozidla vyjíždějí")
        fill(
            office,
            {"Název": "Jedovnická", "Zeměpisná šířka": "49,1935", "Zeměpisná délka": "16,6657"},
        )
        save(office)

        menu(office, "Řidiči")
        follow(office, "Nový řidič")
        fill(office, {"Jméno a příjmení": "Jiří Řezníček", "E-mail": "jiri@example.com"})
        save(office)
        drivers_link = labelled(office, "Odkaz").input_value()

        menu(office, "Služby")
        follow(office, "Papír 1100 l")
        follow(office, "Upravit")
        press(office, "Přidat cenu")
        fill(office, {"Cena bez DPH": "165,50"})
        save(office)

        menu(office, "Zákazníci")
        follow(office, "Statutární město Brno")
        follow(office, "Upravit")
        fill(office, {"Jméno a příjmení": "Petra Malá", "Přihlašovací e-mail": "petra@example.com"})
        save(office)
        customers_link = labelled(office, "Odkaz").input_value()

        menu(office, "Svozy")
        expect(office.get_by_text("1–25 z 2 919")).to_be_visible()
        press(office, "Filtry")
        office.get_by_role("menuitemcheckbox", name="Služba").click()
        office.keyboard.press("Escape")
        choose(office, "Služba", "Papír 1100 l")
        expect(rows(office).filter(has_text="Papír 1100 l")).to_have_count(25)
        for _ in range(2):
            office.get_by_label("Vybrat stránku").first.check()
            press(office, "Další stránka")
            # The rows of the page before stay until these have come.
            expect(rows(office).locator(":checked")).to_have_count(0)
        for row in range(10):
            rows(office).nth(row).get_by_role("checkbox").check()
        press(office, "Přiřadit řidiče")
        expect(office.get_by_role("dialog")).to_contain_text("60 svozů")
        choose(office, "Řidič", "Řezníček", office.get_by_role("dialog"))
        confirm(office, "Přiřadit řidiče")

        cab = open_page(server, drivers_link, **PHONE)
        accept_invitation(cab)
        expect(cab).to_have_url(re.compile("/dashboard/driver$"))
        directions = cab.get_by_role("link", name="Otevřít navigaci").get_attribute("href")
        route = server.call("routes/current", token=server.token("jiri@example.com"))
        yard, first = route["stops"][:2]
        assert (yard["name"], sum(len(stop["pickupIds"]) for stop in route["stops"])) == (
            "Jedovnická",
            60,
        )
        assert parse_qs(urlparse(directions).query)["waypoints"][0].startswith(
            f"{first['lat']:.6f},{first['lon']:.6f}"
        )
        expect(cab.get_by_role("heading", name=first["name"])).to_be_visible()
        # The assignment's notice asks for this, although opening the page has just made the route.
        expect(cab.get_by_role("button", name="Vygenerovat trasu znovu")).to_be_visible()
        press(cab, "Hotovo")
        expect(cab.get_by_text("Zastávka 2 z")).to_be_visible()

        cost = f"{165.5 * len(first['pickupIds']):.2f} Kč".replace(".", ",")
        customer = open_page(server, customers_link)
        accept_invitation(customer)
        expect(customer).to_have_url(re.compile("/dashboard/customer$"))
        expect(
            customer.get_by_role("link")
            .filter(has_text=first["name"])
            .filter(has_text="Hotovo")
            .first
        ).to_be_visible()
        for page in (customer, office):
            menu(page, "Čerpané služby")
            expect(page.get_by_role("link", name="Cena bez DPH")).to_contain_text(cost)
            expect(rows(page)).to_have_text([re.compile("Papír 1100 l")])
