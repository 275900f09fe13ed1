"""The seller and the buyer as an invoice names them, and what they lack for it."""

from datetime import date

from aso.foundation.company.models import Company
from aso.foundation.company.numbers import as_dic, is_ico
from aso.foundation.web.schemas import camel_case
from aso.money.invoices.models import Party
from aso.records.customers.models import Customer, VatTreatment

_IDENTITY = ("name", "ico", "dic", "street", "city", "postal_code")


def seller_of(company: Company, supplied_on: date) -> Party:
    details = {name: getattr(company, name) for name in (*_IDENTITY, "iban", "register_entry")}
    return details | {"country": "CZ", "is_vat_payer": company.pays_vat_on(supplied_on)}


def buyer_of(customer: Customer) -> Party:
    return {
        name: getattr(customer, name)
        for name in (*_IDENTITY, "country", "invoice_detail", "vat_treatment")
    }


def missing_of_company(company: Company, is_vat_payer: bool) -> list[str]:
    needed = ["name", "ico", "street", "city", "iban", *(["dic"] if is_vat_payer else [])]
    return [camel_case(name) for name in needed if not getattr(company, name)]


def missing_of_customer(customer: Customer, is_vat_payer: bool) -> list[str]:
    """A private person has no IČO, and another country's numbers are not checked."""
    is_czech = customer.country == "CZ"
    is_wrong_dic = is_czech and customer.dic and not as_dic(customer.dic)
    is_dic_needed = is_vat_payer and customer.vat_treatment == VatTreatment.REVERSE_CHARGE
    faults = {
        "street": not customer.street,
        "city": not customer.city,
        "ico": is_czech and customer.ico and not is_ico(customer.ico),
        "dic": is_wrong_dic or (is_dic_needed and not customer.dic),
        # Who owes the tax on a foreign business's invoice depends on the service and the place, so
        # a person must say.
        "vatTreatment": is_vat_payer
        and not is_czech
        and customer.dic
        and not customer.vat_treatment,
    }
    return [name for name, is_faulty in faults.items() if is_faulty]
