"""The seller and the buyer as an invoice names them, and what they lack for it."""

from dataclasses import fields
from datetime import date

from aso.foundation.company.models import Company
from aso.foundation.company.numbers import as_dic, is_ico
from aso.money.invoices.contents import Buyer, Party, Seller
from aso.records.customers.models import Customer, VatTreatment


def seller_of(company: Company, supplied_on: date) -> Seller:
    return Seller(
        name=company.name,
        ico=company.ico,
        dic=company.dic,
        street=company.street,
        city=company.city,
        postal_code=company.postal_code,
        country="CZ",
        iban=company.iban,
        email=company.email,
        phone=company.phone,
        website=company.website,
        logo_id=company.logo_id,
        register_entry=company.register_entry,
        is_vat_payer=company.pays_vat_on(supplied_on),
    )


def buyer_of(customer: Customer) -> Buyer:
    return Buyer(
        name=customer.name,
        ico=customer.ico,
        dic=customer.dic,
        street=customer.street,
        city=customer.city,
        postal_code=customer.postal_code,
        country=customer.country,
        invoice_detail=customer.invoice_detail,
        vat_treatment=customer.vat_treatment,
    )


def as_party(of_invoice: Party) -> Party:
    """Without what only an invoice needs."""
    return Party(**{field.name: getattr(of_invoice, field.name) for field in fields(Party)})


def missing_of_company(company: Company, is_vat_payer: bool) -> list[str]:
    needed = ["name", "ico", "street", "city", "iban"]
    if is_vat_payer:
        needed.append("dic")
    return [name for name in needed if not getattr(company, name)]


def missing_of_customer(customer: Customer, is_vat_payer: bool) -> list[str]:
    """The fields that are missing or wrong, by their names in the API.

    A private person has no IČO, and another country's numbers are not checked.
    """
    is_czech = customer.country == "CZ"
    missing = []
    if not customer.street:
        missing.append("street")
    if not customer.city:
        missing.append("city")
    if is_czech and customer.ico and not is_ico(customer.ico):
        missing.append("ico")
    is_dic_wrong = is_czech and customer.dic and not as_dic(customer.dic)
    is_dic_needed = is_vat_payer and customer.vat_treatment == VatTreatment.REVERSE_CHARGE
    if is_dic_wrong or (is_dic_needed and not customer.dic):
        missing.append("dic")
    # Who owes the tax on a foreign business's invoice depends on the service and the place, so a
    # person must say.
    is_foreign_business = not is_czech and customer.dic
    if is_vat_payer and is_foreign_business and not customer.vat_treatment:
        missing.append("vatTreatment")
    return missing
