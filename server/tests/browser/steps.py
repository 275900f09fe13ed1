"""What a person does on a page, by roles and labels."""

import re

from playwright.sync_api import expect

from tests.support.company import PASSWORD


def labelled(page, label):
    return page.get_by_label(re.compile(rf"^{re.escape(label)}\s*\*?$")).and_(
        page.locator("input:not([type=checkbox]), textarea")
    )


def go(page, path):
    """Without a reload, which is slow and would reset the samples."""
    page.evaluate(
        """path => {
          history.pushState(null, "", path);
          dispatchEvent(new PopStateEvent("popstate"));
        }""",
        path,
    )


def fill(page, values):
    for label, value in values.items():
        labelled(page, label).first.fill(str(value))


def choose(page, label, name, within=None):
    """In a searchable list of records."""
    labelled(within or page, label).first.fill(name)
    page.get_by_role("option", name=name).first.click()


def select(page, label, name, within=None):
    (within or page).get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=name, exact=True).click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def menu(page, name):
    page.get_by_role("navigation", name="Menu").get_by_role(
        "link", name=re.compile(rf"^{name}( [\d,k]+)?$")
    ).click()


def save(page):
    press(page, "Uložit")
    expect(page).to_have_url(re.compile("/show"))


def confirm(page, name):
    dialog = page.get_by_role("dialog")
    press(dialog, name)
    expect(dialog).to_be_hidden()


def log_in(page, email):
    fill(page, {"E-mail": email, "Heslo": PASSWORD})
    press(page, "Přihlásit se")


def accept_invitation(page):
    fill(page, {"Nové heslo": PASSWORD})
    press(page, "Uložit a přihlásit se")


def rows(page):
    return page.locator("tbody tr")


def toast(page, words):
    return page.get_by_role("alert").filter(has_text=words)


def sent(cab, timeout=None):
    """Waits until the driver's reports have reached the server."""
    expect(cab.get_by_text("Neodesláno")).to_be_hidden(timeout=timeout)
