"""The words of an invoice, in the language of the buyer's country."""

from datetime import date
from decimal import Decimal

from aso.foundation.core.phrases import Language, Phrase
from aso.foundation.web.schemas import Data
from aso.money.invoices.models import Invoice, InvoiceKind

_LOCALES = {"CZ": "cs", "SK": "cs", "DE": "de", "AT": "de", "CH": "de", "FR": "fr", "PT": "pt"}

INVOICE = Phrase("Faktura", "Invoice", "Rechnung", "Facture", "Fatura")
CREDIT = Phrase("Dobropis", "Credit note", "Rechnungskorrektur", "Avoir", "Nota de crédito")
TAX_DOCUMENT = Phrase(
    "Daňový doklad", "Tax document", "Steuerbeleg", "Document fiscal", "Documento fiscal"
)
CORRECTS = Phrase(
    "Opravný daňový doklad k faktuře {number}",
    "Corrects the invoice {number}",
    "Berichtigt die Rechnung {number}",
    "Corrige la facture {number}",
    "Corrige a fatura {number}",
)
CORRECTS_WITHOUT_VAT = CORRECTS._replace(cs="Opravný doklad k faktuře {number}")
DRAFT = Phrase("(koncept)", "(draft)", "(Entwurf)", "(brouillon)", "(rascunho)")
SELLER = Phrase("Dodavatel", "Supplier", "Lieferant", "Fournisseur", "Fornecedor")
BUYER = Phrase("Odběratel", "Customer", "Kunde", "Client", "Cliente")
ICO = Phrase("IČO", "Company no.", "Firmennr.", "N° d’entreprise", "N.º de empresa")
DIC = Phrase("DIČ", "VAT no.", "USt-IdNr.", "N° de TVA", "N.º de IVA")
NO_VAT = Phrase(
    "Není plátcem DPH",
    "Not registered for VAT",
    "Nicht umsatzsteuerpflichtig",
    "Non assujetti à la TVA",
    "Não sujeito a IVA",
)
ISSUED = Phrase("Datum vystavení", "Issued", "Rechnungsdatum", "Date d’émission", "Data de emissão")
SUPPLIED = Phrase(
    "Datum plnění", "Supplied", "Leistungsdatum", "Date de prestation", "Data da prestação"
)
DUE = Phrase("Datum splatnosti", "Due", "Fällig am", "Échéance", "Vencimento")
SYMBOL = Phrase("Variabilní symbol", "Reference", "Referenz", "Référence", "Referência")
ACCOUNT = Phrase("Číslo účtu", "Account", "Konto", "Compte", "Conta")
ITEM = Phrase("Položka", "Item", "Position", "Désignation", "Descrição")
QUANTITY = Phrase("Množství", "Quantity", "Menge", "Quantité", "Quantidade")
UNIT_PRICE = Phrase("Cena za jedn.", "Unit price", "Einzelpreis", "Prix unitaire", "Preço unitário")
RATE = Phrase("Sazba", "Rate", "Satz", "Taux", "Taxa")
NET = Phrase("Základ", "Net", "Netto", "Montant HT", "Base")
VAT = Phrase("DPH", "VAT", "USt.", "TVA", "IVA")
TOTAL = Phrase("Celkem", "Total", "Gesamt", "Total", "Total")
TO_PAY = Phrase("Celkem k úhradě", "Total to pay", "Zu zahlen", "Total à payer", "Total a pagar")
ATTACHED = Phrase(
    "V příloze posíláme doklad {number} na částku {total}, splatný {due}.",
    "Attached is the document {number} for {total}, due on {due}.",
    "Im Anhang finden Sie den Beleg {number} über {total}, fällig am {due}.",
    "Veuillez trouver ci-joint le document {number} de {total}, à échéance le {due}.",
    "Segue em anexo o documento {number} de {total}, com vencimento a {due}.",
)
REASON = Phrase("Důvod opravy", "Reason", "Grund der Berichtigung", "Motif", "Motivo")
REASON_AROSE = Phrase(
    "Důvod opravy nastal",
    "The reason arose",
    "Grund entstanden am",
    "Motif né le",
    "Motivo surgido em",
)
LOWERED = Phrase(
    "Snížení ceny za období {month}, které už bylo vyfakturováno.",
    "The price for {month} was lowered after it had been invoiced.",
    "Der Preis für {month} wurde nach der Abrechnung gesenkt.",
    "Le prix de la période {month} a baissé après sa facturation.",
    "O preço do período {month} baixou depois de faturado.",
)
# The Czech words are prescribed, so they stand in every language.
REVERSE_CHARGE = Phrase(
    "Daň odvede zákazník.",
    "Reverse charge (daň odvede zákazník).",
    "Steuerschuldnerschaft des Leistungsempfängers (daň odvede zákazník).",
    "Autoliquidation (daň odvede zákazník).",
    "Autoliquidação (daň odvede zákazník).",
)
EXEMPT = Phrase(
    "Osvobozeno od DPH", "Exempt from VAT", "Umsatzsteuerfrei", "Exonéré de TVA", "Isento de IVA"
)
ROUNDING = Phrase(
    "Řádek je součtem položek, z nichž každá je zaokrouhlena na haléře. Proto se může lišit od množství krát cena.",
    "A line adds up charges that are each rounded to 0.01 CZK, so it may differ from quantity times price.",
    "Eine Position summiert einzeln auf 0,01 CZK gerundete Posten und kann daher von Menge mal Preis abweichen.",
    "Une ligne additionne des montants arrondis chacun à 0,01 CZK, et peut donc différer de la quantité fois le prix.",
    "Uma linha soma encargos arredondados um a um a 0,01 CZK, pelo que pode diferir da quantidade vezes o preço.",
)
_DAYS_OF_MONTH = Phrase(
    "{days} z {month_days} dní",
    "{days} of {month_days} days",
    "{days} von {month_days} Tagen",
    "{days} jours sur {month_days}",
    "{days} de {month_days} dias",
)
_DIFFERENCE = Phrase(
    "rozdíl v měsíčním paušálu",
    "difference in the monthly fee",
    "Differenz der Monatspauschale",
    "différence sur le forfait mensuel",
    "diferença na mensalidade",
)
_NOW_COVERS = Phrase(
    "paušál nyní platí {period}",
    "the fee now covers {period}",
    "die Pauschale gilt nun {period}",
    "le forfait couvre désormais {period}",
    "a mensalidade cobre agora {period}",
)
_KINDS = {
    "express": Phrase(
        "příplatek za expres",
        "express surcharge",
        "Expresszuschlag",
        "supplément express",
        "suplemento expresso",
    ),
    "monthlyFee": Phrase(
        "měsíční paušál", "monthly fee", "Monatspauschale", "forfait mensuel", "mensalidade"
    ),
    "failedTrip": Phrase(
        "marný výjezd", "failed trip", "Leerfahrt", "déplacement inutile", "deslocação em vão"
    ),
}


def language_of(invoice: Invoice) -> Language:
    return Language(_LOCALES.get(invoice.buyer["country"], "en"))


def title_of(invoice: Invoice) -> str:
    say = language_of(invoice).say
    return f"{say(CREDIT if invoice.kind == InvoiceKind.CREDIT_NOTE else INVOICE)} {invoice.number or say(DRAFT)}"


def name_of(line: Data, language: Language) -> str:
    kind = _DIFFERENCE if line.get("is_difference") else _KINDS.get(line["kind"])
    return f"{line['description']} – {language.say(kind)}" if kind else str(line["description"])


def days_of(line: Data, language: Language) -> str:
    """The days of its work, or the period of its fee."""

    def unbroken(day: str) -> str:
        return language.day(date.fromisoformat(day)).replace(" ", "\xa0")

    if coverage := line.get("coverage"):
        period = f"{unbroken(coverage['first'])} – {unbroken(coverage['last'])}"
        if coverage["days"] < coverage["month_days"]:
            period += f" ({language.say(_DAYS_OF_MONTH, **coverage)})"
        return language.say(_NOW_COVERS, period=period) if line["is_difference"] else period
    days = [unbroken(day) for day in line["dates"]]
    # A row cannot be split over pages.
    return ", ".join(days) if len(days) <= 200 else f"{days[0]} – {days[-1]}"


def vat_note_of(line: Data, invoice: Invoice) -> str | None:
    """Why a payer's line carries no tax."""
    say = language_of(invoice).say
    if invoice.is_reverse_charge:
        return say(REVERSE_CHARGE)
    if not invoice.has_vat or Decimal(line["vat_rate"]):
        return None
    reason = line.get("vat_exemption")
    return f"{say(EXEMPT)}: {reason}" if reason else say(EXEMPT)


def reason_for_credit(corrected: Invoice) -> str:
    month = corrected.period_from
    return language_of(corrected).say(LOWERED, month=f"{month.month}/{month.year}")
