"""An issued invoice in ISDOC 6.0.2.

A credit note's amounts are positive there, since its type carries the sign. The schema fixes the
order of the elements.
"""

import re
from collections.abc import Mapping
from decimal import Decimal
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from babel import Locale

from aso.foundation.core.money import round_money
from aso.money.invoices.contents import Line, Party, Seller, plain
from aso.money.invoices.models import Invoice
from aso.money.invoices.payment import domestic_account
from aso.money.invoices.phrases import days_of, language_of, name_of, tickets_of, vat_note_of
from aso.money.invoices.summing import vat_of_each
from aso.money.invoices.xml_writing import add, as_text

# ISDOC's codes.
_INVOICE = 1
_CREDIT_NOTE = 2
_BANK_TRANSFER = 42
_VAT_FROM_THE_BASE = 0

_STREET_AND_NUMBER = re.compile(r"(.*\S)\s+(\d[\w/]*)")


def render_isdoc(invoice: Invoice) -> bytes:
    root = Element("Invoice", xmlns="http://isdoc.cz/namespace/2013", version="6.0.2")
    _add_heading(root, invoice)
    _add_party(SubElement(root, "AccountingSupplierParty"), invoice.seller)
    _add_party(SubElement(root, "AccountingCustomerParty"), invoice.buyer)
    if invoice.order_number:
        order = SubElement(SubElement(root, "OrderReferences"), "OrderReference", id="order")
        add(order, "SalesOrderID", "")
        add(order, "ExternalOrderID", invoice.order_number)
    if invoice.corrected:
        _add_original(root, invoice.corrected)
    _add_lines(root, invoice)
    _add_taxes(root, invoice)
    _add_total(root, invoice)
    if not invoice.corrected:
        _add_payment(root, invoice)
    indent(root)
    content: bytes = tostring(root, "utf-8", xml_declaration=True)
    return content


def _add_heading(root: Element, invoice: Invoice) -> None:
    is_vat_payer = invoice.seller.is_vat_payer
    add(root, "DocumentType", _CREDIT_NOTE if invoice.corrected else _INVOICE)
    add(root, "ID", invoice.number)
    add(root, "UUID", invoice.uuid)
    add(root, "IssuingSystem", "ASO")
    add(root, "IssueDate", invoice.issue_date)
    if is_vat_payer:
        add(root, "TaxPointDate", invoice.supply_date)
    add(root, "VATApplicable", is_vat_payer)
    add(root, "ElectronicPossibilityAgreementReference", "")
    add(root, "Note", invoice.note)
    add(root, "LocalCurrencyCode", "CZK")
    add(root, "CurrRate", 1)
    add(root, "RefCurrRate", 1)


def _add_party(role: Element, party: Party) -> None:
    element = SubElement(role, "Party")
    add(SubElement(element, "PartyIdentification"), "ID", party.ico or "")
    add(SubElement(element, "PartyName"), "Name", party.name)
    _add_address(element, party)
    if party.dic:
        scheme = SubElement(element, "PartyTaxScheme")
        add(scheme, "CompanyID", party.dic)
        add(scheme, "TaxScheme", "VAT")
    if isinstance(party, Seller) and party.register_entry:
        add(SubElement(element, "RegisterIdentification"), "Preformatted", party.register_entry)
    if isinstance(party, Seller) and (party.phone or party.email):
        contact = SubElement(element, "Contact")
        add(contact, "Telephone", party.phone)
        add(contact, "ElectronicMail", party.email)


def _add_address(parent: Element, party: Party) -> None:
    parts = _STREET_AND_NUMBER.fullmatch(party.street or "")
    address = SubElement(parent, "PostalAddress")
    add(address, "StreetName", parts[1] if parts else party.street)
    add(address, "BuildingNumber", parts[2] if parts else "")
    add(address, "CityName", party.city)
    add(address, "PostalZone", party.postal_code or "")
    country = SubElement(address, "Country")
    add(country, "IdentificationCode", party.country)
    add(country, "Name", Locale("cs").territories.get(party.country, ""))


def _add_original(root: Element, corrected: Invoice) -> None:
    references = SubElement(root, "OriginalDocumentReferences")
    original = SubElement(references, "OriginalDocumentReference", id="original")
    add(original, "ID", corrected.number)
    add(original, "IssueDate", corrected.issue_date)
    add(original, "UUID", corrected.uuid)


def _add_lines(root: Element, invoice: Invoice) -> None:
    element = SubElement(root, "InvoiceLines")
    lines = invoice.lines
    for number, (line, vat) in enumerate(
        zip(lines, vat_of_each(lines, invoice.rates), strict=True), 1
    ):
        _add_line(element, invoice, line, number=number, vat=_signed(invoice, vat))


def _add_line(lines: Element, invoice: Invoice, line: Line, *, number: int, vat: Decimal) -> None:
    language = language_of(invoice)
    net = _signed(invoice, line.net)
    quantity = plain(_signed(invoice, line.quantity))
    element = SubElement(lines, "InvoiceLine")
    add(element, "ID", number)
    SubElement(element, "InvoicedQuantity", unitCode=as_text(line.unit or "")).text = quantity
    add(element, "LineExtensionAmount", net)
    add(element, "LineExtensionAmountTaxInclusive", net + vat)
    add(element, "LineExtensionTaxAmount", vat)
    add(element, "UnitPrice", line.unit_price)
    add(element, "UnitPriceTaxInclusive", round_money(line.unit_price * (1 + line.vat_rate / 100)))

    category = SubElement(element, "ClassifiedTaxCategory")
    add(category, "Percent", plain(line.vat_rate))
    add(category, "VATCalculationMethod", _VAT_FROM_THE_BASE)
    add(category, "VATApplicable", invoice.seller.is_vat_payer)

    days = days_of(line, language) if line.coverage else ", ".join(map(str, line.dates))
    add(element, "Note", "; ".join(filter(None, [days, tickets_of(line, language)])))
    add(element, "VATNote", vat_note_of(line, invoice))
    description = ", ".join(filter(None, [name_of(line, language), line.place]))
    add(SubElement(element, "Item"), "Description", description)


def _add_taxes(root: Element, invoice: Invoice) -> None:
    taxes = SubElement(root, "TaxTotal")
    for rate in invoice.rates:
        subtotal = SubElement(taxes, "TaxSubTotal")
        sums = {
            "TaxableAmount": _signed(invoice, rate.net),
            "TaxAmount": _signed(invoice, rate.vat),
            "TaxInclusiveAmount": _signed(invoice, rate.total),
        }
        _add_sums(subtotal, sums)
        category = SubElement(subtotal, "TaxCategory")
        add(category, "Percent", plain(rate.rate))
        add(category, "VATApplicable", invoice.seller.is_vat_payer)
    add(taxes, "TaxAmount", _signed(invoice, invoice.vat))


def _add_total(root: Element, invoice: Invoice) -> None:
    total = _signed(invoice, invoice.total)
    sums = {"TaxExclusiveAmount": _signed(invoice, invoice.net), "TaxInclusiveAmount": total}
    element = SubElement(root, "LegalMonetaryTotal")
    _add_sums(element, sums)
    add(element, "PaidDepositsAmount", 0)
    add(element, "PayableAmount", total)


def _add_sums(parent: Element, sums: Mapping[str, Decimal]) -> None:
    """ISDOC wants each sum three times: whole, claimed by deposits, and left. ASO takes none."""
    for name, amount in sums.items():
        add(parent, name, amount)
    for name in sums:
        add(parent, f"AlreadyClaimed{name}", 0)
    for name, amount in sums.items():
        add(parent, f"Difference{name}", amount)


def _add_payment(root: Element, invoice: Invoice) -> None:
    account = domestic_account(invoice.seller.iban)
    payment = SubElement(SubElement(root, "PaymentMeans"), "Payment")
    add(payment, "PaidAmount", invoice.total)
    add(payment, "PaymentMeansCode", _BANK_TRANSFER)
    details = SubElement(payment, "Details")
    add(details, "PaymentDueDate", invoice.due_date)
    add(details, "ID", account.number if account else "")
    add(details, "BankCode", account.bank_code if account else "")
    add(details, "Name", "")
    add(details, "IBAN", invoice.seller.iban)
    add(details, "BIC", "")
    add(details, "VariableSymbol", invoice.variable_symbol)


def _signed(invoice: Invoice, amount: Decimal) -> Decimal:
    return -amount if invoice.corrected_id else amount
