import { messages } from "../../i18n/catalogue";

export const text = messages("company", {
  prefixHint: [
    "FV dá FV20270001. Rok jinam umístí {yyyy} nebo {yy}.",
    "FV gives FV20270001. {yyyy} or {yy} puts the year elsewhere.",
    "FV ergibt FV20270001. {yyyy} oder {yy} setzt das Jahr anderswo.",
    "FV donne FV20270001. {yyyy} ou {yy} place l’année ailleurs.",
    "FV dá FV20270001. {yyyy} ou {yy} põe o ano noutro sítio.",
  ],
  title: ["Naše firma", "Our company", "Unsere Firma", "Notre entreprise", "A nossa empresa"],
  invoicing: ["Fakturace", "Invoicing", "Rechnungsstellung", "Facturation", "Faturação"],
  iban: ["IBAN", "IBAN", "IBAN", "IBAN", "IBAN"],
  isVatPayer: [
    "Jsme plátci DPH",
    "We pay VAT",
    "Wir sind umsatzsteuerpflichtig",
    "Nous sommes assujettis à la TVA",
    "Somos sujeitos a IVA",
  ],
  invoicePrefix: [
    "Předpona čísla faktury",
    "Invoice number prefix",
    "Präfix der Rechnungsnummer",
    "Préfixe des numéros de facture",
    "Prefixo do número da fatura",
  ],
  nextInvoiceNumber: [
    "Číslo příští faktury",
    "Next invoice number",
    "Nächste Rechnungsnummer",
    "Prochain numéro de facture",
    "Número da próxima fatura",
  ],
});
