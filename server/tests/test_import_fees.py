"""Importing fees for a quarter or a year, their billing, and villages' prices."""

import pytest

from aso.work.imports.fee_cells import billing_of
from aso.work.imports.headers import Sureness, meanings_of
from tests.support.importing import NOTHING, held, run_import, table

HEADERS = {
    "yearlyFee": "Roční cena|Cena za rok|Cena (Kč/rok)|Kč/rok|Paušál ročně|Roční cena bez DPH"
    "|Cena / rok|Annual price|Price per year|Jahrespreis|Preis pro Jahr|Prix annuel|Prix par an"
    "|Preço anual|Roční paušál|yearlyFee",
    "quarterlyFee": "Cena za čtvrtletí|Čtvrtletní cena|Kvartální paušál|Quarterly price"
    "|Preis pro Quartal|Prix trimestriel|Preço trimestral|quarterlyFee",
    "monthlyFee": "Cena za měsíc|Paušál|Mensalidade",
    "billing": "Fakturační období|Četnost fakturace|Billing period|Fakturace paušálu",
    "pricePerInhabitant": "Cena za obyvatele a rok|Cena (Kč/obyv./rok)|Preis je Einwohner"
    "|Price per inhabitant a year|Prix par habitant|pricePerInhabitant",
    "pricePerTonne": "Cena za tunu|Cena (Kč/t)|Price per tonne|Prix à la tonne|pricePerTonne",
    "inhabitants": "Počet obyvatel|Einwohner",
    None: "Roční cena s DPH|Cena za pololetí|Cena za půl roku|Cena za nádobu a rok"
    "|Cena pro rok 2027|Preis pro Tonne|Cena za obyvatele a měsíc",
}
BILLINGS = {
    "yearlyInAdvance": "ročně předem|Roční, dopředu|1x ročně předem|yearly in advance"
    "|jährlich im Voraus|Annuelle d’avance|anual antecipada|yearlyInAdvance",
    "quarterlyInArrears": "čtvrtletně|kvartálně zpětně|štvrťročne|quarterly|vierteljährlich"
    "|Trimestrielle à terme échu|trimestral postecipada",
    "monthlyInArrears": "měsíčně|Měsíčně zpětně|Monatlich nachträglich|mensal",
    None: "pololetně|2x ročně|e-mailem|měsíčně nebo ročně|předem i zpětně|ano",
}


def cases(texts):
    return [(text, meaning) for meaning, each in texts.items() for text in each.split("|")]


def fee_of(admin):
    [plan] = admin.get("servicePlans")
    return plan["monthlyFee"], plan["yearlyFee"], plan["billing"]


def undo(admin):
    run = next(run for run in admin.get("importRuns") if not run["isUndone"])
    admin.post(f"importRuns/{run['id']}/undo", {}, 200)


@pytest.mark.parametrize(("header", "field"), cases(HEADERS))
def test_a_price_is_known_by_its_unit(header, field):
    sure = {each.field for each in meanings_of(header) if each.sureness == Sureness.CLEARLY}
    assert sure == ({field} if field else set())


@pytest.mark.parametrize(("text", "billing"), cases(BILLINGS))
def test_a_way_of_billing_is_read_whole_or_not_at_all(text, billing):
    assert billing_of(text) == billing


def test_a_yearly_price_is_loaded_changed_and_undone(company, admin):
    yearly = table({"Roční cena": "2 400 Kč", "Fakturace": "předem"})
    assert run_import(company, yearly)["unusedColumns"] == []
    assert fee_of(admin) == (None, "2400.00", "yearlyInAdvance")
    assert run_import(company, yearly)["updated"] == NOTHING
    report = run_import(company, table({"Paušál": 210, "Fakturace": "čtvrtletně"}))
    assert "feeAMonth" in [each["code"] for each in report["assumptions"]]
    assert fee_of(admin) == ("210.00", None, "quarterlyInArrears")
    run_import(company, yearly)
    assert fee_of(admin) == (None, "2400.00", "yearlyInAdvance")
    undo(admin)
    assert fee_of(admin) == ("210.00", None, "quarterlyInArrears")
    undo(admin)
    undo(admin)
    assert (admin.get("servicePlans"), admin.get("charges")) == ([], [])


def test_fees_that_disagree_and_unknown_periods_are_held(company, admin):
    rows = table(
        {"monthlyFee": 83, "yearlyFee": 1000, "billing": "ročně předem"},
        {"monthlyFee": 100, "yearlyFee": 1000, "billing": "ročně", "place": "Škola"},
        {"yearlyFee": 1000, "billing": "pololetně", "place": "Hřiště"},
    )
    assert held(run_import(company, rows)) == [(3, "severalFees"), (4, "billing")]
    assert fee_of(admin) == (None, "1000.00", "yearlyInAdvance")


def test_a_village_comes_with_its_prices_and_population(company, admin):
    village = {"Cena za obyvatele a rok": 600, "Cena za tunu": 1500, "Počet obyvatel": 700}
    rows = table(village, village | {"Počet obyvatel": 70, "place": "Škola"})
    assert held(run_import(company, rows)) == [(3, "otherPopulation")]
    assert admin.get("servicePlans")[0]["pricePerTonne"] == "1500.00"
    assert company.cost() == "35000.00"
    for count, cost in ((720, "36000.00"), (740, "37000.00")):
        report = run_import(company, table(village | {"Počet obyvatel": count}))
        assert (report["updated"]["customers"], company.cost()) == (1, cost)
    for cost in ("36000.00", "35000.00"):
        undo(admin)
        assert company.cost() == cost
    undo(admin)
    assert (admin.get("populations"), admin.get("customers")) == ([], [])


def test_a_tonnes_price_is_not_taken_for_a_kilograms(company, admin):
    company.service("0.9", name="Suť", billBy="weight", weightFrom="ticket")
    rows = [
        {"place": "Dvůr", "service": "Suť", "price": 850},
        {"place": "Lom", "service": "Suť", "price": "0,85"},
        {"price": 850},
    ]
    assert held(run_import(company, table(*rows))) == [(2, "priceByTicket")]
    assert sorted(plan["price"] for plan in admin.get("servicePlans")) == ["0.85", "850.00"]
