"""An issued invoice in ISDOC 6.0.2. A credit note's amounts are positive there: its type carries the sign."""

import re
from decimal import Decimal
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from babel import Locale

from aso.core.apportioning import apportion
from aso.core.money import HALER, format_money, round_money
from aso.invoices.models import Invoice, Party
from aso.invoices.payment import domestic_account
from aso.invoices.phrases import language_of, name_of
from aso.web.schemas import Data

_BANK_TRANSFER, _VAT_FROM_THE_BASE = 42, 0
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def render_isdoc(invoice: Invoice) -> bytes:
    root = Element("Invoice", xmlns="http://isdoc.cz/namespace/2013", version="6.0.2")
    _fill(root, _document(invoice))
    indent(root)
    content: bytes = tostring(root, "utf-8", xml_declaration=True)
    return content


def _fill(parent: Element, children: Data) -> None:
    """A list repeats its element, None leaves it out, and a pair is a text with its attributes."""
    for name, given in children.items():
        for value in given if isinstance(given, list) else [] if given is None else [given]:
            content, attributes = value if isinstance(value, tuple) else (value, {})
            element = SubElement(parent, name, {key: _text(each) for key, each in attributes.items()})
            if isinstance(content, dict):
                _fill(element, content)
            else:
                element.text = _text(content)


def _text(value: Any) -> str:
    if isinstance(value, Decimal):
        return format_money(abs(value))
    return str(value).lower() if isinstance(value, bool) else _NOT_IN_XML.sub(" ", str(value))


def _document(invoice: Invoice) -> Data:
    corrected, has_vat = invoice.corrected, invoice.seller["is_vat_payer"]
    original = corrected and {"ID": corrected.number, "IssueDate": corrected.issue_date, "UUID": corrected.uuid}
    sums = {"TaxExclusiveAmount": invoice.net, "TaxInclusiveAmount": invoice.total}
    return {
        "DocumentType": 2 if corrected else 1,
        "ID": invoice.number,
        "UUID": invoice.uuid,
        "IssuingSystem": "ASO",
        "IssueDate": invoice.issue_date,
        "TaxPointDate": invoice.supply_date,
        "VATApplicable": has_vat,
        "ElectronicPossibilityAgreementReference": "",
        "Note": invoice.note,
        "LocalCurrencyCode": "CZK",
        "CurrRate": 1,
        "RefCurrRate": 1,
        "AccountingSupplierParty": _party(invoice.seller),
        "AccountingCustomerParty": _party(invoice.buyer),
        "OriginalDocumentReferences": original and {"OriginalDocumentReference": (original, {"id": "original"})},
        "InvoiceLines": {"InvoiceLine": _lines(invoice)},
        "TaxTotal": {"TaxSubTotal": [_subtotal(rate, has_vat) for rate in invoice.rates], "TaxAmount": invoice.vat},
        "LegalMonetaryTotal": _without_deposits(sums) | {"PaidDepositsAmount": 0, "PayableAmount": invoice.total},
        "PaymentMeans": None if corrected else {"Payment": _payment(invoice)},
    }


def _party(party: Party) -> Data:
    address = re.fullmatch(r"(.*\S)\s+(\d[\w/]*)", party["street"])
    street, number = address.groups() if address else (party["street"], "")
    country = {"IdentificationCode": party["country"], "Name": Locale("cs").territories.get(party["country"], "")}
    town = {"CityName": party["city"], "PostalZone": party["postal_code"] or "", "Country": country}
    return {
        "Party": {
            "PartyIdentification": {"ID": party["ico"] or ""},
            "PartyName": {"Name": party["name"]},
            "PostalAddress": {"StreetName": street, "BuildingNumber": number} | town,
            "PartyTaxScheme": party["dic"] and {"CompanyID": party["dic"], "TaxScheme": "VAT"},
        }
    }


def _lines(invoice: Invoice) -> list[Data]:
    """Each rate's VAT is shared among its lines, so that they add up to it."""
    taxes = {}
    for rate in invoice.rates:
        bases = [abs(Decimal(line["net"])) for line in invoice.lines if line["vat_rate"] == rate["rate"]]
        taxes[rate["rate"]] = iter(apportion(abs(Decimal(rate["vat"])), bases, HALER))
    return [_line(invoice, n, line, next(taxes[line["vat_rate"]])) for n, line in enumerate(invoice.lines, 1)]


def _line(invoice: Invoice, number: int, line: Data, vat: Decimal) -> Data:
    net, price = abs(Decimal(line["net"])), Decimal(line["unit_price"])
    category = {"Percent": line["vat_rate"], "VATCalculationMethod": _VAT_FROM_THE_BASE}
    return {
        "ID": number,
        "InvoicedQuantity": (line["quantity"].lstrip("-"), {"unitCode": line["unit"] or ""}),
        "LineExtensionAmount": net,
        "LineExtensionAmountTaxInclusive": net + vat,
        "LineExtensionTaxAmount": vat,
        "UnitPrice": price,
        "UnitPriceTaxInclusive": round_money(price * (1 + Decimal(line["vat_rate"]) / 100)),
        "ClassifiedTaxCategory": category | {"VATApplicable": invoice.seller["is_vat_payer"]},
        "Note": ", ".join(line["dates"]),
        "Item": {"Description": ", ".join(filter(None, [name_of(line, language_of(invoice)), line["place"]]))},
    }


def _subtotal(rate: Data, has_vat: bool) -> Data:
    names = {"TaxableAmount": "net", "TaxAmount": "vat", "TaxInclusiveAmount": "total"}
    sums = _without_deposits({name: Decimal(rate[key]) for name, key in names.items()})
    return sums | {"TaxCategory": {"Percent": rate["rate"], "VATApplicable": has_vat}}


def _without_deposits(sums: Data) -> Data:
    claimed = {f"AlreadyClaimed{name}": 0 for name in sums}
    return sums | claimed | {f"Difference{name}": amount for name, amount in sums.items()}


def _payment(invoice: Invoice) -> Data:
    account, bank = domestic_account(invoice.seller["iban"]) or ("", "")
    details = {"PaymentDueDate": invoice.due_date, "ID": account, "BankCode": bank, "Name": ""}
    details |= {"IBAN": invoice.seller["iban"], "BIC": "", "VariableSymbol": invoice.variable_symbol}
    return {"PaidAmount": invoice.total, "PaymentMeansCode": _BANK_TRANSFER, "Details": details}
