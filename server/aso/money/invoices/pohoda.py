"""Issued documents as a data pack that the accounting program Pohoda imports.

A credit note's amounts are negative there. Its schema limits the length of each text.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from typing import IO
from xml.etree.ElementTree import Element, SubElement, tostring
from xml.sax.saxutils import XMLGenerator
from xml.sax.xmlreader import AttributesImpl

from sqlalchemy import select

from aso.foundation.company.models import the_company
from aso.foundation.core.database import batches, db
from aso.money.invoices import phrases as words
from aso.money.invoices.contents import Party, plain
from aso.money.invoices.models import Invoice
from aso.money.invoices.payment import domestic_account
from aso.money.invoices.postings import PostedLine, Postings
from aso.money.invoices.summing import vat_of_each
from aso.money.invoices.xml_writing import add

_NAMESPACES = {
    f"xmlns:{prefix}": f"http://www.stormware.cz/schema/version_2/{name}.xsd"
    for prefix, name in (("dat", "data"), ("inv", "invoice"), ("typ", "type"))
}
# Each rate's name on an item, and in the summary. Any other is historic.
_RATES = {
    Decimal(21): ("high", "priceHigh"),
    Decimal(12): ("low", "priceLow"),
    Decimal(0): ("none", "priceNone"),
}
_HISTORIC = ("historyThird", "price3")


def write_pohoda(file: IO[bytes], ids: Sequence[int], first: date, last: date) -> None:
    """A few documents at a time, since a year's would not fit into memory."""
    # Pohoda knows a document that it has imported by these ids, so the pack's stays the same.
    pack = {"version": "2.0", "id": "ASO", "application": "ASO", "note": f"{first} – {last}"}
    if ico := the_company().ico:
        pack["ico"] = ico
    frame = XMLGenerator(file, "utf-8")
    frame.startDocument()
    frame.startElement("dat:dataPack", AttributesImpl(_NAMESPACES | pack))
    postings = Postings()
    for batch in batches(ids, 200):
        chosen = select(Invoice).where(Invoice.id.in_(batch)).options(Invoice.with_items())
        invoices = db.session.scalars(chosen.order_by(Invoice.year, Invoice.sequence)).all()
        for invoice, lines in zip(invoices, postings.lines_of(invoices), strict=True):
            file.write(b"\n" + tostring(_document(invoice, lines), "unicode").encode())
    frame.endElement("dat:dataPack")


def _document(invoice: Invoice, lines: Sequence[PostedLine]) -> Element:
    item = Element("dat:dataPackItem", version="2.0", id=invoice.uuid)
    document = SubElement(item, "inv:invoice", version="2.0")
    _add_header(SubElement(document, "inv:invoiceHeader"), invoice, lines)
    if lines:
        detail = SubElement(document, "inv:invoiceDetail")
        taxes = vat_of_each([each.line for each in lines], invoice.rates)
        for posted, vat in zip(lines, taxes, strict=True):
            _add_item(SubElement(detail, "inv:invoiceItem"), invoice, posted, vat)
    _add_summary(SubElement(document, "inv:invoiceSummary"), invoice)
    return item


def _add_header(header: Element, invoice: Invoice, lines: Sequence[PostedLine]) -> None:
    add(header, "inv:invoiceType", _type_of(invoice))
    add(SubElement(header, "inv:number"), "typ:numberRequested", invoice.number)
    add(header, "inv:symVar", invoice.variable_symbol)
    if invoice.corrected:
        add(header, "inv:originalDocument", _cut(invoice.corrected.number, 32))
    add(header, "inv:date", invoice.issue_date)
    add(header, "inv:dateTax", invoice.supply_date)
    add(header, "inv:dateAccounting", invoice.supply_date)
    add(header, "inv:dateDue", invoice.due_date)
    _add_shared_reference(header, "inv:accounting", (each.posting_code for each in lines))
    if not invoice.seller.is_vat_payer:
        add(SubElement(header, "inv:classificationVAT"), "typ:classificationVATType", "nonSubsume")
    add(header, "inv:text", _cut(_text_of(invoice), 240))
    _add_address(SubElement(header, "inv:partnerIdentity"), invoice.buyer)
    add(header, "inv:numberOrder", _cut(invoice.order_number, 32))
    if account := domestic_account(invoice.seller.iban):
        element = SubElement(header, "inv:account")
        add(element, "typ:accountNo", account.number)
        add(element, "typ:bankCode", account.bank_code)
    _add_shared_reference(header, "inv:centre", (each.cost_centre for each in lines))
    add(header, "inv:note", invoice.note)


def _type_of(invoice: Invoice) -> str:
    if invoice.corrected is None:
        return "issuedInvoice"
    return "issuedCorrectiveTax" if invoice.seller.is_vat_payer else "issuedCreditNotice"


def _text_of(invoice: Invoice) -> str:
    language = words.language_of(invoice)
    parts = [words.title_of(invoice), f"{invoice.period_from.month}/{invoice.period_from.year}"]
    if invoice.corrected:
        parts.append(language.say(words.CORRECTS_WITHOUT_VAT, number=invoice.corrected.number))
    if invoice.is_reverse_charge:
        parts.append(language.say(words.REVERSE_CHARGE))
    return ", ".join(parts)


def _add_address(identity: Element, party: Party) -> None:
    address = SubElement(identity, "typ:address")
    add(address, "typ:company", _cut(party.name, 255))
    add(address, "typ:city", _cut(party.city, 45))
    add(address, "typ:street", _cut(party.street, 64))
    add(address, "typ:zip", _cut(party.postal_code, 15))
    add(address, "typ:ico", _cut(party.ico, 15))
    add(address, "typ:dic", _cut(party.dic, 18))
    if party.country != "CZ":
        _add_reference(address, "typ:country", party.country)


def _add_item(item: Element, invoice: Invoice, posted: PostedLine, vat: Decimal) -> None:
    line = posted.line
    language = words.language_of(invoice)
    name = words.name_of(line, language)
    if line.billing:
        # The accountant defers it by its period, so that comes before what may be cut off.
        name = f"{words.days_of(line, language)} {name}"
    quantity, unit, unit_price = line.quantity, line.unit, line.unit_price
    if not line.multiplies_out:
        # Pohoda would work its own sum out of these, a few haléře off the invoice's.
        name = f"{plain(abs(quantity))} {unit or '×'} {name}"
        quantity = Decimal(-1 if quantity < 0 else 1)
        unit, unit_price = None, line.net * quantity
    add(item, "inv:text", _cut(name, 90))
    add(item, "inv:quantity", plain(quantity))
    add(item, "inv:unit", _cut(unit, 10))
    add(item, "inv:payVAT", False)
    add(item, "inv:rateVAT", _RATES.get(line.vat_rate, _HISTORIC)[0])
    if line.vat_rate not in _RATES:
        add(item, "inv:percentVAT", plain(line.vat_rate))
    sums = SubElement(item, "inv:homeCurrency")
    add(sums, "typ:unitPrice", unit_price)
    add(sums, "typ:price", line.net)
    add(sums, "typ:priceVAT", vat)
    add(sums, "typ:priceSum", line.net + vat)
    add(item, "inv:note", _cut(line.place, 90))
    _add_reference(item, "inv:accounting", posted.posting_code)
    _add_reference(item, "inv:centre", posted.cost_centre)


def _add_summary(summary: Element, invoice: Invoice) -> None:
    # Or else Pohoda rounds by its own settings.
    add(summary, "inv:roundingDocument", "none")
    add(summary, "inv:roundingVAT", "none")
    sums: dict[str, Decimal] = defaultdict(Decimal)
    for rate in invoice.rates:
        name = _RATES.get(rate.rate, _HISTORIC)[1]
        sums[name] += rate.net
        if rate.rate:
            sums[f"{name}VAT"] += rate.vat
            sums[f"{name}Sum"] += rate.total
    element = SubElement(summary, "inv:homeCurrency")
    for name, amount in sums.items():
        add(element, f"typ:{name}", amount)


def _add_shared_reference(parent: Element, name: str, codes: Iterable[str | None]) -> None:
    """The header has a code only if all items agree, since an item without one would take it."""
    distinct = set(codes)
    if len(distinct) == 1:
        _add_reference(parent, name, distinct.pop())


def _add_reference(parent: Element, name: str, code: str | None) -> None:
    if code:
        add(SubElement(parent, name), "typ:ids", code)


def _cut(text: str | None, most: int) -> str | None:
    return text[:most] if text else None
