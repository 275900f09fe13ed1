"""An issued invoice in ISDOC 6.0.2.

A credit note's amounts are positive there, since its type carries the sign. The schema fixes the
order of the elements.
"""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from babel import Locale

from aso.foundation.core.apportioning import apportion
from aso.foundation.core.money import HALER, format_money, round_money
from aso.money.invoices.contents import ZERO, Line, Party, Seller, plain
from aso.money.invoices.models import Invoice
from aso.money.invoices.payment import domestic_account
from aso.money.invoices.phrases import days_of, language_of, name_of, tickets_of, vat_note_of
from aso.money.invoices.summing import vat_of

# ISDOC's codes.
_INVOICE = 1
_CREDIT_NOTE = 2
_BANK_TRANSFER = 42
_VAT_FROM_THE_BASE = 0

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_STREET_AND_NUMBER = re.compile(r"(.*\S)\s+(\d[\w/]*)")

_Value = str | int | bool | Decimal | date


def render_isdoc(invoice: Invoice) -> bytes:
    root = Element("Invoice", xmlns="http://isdoc.cz/namespace/2013", version="6.0.2")
    _add_heading(root, invoice)
    _add_party(SubElement(root, "AccountingSupplierParty"), invoice.seller)
    _add_party(SubElement(root, "AccountingCustomerParty"), invoice.buyer)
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
    _add(root, "DocumentType", _CREDIT_NOTE if invoice.corrected else _INVOICE)
    _add(root, "ID", invoice.number)
    _add(root, "UUID", invoice.uuid)
    _add(root, "IssuingSystem", "ASO")
    _add(root, "IssueDate", invoice.issue_date)
    if is_vat_payer:
        _add(root, "TaxPointDate", invoice.supply_date)
    _add(root, "VATApplicable", is_vat_payer)
    _add(root, "ElectronicPossibilityAgreementReference", "")
    _add(root, "Note", invoice.note)
    _add(root, "LocalCurrencyCode", "CZK")
    _add(root, "CurrRate", 1)
    _add(root, "RefCurrRate", 1)


def _add_party(role: Element, party: Party) -> None:
    element = SubElement(role, "Party")
    _add(SubElement(element, "PartyIdentification"), "ID", party.ico or "")
    _add(SubElement(element, "PartyName"), "Name", party.name)
    _add_address(element, party)
    if party.dic:
        scheme = SubElement(element, "PartyTaxScheme")
        _add(scheme, "CompanyID", party.dic)
        _add(scheme, "TaxScheme", "VAT")
    if isinstance(party, Seller) and party.register_entry:
        _add(SubElement(element, "RegisterIdentification"), "Preformatted", party.register_entry)


def _add_address(parent: Element, party: Party) -> None:
    parts = _STREET_AND_NUMBER.fullmatch(party.street or "")
    address = SubElement(parent, "PostalAddress")
    _add(address, "StreetName", parts[1] if parts else party.street)
    _add(address, "BuildingNumber", parts[2] if parts else "")
    _add(address, "CityName", party.city)
    _add(address, "PostalZone", party.postal_code or "")
    country = SubElement(address, "Country")
    _add(country, "IdentificationCode", party.country)
    _add(country, "Name", Locale("cs").territories.get(party.country, ""))


def _add_original(root: Element, corrected: Invoice) -> None:
    references = SubElement(root, "OriginalDocumentReferences")
    original = SubElement(references, "OriginalDocumentReference", id="original")
    _add(original, "ID", corrected.number)
    _add(original, "IssueDate", corrected.issue_date)
    _add(original, "UUID", corrected.uuid)


def _add_lines(root: Element, invoice: Invoice) -> None:
    """Each rate's VAT is shared among its lines, so that they add up to it."""
    shares_by_rate = {}
    for rate in invoice.rates:
        nets = [_signed(invoice, line.net) for line in invoice.lines if line.vat_rate == rate.rate]
        shares_by_rate[rate.rate] = iter(_shares(_signed(invoice, rate.vat), nets, rate.rate))
    lines = SubElement(root, "InvoiceLines")
    for number, line in enumerate(invoice.lines, 1):
        _add_line(lines, invoice, line, number=number, vat=next(shares_by_rate[line.vat_rate]))


def _shares(vat: Decimal, nets: Sequence[Decimal], rate: Decimal) -> list[Decimal]:
    """A discount has the tax of its own base, and the other lines share what is then left."""
    if vat < 0 and all(net <= 0 for net in nets):
        return [-share for share in apportion(-vat, [-net for net in nets], HALER)]
    of_discounts = [vat_of(min(net, ZERO), rate) for net in nets]
    of_others = apportion(vat - sum(of_discounts), [max(net, ZERO) for net in nets], HALER)
    return [own + shared for own, shared in zip(of_discounts, of_others, strict=True)]


def _add_line(lines: Element, invoice: Invoice, line: Line, *, number: int, vat: Decimal) -> None:
    language = language_of(invoice)
    net = _signed(invoice, line.net)
    quantity = plain(_signed(invoice, line.quantity))
    element = SubElement(lines, "InvoiceLine")
    _add(element, "ID", number)
    SubElement(element, "InvoicedQuantity", unitCode=_text(line.unit or "")).text = quantity
    _add(element, "LineExtensionAmount", net)
    _add(element, "LineExtensionAmountTaxInclusive", net + vat)
    _add(element, "LineExtensionTaxAmount", vat)
    _add(element, "UnitPrice", line.unit_price)
    _add(element, "UnitPriceTaxInclusive", round_money(line.unit_price * (1 + line.vat_rate / 100)))

    category = SubElement(element, "ClassifiedTaxCategory")
    _add(category, "Percent", plain(line.vat_rate))
    _add(category, "VATCalculationMethod", _VAT_FROM_THE_BASE)
    _add(category, "VATApplicable", invoice.seller.is_vat_payer)

    days = days_of(line, language) if line.coverage else ", ".join(map(str, line.dates))
    _add(element, "Note", "; ".join(filter(None, [days, tickets_of(line, language)])))
    _add(element, "VATNote", vat_note_of(line, invoice))
    description = ", ".join(filter(None, [name_of(line, language), line.place]))
    _add(SubElement(element, "Item"), "Description", description)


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
        _add(category, "Percent", plain(rate.rate))
        _add(category, "VATApplicable", invoice.seller.is_vat_payer)
    _add(taxes, "TaxAmount", _signed(invoice, invoice.vat))


def _add_total(root: Element, invoice: Invoice) -> None:
    total = _signed(invoice, invoice.total)
    sums = {"TaxExclusiveAmount": _signed(invoice, invoice.net), "TaxInclusiveAmount": total}
    element = SubElement(root, "LegalMonetaryTotal")
    _add_sums(element, sums)
    _add(element, "PaidDepositsAmount", 0)
    _add(element, "PayableAmount", total)


def _add_sums(parent: Element, sums: Mapping[str, Decimal]) -> None:
    """ISDOC wants each sum three times: whole, claimed by deposits, and left. ASO takes none."""
    for name, amount in sums.items():
        _add(parent, name, amount)
    for name in sums:
        _add(parent, f"AlreadyClaimed{name}", 0)
    for name, amount in sums.items():
        _add(parent, f"Difference{name}", amount)


def _add_payment(root: Element, invoice: Invoice) -> None:
    account = domestic_account(invoice.seller.iban)
    payment = SubElement(SubElement(root, "PaymentMeans"), "Payment")
    _add(payment, "PaidAmount", invoice.total)
    _add(payment, "PaymentMeansCode", _BANK_TRANSFER)
    details = SubElement(payment, "Details")
    _add(details, "PaymentDueDate", invoice.due_date)
    _add(details, "ID", account.number if account else "")
    _add(details, "BankCode", account.bank_code if account else "")
    _add(details, "Name", "")
    _add(details, "IBAN", invoice.seller.iban)
    _add(details, "BIC", "")
    _add(details, "VariableSymbol", invoice.variable_symbol)


def _signed(invoice: Invoice, amount: Decimal) -> Decimal:
    return -amount if invoice.corrected_id else amount


def _add(parent: Element, name: str, value: _Value | None) -> None:
    """None leaves the element out."""
    if value is not None:
        SubElement(parent, name).text = _text(value)


def _text(value: _Value) -> str:
    if isinstance(value, Decimal):
        return format_money(value)
    if isinstance(value, bool):
        return str(value).lower()
    return _NOT_IN_XML.sub(" ", str(value))
