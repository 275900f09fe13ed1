"""The words of an invoice, in the language of the buyer's country."""

from aso.core.phrases import Language, Phrase
from aso.invoices.models import CREDIT_NOTE, Invoice
from aso.web.schemas import Data

_LOCALES = {"CZ": "cs", "SK": "cs", "DE": "de", "AT": "de", "CH": "de", "FR": "fr", "PT": "pt"}

INVOICE = Phrase("Faktura", "Invoice", "Rechnung", "Facture", "Fatura")
CREDIT = Phrase("Dobropis", "Credit note", "Rechnungskorrektur", "Avoir", "Nota de crédito")
TAX_DOCUMENT = Phrase("Daňový doklad", "Tax document", "Steuerbeleg", "Document fiscal", "Documento fiscal")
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
SUPPLIED = Phrase("Datum plnění", "Supplied", "Leistungsdatum", "Date de prestation", "Data da prestação")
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
_KINDS = {
    "express": Phrase(
        "příplatek za expres", "express surcharge", "Expresszuschlag", "supplément express", "suplemento expresso"
    ),
    "monthlyFee": Phrase("měsíční paušál", "monthly fee", "Monatspauschale", "forfait mensuel", "mensalidade"),
    "failedTrip": Phrase("marný výjezd", "failed trip", "Leerfahrt", "déplacement inutile", "deslocação em vão"),
}


def language_of(invoice: Invoice) -> Language:
    return Language(_LOCALES.get(invoice.buyer["country"], "en"))


def title_of(invoice: Invoice) -> str:
    say = language_of(invoice).say
    return f"{say(CREDIT if invoice.kind == CREDIT_NOTE else INVOICE)} {invoice.number or say(DRAFT)}"


def name_of(line: Data, language: Language) -> str:
    kind = _KINDS.get(line["kind"])
    return f"{line['description']} – {language.say(kind)}" if kind else str(line["description"])
