import { messages } from "../../i18n/catalogue";

export const text = messages("company", {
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
