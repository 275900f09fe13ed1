"""An issued invoice in ISDOC 6.0.2. A credit note's amounts are positive there: its type carries
the sign.
"""

import re
from decimal import Decimal
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from babel import Locale

from aso.foundation.core.apportioning import apportion
from aso.foundation.core.money import HALER, format_money, round_money
from aso.foundation.web.schemas import Data
from aso.money.invoices.contents import ZERO, plain
from aso.money.invoices.models import Invoice, Party
from aso.money.invoices.payment import domestic_account
from aso.money.invoices.phrases import days_of, language_of, name_of, vat_note_of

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
            element = SubElement(
                parent, name, {key: _text(each) for key, each in attributes.items()}
            )
            if isinstance(content, dict):
                _fill(element, content)
            else:
                element.text = _text(content)


def _text(value: Any) -> str:
    if isinstance(value, Decimal):
        return format_money(value)
    return str(value).lower() if isinstance(value, bool) else _NOT_IN_XML.sub(" ", str(value))


def _document(invoice: Invoice) -> Data:
    corrected, has_vat = invoice.corrected, invoice.seller["is_vat_payer"]
    original = corrected and {
        "ID": corrected.number,
        "IssueDate": corrected.issue_date,
        "UUID": corrected.uuid,
    }
    net, vat, total = (
        _signed(invoice, amount) for amount in (invoice.net, invoice.vat, invoice.total)
    )
    sums = {"TaxExclusiveAmount": net, "TaxInclusiveAmount": total}
    return {
        "DocumentType": 2 if corrected else 1,
        "ID": invoice.number,
        "UUID": invoice.uuid,
        "IssuingSystem": "ASO",
        "IssueDate": invoice.issue_date,
        "TaxPointDate": invoice.supply_date if has_vat else None,
        "VATApplicable": has_vat,
        "ElectronicPossibilityAgreementReference": "",
        "Note": invoice.note,
        "LocalCurrencyCode": "CZK",
        "CurrRate": 1,
        "RefCurrRate": 1,
        "AccountingSupplierParty": _party(invoice.seller),
        "AccountingCustomerParty": _party(invoice.buyer),
        "OriginalDocumentReferences": original
        and {"OriginalDocumentReference": (original, {"id": "original"})},
        "InvoiceLines": {"InvoiceLine": _lines(invoice)},
        "TaxTotal": {
            "TaxSubTotal": [_subtotal(invoice, rate) for rate in invoice.rates],
            "TaxAmount": vat,
        },
        "LegalMonetaryTotal": _without_deposits(sums)
        | {"PaidDepositsAmount": 0, "PayableAmount": total},
        "PaymentMeans": None if corrected else {"Payment": _payment(invoice)},
    }


def _signed(invoice: Invoice, amount: Decimal | str) -> Decimal:
    return ZERO - Decimal(amount) if invoice.corrected_id else Decimal(amount)


def _party(party: Party) -> Data:
    entry = party.get("register_entry")
    address = re.fullmatch(r"(.*\S)\s+(\d[\w/]*)", party["street"])
    street, number = address.groups() if address else (party["street"], "")
    country = {
        "IdentificationCode": party["country"],
        "Name": Locale("cs").territories.get(party["country"], ""),
    }
    town = {"CityName": party["city"], "PostalZone": party["postal_code"] or "", "Country": country}
    return {
        "Party": {
            "PartyIdentification": {"ID": party["ico"] or ""},
            "PartyName": {"Name": party["name"]},
            "PostalAddress": {"StreetName": street, "BuildingNumber": number} | town,
            "PartyTaxScheme": party["dic"] and {"CompanyID": party["dic"], "TaxScheme": "VAT"},
            "RegisterIdentification": {"Preformatted": entry} if entry else None,
        }
    }


def _lines(invoice: Invoice) -> list[Data]:
    """Each rate's VAT is shared among its lines, so that they add up to it."""
    taxes = {}
    for rate in invoice.rates:
        bases = [
            _signed(invoice, line["net"])
            for line in invoice.lines
            if line["vat_rate"] == rate["rate"]
        ]
        taxes[rate["rate"]] = iter(
            _shares(_signed(invoice, rate["vat"]), bases, Decimal(rate["rate"]))
        )
    return [
        _line(invoice, n, line, next(taxes[line["vat_rate"]]))
        for n, line in enumerate(invoice.lines, 1)
    ]


def _shares(vat: Decimal, bases: list[Decimal], rate: Decimal) -> list[Decimal]:
    """A discount has the tax of its own base, and the other lines share what is then left."""
    if all(base <= 0 for base in bases) and vat < 0:
        return [ZERO - share for share in apportion(-vat, [-base for base in bases], HALER)]
    own = [ZERO + round_money(base * rate / 100) if base < 0 else ZERO for base in bases]
    shared = apportion(vat - sum(own), [max(base, ZERO) for base in bases], HALER)
    return [first + second for first, second in zip(own, shared, strict=True)]


def _line(invoice: Invoice, number: int, line: Data, vat: Decimal) -> Data:
    net, price, language = (
        _signed(invoice, line["net"]),
        Decimal(line["unit_price"]),
        language_of(invoice),
    )
    category = {"Percent": line["vat_rate"], "VATCalculationMethod": _VAT_FROM_THE_BASE}
    return {
        "ID": number,
        "InvoicedQuantity": (
            plain(_signed(invoice, line["quantity"])),
            {"unitCode": line["unit"] or ""},
        ),
        "LineExtensionAmount": net,
        "LineExtensionAmountTaxInclusive": net + vat,
        "LineExtensionTaxAmount": vat,
        "UnitPrice": price,
        "UnitPriceTaxInclusive": round_money(price * (1 + Decimal(line["vat_rate"]) / 100)),
        "ClassifiedTaxCategory": category | {"VATApplicable": invoice.seller["is_vat_payer"]},
        "Note": days_of(line, language) if line.get("coverage") else ", ".join(line["dates"]),
        "VATNote": vat_note_of(line, invoice),
        "Item": {"Description": ", ".join(filter(None, [name_of(line, language), line["place"]]))},
    }


def _subtotal(invoice: Invoice, rate: Data) -> Data:
    names = {"TaxableAmount": "net", "TaxAmount": "vat", "TaxInclusiveAmount": "total"}
    sums = _without_deposits({name: _signed(invoice, rate[key]) for name, key in names.items()})
    return sums | {
        "TaxCategory": {"Percent": rate["rate"], "VATApplicable": invoice.seller["is_vat_payer"]}
    }


def _without_deposits(sums: Data) -> Data:
    claimed = {f"AlreadyClaimed{name}": 0 for name in sums}
    return sums | claimed | {f"Difference{name}": amount for name, amount in sums.items()}


def _payment(invoice: Invoice) -> Data:
    account, bank = domestic_account(invoice.seller["iban"]) or ("", "")
    details = {"PaymentDueDate": invoice.due_date, "ID": account, "BankCode": bank, "Name": ""}
    details |= {
        "IBAN": invoice.seller["iban"],
        "BIC": "",
        "VariableSymbol": invoice.variable_symbol,
    }
    return {"PaidAmount": invoice.total, "PaymentMeansCode": _BANK_TRANSFER, "Details": details}
